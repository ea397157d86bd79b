import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'

export const checkout = resolve(import.meta.dirname, '../..')

const SQLITE = 'node_modules/better-sqlite3'

/** Resolves to the program's output, and rejects with it if the program fails or hangs. */
export async function run(program, args, options) {
  const running = promisify(execFile)(program, args, { timeout: 900_000, maxBuffer: 2 ** 26, ...options })
  running.child.stdin.end()
  const { stdout } = await running.catch((error) => Promise.reject(new Error(`${error.message}${error.stdout ?? ''}`)))
  return stdout.trim()
}

/** The npm of one Node. It compiles SQLite and builds Cinch once at most, and not at all if the checkout has. */
export class Installer {
  static async on(node, folder) {
    const facts = await run(node, ['-p', 'JSON.stringify([process.execPath, process.versions])']).catch(() => {
      throw new Error(`There is no Node at ${node}, so nothing was checked. Install it, or name another.`)
    })
    const [path, versions] = JSON.parse(facts)
    const installer = new Installer(path, versions, folder)
    if (versions.modules === process.versions.modules) {
      installer.env.TURBO_CACHE_DIR = join(checkout, '.turbo/cache')
      await installer.keepSqliteOf(checkout)
    }
    return installer
  }

  constructor(node, versions, folder) {
    this.version = versions.node
    this.abi = versions.modules
    this.folder = folder
    this.env = {
      ...process.env,
      PATH: [dirname(node), process.env.PATH].join(delimiter),
      TURBO_CACHE_DIR: join(folder, 'turbo'),
      CFLAGS: '-O0',
      CXXFLAGS: '-O0',
      npm_config_better_sqlite3_local_prebuilds: folder,
      npm_config_nodedir: resolve(node, '../..'),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    }
  }

  async pack() {
    const clone = join(this.folder, 'clone')
    await run('git', ['clone', '--quiet', checkout, clone])
    // pnpm would keep the build in its store, where the user's other projects would find it unoptimised.
    const env = { ...this.env, CFLAGS: process.env.CFLAGS, CXXFLAGS: process.env.CXXFLAGS }
    const output = await run('npm', ['pack'], { cwd: clone, env })
    return join(clone, output.split('\n').at(-1))
  }

  /** Resolves to a new user who has it: their folder, their environment and the package's place. */
  async install(route, args) {
    const cwd = join(this.folder, route)
    const [prefix, home] = [join(cwd, 'prefix'), join(cwd, 'home')]
    for (const folder of [home, join(prefix, 'lib')]) mkdirSync(folder, { recursive: true })
    const install = ['install', '--global', '--allow-scripts=better-sqlite3', ...args]
    await run('npm', install, { cwd, env: { ...this.env, npm_config_prefix: prefix } })
    const installed = join(prefix, 'lib/node_modules/cinch')
    await this.keepSqliteOf(installed)
    const project = join(cwd, 'project')
    mkdirSync(project)
    const env = { HOME: home, TMPDIR: cwd, PATH: [join(prefix, 'bin'), this.env.PATH].join(delimiter) }
    return { cwd: project, env, installed }
  }

  /** Keeps a package's SQLite binary under the name by which later installs look for a prebuilt one. */
  async keepSqliteOf(owner) {
    const [sqlite, binary] = [join(owner, SQLITE), 'build/Release/better_sqlite3.node']
    const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'))
    const name = `better-sqlite3-v${version}-node-v${this.abi}-${process.platform}-${process.arch}.tar.gz`
    if (!existsSync(join(this.folder, name))) await run('tar', ['-czf', join(this.folder, name), '-C', sqlite, binary])
  }
}
