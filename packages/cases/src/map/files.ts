import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { CinchError, decodeText, type Kernel, messageOf } from '@cinch/core'

const NAME = 'code-map'
const NEVER_SOURCE = ['.git', 'node_modules', '.venv', 'site-packages', '__pycache__', '*.min.js']
const SLICE_MS = 10

/** A project's files as a read-only agent sees them, unasked. Paths are relative. */
export interface Files {
  root: string
  isVisible(path: string): boolean
  read(path: string): Promise<string>
}

export async function openFiles(kernel: Kernel, root: string): Promise<Files> {
  const policy = kernel.need('policy')
  const profile = { cwd: root, mode: 'auto', tier: 'read-only' } as const
  const boundary = policy.boundary(profile)
  const { fs } = await kernel.need('sandbox').open(NAME, boundary)
  const access = { reads: [], writes: [], exec: false, net: false, session: false }
  const screen = await policy.screen({ session: NAME, id: NAME, name: 'read', args: {}, access, profile, boundary, fs })
  return {
    root,
    isVisible: (path) => !fs.refusal(join(root, path), 'read') && screen(join(root, path)) === 'allow',
    async read(path) {
      if ((await fs.resolve(join(root, path))) !== join(root, path))
        throw new CinchError('NOT_FOUND', `${path} has become a link. Load the map again.`)
      return decodeText(await fs.read(join(root, path)))
    },
  }
}

/** Sorted, without links and without what .gitignore lists. */
export async function listFiles(cwd: string): Promise<string[]> {
  const { rgPath } = await import('@vscode/ripgrep')
  const flags = ['--files', '--null', '--hidden', '--no-config', '--no-messages']
  // Outside a repository this flag makes .gitignore count. Inside one it would add those of the folders above.
  if (!existsSync(join(cwd, '.git'))) flags.push('--no-require-git')
  const skips = NEVER_SOURCE.map((name) => `--glob=!${name}`)
  const { stdout } = await promisify(execFile)(rgPath, [...flags, ...skips], { cwd, maxBuffer: 2 ** 26 }).catch(
    (error) => {
      // 1 is "no files", and 2 means that some folder could not be opened.
      if (error.code === 1 || error.code === 2) return { stdout: String(error.stdout) }
      throw new CinchError('NOT_FOUND', `The project's files cannot be listed. Check its folder. (${messageOf(error)})`)
    },
  )
  return stdout.split('\0').filter(Boolean).sort()
}

/** A loop that lets the server answer in between. */
export async function eachInTurn<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<void> {
  let since = performance.now()
  for (const item of items) {
    await visit(item)
    if (performance.now() - since < SLICE_MS) continue
    await setImmediate()
    since = performance.now()
  }
}
