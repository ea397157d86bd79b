import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { SettingsError } from '../errors'
import type { Environment } from '../host/environment'
import { remoteOf } from '../sandbox/remote'

export const REMOTE_LIMITS =
  "This workspace is remote: a rewind cannot restore its files. The project's own settings, hooks, MCP servers, " +
  'agents and workflows are not loaded, so its deny rules do not apply.'

/** A workspace's path on its own machine, as `fs` and a boundary spell it. */
export function pathOf(cwd: string): string {
  return remoteOf(cwd)?.path ?? cwd
}

/** As `resolve`, where either may be a remote workspace's URL. A path is on the same machine as `cwd`. */
export function resolveFrom(cwd: string, path: string): string {
  const [base, given] = [remoteOf(cwd), remoteOf(path)]
  return given ? given.origin + resolve(given.path) : (base?.origin ?? '') + resolve(pathOf(cwd), path)
}

/** Where one of the user's own programs starts. For a remote workspace, a folder that is nobody's project. */
export function localFolderFor({ home }: Environment, cwd: string): string {
  if (!remoteOf(cwd)) return cwd
  const folder = join(home, 'elsewhere')
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}

export function requireLocal(cwd: string, what: string, advice = 'Run Cinch on that machine for it.'): void {
  if (remoteOf(cwd))
    throw new SettingsError('REMOTE_WORKSPACE', `${what} needs a local workspace, not ${cwd}. ${advice}`)
}
