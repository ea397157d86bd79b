import { execFile, spawnSync } from 'node:child_process'
import { chownSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { scratchFolder } from './site'

const DEBIAN = '/usr/lib/postgresql'
/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined

/** A server of its own (15 or later, as Debian installs it), with fsync on, that counts and can log statements. */
export class Postgres {
  readonly version = Math.max(...readdirSync(DEBIAN).map(Number))
  readonly folder = scratchFolder()
  readonly #options = { ...NOBODY, cwd: this.folder, env: { PATH: process.env.PATH } }

  async start(): Promise<void> {
    if (NOBODY) chownSync(this.folder, NOBODY.uid, NOBODY.gid)
    await this.#run('initdb', '-D', 'data', '-U', 'cinch', '-E', 'UTF8', '--no-locale', '--no-sync')
    const settings = [
      `-k ${this.folder} -c listen_addresses= -c shared_preload_libraries=pg_stat_statements`,
      '-c logging_collector=on -c log_destination=jsonlog -c log_filename=server',
    ]
    const stop = ['-D', 'data', '-m', 'immediate', 'stop']
    process.prependListener('exit', () => spawnSync(this.#program('pg_ctl'), stop, this.#options))
    await this.#run('pg_ctl', '-D', 'data', '-l', 'start.log', '-o', settings.join(' '), '-w', 'start')
    await this.sql('CREATE EXTENSION pg_stat_statements')
  }

  urlOf(database: string): string {
    return `postgres://cinch@localhost/${database}?host=${this.folder}`
  }

  psql(database: string, ...args: string[]): Promise<string> {
    return this.#run('psql', this.urlOf(database), '-XAtq', '-v', 'ON_ERROR_STOP=1', ...args)
  }

  sql(text: string, database = 'postgres'): Promise<string> {
    return this.psql(database, '-c', text)
  }

  /** Those that hosts send. What a function runs inside the server is not counted. */
  async statementsIn(database: string): Promise<number> {
    const text = 'SELECT sum(calls) FROM pg_stat_statements JOIN pg_database ON oid = dbid WHERE datname ='
    return Number(await this.sql(`${text} '${database}'`))
  }

  /** The statements that the server logged for a database, with the values put in. */
  logged(database: string): string[] {
    const lines = readFileSync(join(this.folder, 'data/log/server.json'), 'utf8').trim().split('\n')
    return lines.flatMap((line) => {
      const { dbname, message, detail = '' }: { dbname: string; message: string; detail?: string } = JSON.parse(line)
      const text = dbname === database && message.match(/^(?:statement|execute [^ ]+): (.*)$/s)?.[1]
      const values = [...detail.matchAll(/\$\d+ = (NULL|'(?:[^']|'')*')/g)].map(([, value]) => value)
      return text ? `${text.replace(/\$(\d+)/g, (place, number) => values[number - 1] ?? place)};` : []
    })
  }

  async #run(name: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(this.#program(name), args, this.#options)).stdout.trim()
  }

  #program(name: string): string {
    return `${DEBIAN}/${this.version}/bin/${name}`
  }
}
