import { readFileSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { type Environment, foldersFromRoot, headOf, projectOf, remoteOf, sha256 } from '@cinch/core'
import type { Scope } from './kinds'

export function foldersFor(host: Environment, folder: string, agent?: string): Record<Scope, string> {
  const { home, userHome } = host
  const cwd = projectOf(host, folder)
  const [top = cwd] = foldersFromRoot(cwd)
  // A repository of dotfiles does not make one project of everything in the home folder.
  const root = top === userHome || remoteOf(cwd) ? cwd : (mainCheckoutOf(top) ?? top)
  const name = `${headOf(basename(root), 40)}-${sha256(root).slice(0, 12)}`
  const base = join(home, 'memory', ...(agent ? ['agents', agent] : []))
  return { user: join(base, 'user'), project: join(base, 'projects', name) }
}

/** Any folder can hold a `.git` file that names another project, so the repository must name the worktree too. */
function mainCheckoutOf(worktree: string): string | undefined {
  const link = join(worktree, '.git')
  try {
    const own = pathIn(link)
    const shared = dirname(dirname(own))
    if (basename(dirname(own)) !== 'worktrees' || pathIn(join(own, 'gitdir')) !== link) return undefined
    return basename(shared) === '.git' ? dirname(shared) : shared
  } catch {
    return undefined
  }
}

function pathIn(file: string): string {
  const path = readFileSync(file, 'utf8').replace(/^gitdir:/, '')
  return realpathSync(resolve(dirname(file), path.trim()))
}
