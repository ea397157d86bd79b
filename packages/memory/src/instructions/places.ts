import { dirname, join, relative } from 'node:path'
import { claudeHome, type Disk, type Environment, isInside, localDisk, type Scope, spellings } from '@cinch/core'

/** The instruction files of one folder. */
export interface Place {
  scope: Scope
  /** One that has any text stands in for the `files`. */
  overrides: string[]
  files: string[]
}

export async function placeAt(disk: Disk, folder: string, scope: Scope): Promise<Place | undefined> {
  const names = await disk.namesIn(folder)
  const named = (wanted: string): string[] => spellings(wanted, names).map((name) => join(folder, name))
  const nested: string[] = []
  for (const inner of named('.claude'))
    nested.push(...spellings('CLAUDE.md', await disk.namesIn(inner)).map((name) => join(inner, name)))
  const overrides = named('AGENTS.override.md')
  const files = [...named('AGENTS.md'), ...named('CLAUDE.md'), ...nested, ...named('CLAUDE.local.md')]
  return overrides.length + files.length > 0 ? { scope, overrides, files } : undefined
}

/** In order of preference. Only the first that has any text counts. */
export async function userPlaces(host: Environment): Promise<Place[]> {
  const { env, home, userHome } = host
  const codex = env.CODEX_HOME || join(userHome, '.codex')
  const opencode = join(env.XDG_CONFIG_HOME || join(userHome, '.config'), 'opencode')
  const roots = [home, claudeHome(host), codex, opencode]
  const places = await Promise.all(roots.map((root) => placeAt(localDisk, root, { owner: 'user', root })))
  return places.flatMap((place) => place ?? [])
}

/** The folders on the way from below `root` to `file`. What dependencies and dot folders say is not the project's. */
export function foldersTo(file: string, root: string): string[] {
  const folder = dirname(file)
  if (folder === root || !isInside(folder, root)) return []
  const parts = relative(root, folder).split('/')
  const foreign = parts.findIndex((part) => part.startsWith('.') || part === 'node_modules')
  return parts.slice(0, foreign < 0 ? undefined : foreign).map((_, index) => join(root, ...parts.slice(0, index + 1)))
}
