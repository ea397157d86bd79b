import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { decodeText, isInside } from '../files'
import type { Environment } from '../host/environment'
import { remoteOf } from '../sandbox/remote'
import type { Scan } from './scan'

export function upwardsFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...upwardsFrom(dirname(folder))]
}

/** From the root of the repository down to `cwd`, or outside a repository `cwd` alone. None of this machine's for a URL. */
export function foldersFromRoot(cwd: string): string[] {
  if (remoteOf(cwd)) return []
  const folders = upwardsFrom(cwd)
  const root = folders.findIndex((folder) => existsSync(join(folder, '.git')))
  return folders.slice(0, Math.max(0, root) + 1).reverse()
}

/** The `.cinch` of each folder from the workspace upwards, and those of them that lie in its repository. */
function candidates({ cwd, remote, home, userHome }: Environment): { all: string[]; near: string[] } {
  if (remote) return { all: [], near: [] }
  const own = [home, join(userHome, '.cinch')].filter(existsSync).map((folder) => realpathSync(folder))
  const settingsIn = (list: string[]): string[] =>
    list.map((folder) => join(folder, '.cinch')).filter((folder) => !own.includes(folder))
  return { all: settingsIn(upwardsFrom(cwd)), near: settingsIn(foldersFromRoot(cwd).reverse()) }
}

/** Other tools' files that start programs, and so need trust like our own. */
const FOREIGN_FILES = ['.mcp.json', '.claude/settings.json', '.claude/settings.local.json']

export interface ProjectFile {
  file: string
  /** As it was trusted. */
  text: string
}

export function foreignPaths({ cwd, remote, userHome }: Environment): string[] {
  const paths = foldersFromRoot(remote ?? cwd).flatMap((folder) => FOREIGN_FILES.map((name) => join(folder, name)))
  return paths.filter((path) => !isInside(path, join(userHome, '.claude')))
}

/** The trusted ones, the outermost first. */
export function readForeignFiles(scan: Scan): ProjectFile[] {
  return foreignPaths(scan.host).flatMap((file) => {
    const content = scan.exists(file) && !isIdle(file, scan) && scan.readTrusted(file)
    return content ? { file, text: decodeText(content) } : []
  })
}

/** Most Claude Code settings hold no hooks, and nobody should be asked to trust a file that would do nothing. */
function isIdle(file: string, scan: Scan): boolean {
  try {
    return file.includes('/.claude/') && !scan.trust.hashOf(file) && !/hooks|\0/i.test(decodeText(scan.read(file)))
  } catch {
    return true
  }
}

/** Where the project's settings are, or else would go: the nearest `.cinch` up to the root of the repository. */
export function nearestProject(host: Environment): string | undefined {
  const { near } = candidates(host)
  return near.find(existsSync) ?? near.at(-1)
}

/** The nearest trusted one comes first, or a command could switch its rules off with `mkdir .cinch` or `git init`. */
export function findProject(scan: Scan): string | undefined {
  const { all, near } = candidates(scan.host)
  const nearest = near.find((folder) => scan.exists(folder))
  const trusted = all.find((folder) => existsSync(folder) && scan.trust.covers(folder))
  if (nearest && trusted && all.indexOf(nearest) < all.indexOf(trusted)) scan.untrusted.add(nearest)
  return trusted ?? nearest
}
