import { realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { SettingsError } from '../errors'
import { root, version } from '../loader/builtins'
import { remoteOf } from '../sandbox/remote'
import { printable } from '../text'
import { Secrets, secretsInUrl } from './secrets'

/** Where this host runs. Every plugin has it as `ctx.host`, with no `inject`, and reads it in place of `process`. */
export interface Environment {
  /** Cinch's data and the user's settings: `CINCH_HOME`. */
  readonly home: string
  /** The user's home folder. */
  readonly userHome: string
  /** The real path of the folder where the host started. */
  readonly cwd: string
  /** The URL that was given as `cwd`, if any. The project around this folder then has no say. */
  readonly remote?: string
  /** The folder of the installed package. */
  readonly root: string
  readonly version: string
  readonly env: Readonly<Record<string, string | undefined>>
  readonly secrets: Secrets
  /** The host reruns a recording, so a plugin must change nothing outside the workspace and reach no server. */
  readonly isReplay: boolean
  /** Tells the person of a problem that does not stop the host. */
  warn(message: string): void
}

declare module 'cordis' {
  interface Context {
    host: Environment
  }
}

export interface EnvironmentOptions {
  /** A folder, or `ssh://[user@]host[:port]/path`. */
  cwd?: string
  /** In place of `CINCH_HOME`. */
  home?: string
  env?: Record<string, string | undefined>
  /** Set by `replaySession`. */
  isReplay?: boolean
  /** The default prints to standard error. */
  onWarning?(message: string): void
}

export function environmentOf({ env = process.env, isReplay = false, ...options }: EnvironmentOptions): Environment {
  const userHome = env.HOME || homedir()
  // A shell does not expand ~ in a quoted value or an env file.
  const home = resolve(options.home ?? expandHome(env.CINCH_HOME || '~/.cinch', userHome))
  const secrets = new Secrets()
  for (const name of ['CINCH_API_KEY', 'CINCH_TOKEN', 'CINCH_APPROVAL_KEY']) secrets.add(env[name])
  for (const secret of secretsInUrl(env.CINCH_DATABASE_URL)) secrets.add(secret)
  const { onWarning = (message) => console.error(`cinch: ${printable(message)}`) } = options
  const warn = (message: string): void => onWarning(secrets.redact(message))
  const remote = options.cwd && remoteOf(options.cwd) ? options.cwd : undefined
  const cwd = realFolder(remote ? '.' : (options.cwd ?? '.'))
  return { home, userHome, cwd, remote, root, version, env, secrets, isReplay, warn }
}

export function realFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path)
  throw new SettingsError('NO_FOLDER', `${path} is not a folder. Check the path.`)
}

export function expandHome(path: string, userHome: string): string {
  return path.replace(/^~(?=\/|$)/, () => userHome)
}
