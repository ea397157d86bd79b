import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

export const ORIGIN = 'http://127.0.0.1:3080'
export const TOKEN = 'soak-token-0123456789abcdef0123456789'

export interface Site {
  scratch: string
  bin: string
  workspace: string
  /** The workspace and some folders in it. Each has a `ledger`, where a job's command writes its name. */
  folders: string[]
  /** `CINCH_HOME`: a small file system of its own, which the soak fills. */
  home: string
  env: NodeJS.ProcessEnv
  /** The soak's own rows. */
  plugins: object
  keep?: string
}

interface Options {
  minutes: number
  modelUrl: string
  sabotage: boolean
  keep?: string
}

/** Everything is under `TMPDIR`, which start.sh makes and removes. */
export function prepareSite({ minutes, modelUrl, sabotage, keep }: Options): Site {
  const scratch = tmpdir()
  const [workspace, home, installed] = [join(scratch, 'work'), join(scratch, 'data'), join(scratch, 'cinch')]
  for (const folder of [home, join(scratch, 'rows'), keep ?? scratch]) mkdirSync(folder, { recursive: true })
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${Math.ceil(48 + 16 * minutes)}m,mode=700`, 'soak', home])
  const folders = ['.', 'a', 'b'].map((name) => join(workspace, name))
  for (const folder of folders) {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'notes.txt'), 'A line of notes.\n'.repeat(100))
    writeFileSync(join(folder, 'ledger'), '')
  }

  // A copy, so that a build or an edit in the checkout does not reach the running soak.
  for (const path of ['package.json', 'apps/cli/bin', 'dist', 'presets', 'soak/plugins']) {
    cpSync(path, join(installed, path), { recursive: true })
  }
  symlinkSync(resolve('node_modules'), join(installed, 'node_modules'))

  const own = (name: string): object => ({ use: join(installed, 'soak/plugins', `${name}.ts`) })
  return {
    scratch,
    workspace,
    folders,
    home,
    keep: keep && resolve(keep),
    bin: join(installed, 'apps/cli/bin/cinch.js'),
    plugins: { probe: own('probe'), ...(sabotage && { saboteur: own('saboteur') }) },
    env: {
      PATH: process.env.PATH,
      HOME: join(scratch, 'user'),
      CINCH_HOME: home,
      CINCH_TOKEN: TOKEN,
      CINCH_BASE_URL: modelUrl,
      CINCH_MODEL: 'scripted',
    },
  }
}

/** Runs SQL on the store from outside Cinch. */
export function execute({ home }: Site, sql: string): void {
  const Database = createRequire(import.meta.url)('better-sqlite3')
  const db = new Database(join(home, 'sessions.db'))
  try {
    db.exec(sql)
  } finally {
    db.close()
  }
}
