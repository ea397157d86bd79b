import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { chown, mkdtemp, readFile, rename, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { freePort, needs } from '@cinch/core/testing'
import pg from 'pg'
import { onTestFinished } from 'vitest'

type StopMode = 'fast' | 'immediate'

export interface TestPostgres {
  /** Of an empty database, as a superuser who needs no password. Any other role needs one. */
  url: string
  /** Resolves to the URL of another empty database. */
  newDatabase(): Promise<string>
  /** Runs SQL on a connection of its own. */
  sql<Row>(text: string, url?: string): Promise<Row[]>
  start(): Promise<void>
  stop(mode?: StopMode): Promise<void>
  /** `immediate` is a crash, as far as the data is concerned. */
  restart(mode?: StopMode): Promise<void>
  /** Stops it and deletes its files. */
  close(): Promise<void>
}

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql'
const [VERSION] = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : []
const program = (name: string): string => (VERSION ? join(DEBIAN, VERSION, 'bin', name) : name)

/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined
const RULES = 'host all cinch 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n'

/** An `it` for tests that start PostgreSQL. */
export const withPostgres = needs(program('initdb'))

/** A real server on a free loopback port. It ends with the test, unless it is `shared`: then call `close`. */
export async function startPostgres({ shared = false } = {}): Promise<TestPostgres> {
  const [folder, port] = await Promise.all([newFolder(), freePort()])
  await run('cp', '-a', `${await template()}/.`, folder)
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`
  const control = (...args: string[]): Promise<string> => run(program('pg_ctl'), '-D', folder, '-w', ...args)
  const urlOf = (database: string): string => `postgres://cinch@127.0.0.1:${port}/${database}`
  let databases = 0
  const server: TestPostgres = {
    url: urlOf('postgres'),
    async newDatabase() {
      const name = `test${++databases}`
      await server.sql(`CREATE DATABASE ${name}`)
      return urlOf(name)
    },
    async sql(text, url = server.url) {
      const client = new pg.Client(url)
      await client.connect()
      return (await client.query(text).finally(() => client.end())).rows
    },
    async start() {
      const log = join(folder, 'server.log')
      await control('-l', log, '-o', options, 'start').catch(async (cause) => {
        throw new Error(`PostgreSQL did not start: ${await readFile(log, 'utf8')}`, { cause })
      })
    },
    stop: async (mode = 'fast') => void (await control('-m', mode, 'stop')),
    restart: (mode) => server.stop(mode).then(server.start),
    async close() {
      if (existsSync(join(folder, 'postmaster.pid'))) await server.stop('immediate')
      await rm(folder, { recursive: true, force: true })
    },
  }
  if (!shared) onTestFinished(server.close)
  await server.start()
  return server
}

/** `initdb` takes a second or two, so it runs once on a machine and each server gets a copy. */
async function template(): Promise<string> {
  const version = (await run(program('initdb'), '--version')).match(/[\d.]+/)
  const kept = join(tmpdir(), `cinch-postgres-${version}-${process.getuid?.()}`)
  if (existsSync(kept)) return kept
  const folder = await newFolder()
  await run(program('initdb'), '-D', folder, '-U', 'cinch', '-E', 'UTF8', '--no-locale', '--no-sync', '--wal-segsize=1')
  await run('sh', '-c', 'printf %s "$0" > "$1"', RULES, join(folder, 'pg_hba.conf'))
  // Another test may have been quicker.
  await rename(folder, kept).catch(() => rm(folder, { recursive: true }))
  return kept
}

async function newFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'cinch-test-postgres-'))
  if (NOBODY) await chown(folder, NOBODY.uid, NOBODY.gid)
  return folder
}

async function run(file: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(file, args, { ...NOBODY, cwd: tmpdir(), env: { PATH: process.env.PATH } })).stdout
}
