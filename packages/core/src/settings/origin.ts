import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isInside } from '../files'
import type { Environment } from '../host/environment'

/** What an agent's worktree is a copy of. Its settings are those of `workspace`, and never its own files'. */
export interface Origin {
  /** The top of the worktree, and that of the user's checkout. */
  checkout: string
  project: string
  /** The user's git folder. */
  store: string
  workspace: string
}

export function worktreesFolder({ home }: Environment): string {
  return join(existsSync(home) ? realpathSync(home) : home, 'worktrees')
}

const WORKTREE = /^.*\/worktrees\/([0-9a-f]{12})\/files\//s

/** By its name alone, so it may be in another host's data directory. */
export function isInWorktree(cwd: string): boolean {
  return WORKTREE.test(cwd)
}

/** Nothing, unless `cwd` is in an agent's worktree. The record lies where no command can write. */
export function originOf(host: Environment, cwd: string): Origin | undefined {
  const name = WORKTREE.exec(cwd)?.[1]
  const file = name && join(worktreesFolder(host), name, 'origin.json')
  const origin: Origin | undefined = file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
  return origin && isInside(cwd, origin.checkout) ? origin : undefined
}

/** The folder whose settings hold in `cwd`. */
export function projectOf(host: Environment, cwd: string): string {
  return originOf(host, cwd)?.workspace ?? cwd
}

/** For a path in the worktree, the user's file that it stands for. Any other path stays as it is. */
export function originalPath(origin: Origin | undefined, path: string): string {
  return origin && isInside(path, origin.checkout) ? join(origin.project, relative(origin.checkout, path)) : path
}

/** The paths, and the worktree's copies of those that are in the user's checkout. */
export function withCopies(origin: Origin | undefined, paths: readonly string[]): string[] {
  if (!origin) return [...paths]
  const copied = paths.filter((path) => isInside(path, origin.project) && !isInside(path, origin.checkout))
  return [...paths, ...copied.map((path) => join(origin.checkout, relative(origin.project, path)))]
}
