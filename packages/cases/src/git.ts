import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { CinchError, codeOf, oneLine } from '@cinch/core'

/** Git runs unconfined here, so it is never taken from PATH, where a command could have planted one. */
const FOLDERS = ['/opt/homebrew/bin', '/usr/bin', '/usr/local/bin', '/run/current-system/sw/bin']

const ENV = {
  GIT_ATTR_NOSYSTEM: '1',
  GIT_NO_LAZY_FETCH: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_ALLOW_PROTOCOL: '',
  LC_ALL: 'C',
}

const SETTINGS = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.quotePath': 'false',
  'color.ui': 'false',
  'diff.autoRefreshIndex': 'false',
  'log.showSignature': 'false',
}

/** A submodule has a config of its own, which could name other programs. */
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty', '--submodule=short']
const FLAGS: Record<string, string[]> = {
  diff: PLAIN_DIFF,
  log: PLAIN_DIFF,
  show: PLAIN_DIFF,
  blame: ['--no-textconv'],
  status: ['--ignore-submodules=dirty'],
}

/** They read no working file, so they need no search for filters. */
const UNFILTERED =
  /^(config|init|log|rev-\w+|for-each-ref|(update|symbolic)-ref|merge-base|(commit|diff|ls|merge)-tree)$/

export interface GitOptions {
  input?: string
  env?: Record<string, string | undefined>
  /** An exit code that is an answer, and no failure. */
  mayExitWith?: number
  /** More output than this is `TOO_LARGE`. 64 MB unless given. */
  maxBytes?: number
  timeoutMs?: number
  signal?: AbortSignal
}

/**
 * Runs git with none of the programs that a repository can name, and resolves to its output less the last new line.
 * `args` starts with the command. A failure is `GIT_FAILED`.
 */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '')
}

export async function gitBytes(cwd: string, args: string[], given: GitOptions = {}): Promise<Buffer> {
  const [command = '', ...rest] = args
  const { input, mayExitWith, maxBytes = 64 * 2 ** 20, timeoutMs = 120_000, signal } = given
  const program = FOLDERS.map((folder) => `${folder}/git`).find(existsSync)
  if (!program) throw new CinchError('NO_GIT', 'git is not installed. Install it, then try again.')
  if (!existsSync(cwd)) throw new CinchError('GIT_FAILED', `${cwd} has been moved or deleted. Put it back first.`)
  const settings = { ...SETTINGS, ...(UNFILTERED.test(command) ? {} : await noFilters(cwd, given)) }
  const { HOME, XDG_CONFIG_HOME } = process.env
  const env = { HOME, XDG_CONFIG_HOME, ...ENV, ...asVariables(settings), ...given.env }
  const options = { cwd, env, encoding: 'buffer' as const, maxBuffer: maxBytes, timeout: timeoutMs, signal }
  return new Promise((resolve, reject) => {
    const child = execFile(program, [command, ...(FLAGS[command] ?? []), ...rest], options, (error, out, errors) => {
      if (!error || (mayExitWith && error.code === mayExitWith)) return resolve(out)
      if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
        return reject(new CinchError('TOO_LARGE', `git ${command} printed more than ${maxBytes} bytes.`))
      const cause = error.killed ? 'it took too long' : oneLine(`${errors}` || error.message, 300)
      reject(new CinchError('GIT_FAILED', `git ${command} failed: ${cause}`))
    })
    // A git that leaves early says why in its exit.
    child.stdin?.on('error', () => {}).end(input)
  })
}

async function noFilters(cwd: string, { env, signal }: GitOptions): Promise<Record<string, string>> {
  const args = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']
  const keys = (await git(cwd, args, { env, signal, mayExitWith: 1 })).split('\0').slice(0, -1)
  if (keys.some((key) => key.includes('\ufffd')))
    throw new CinchError('GIT_FAILED', `A filter's name in the git config of ${cwd} is not UTF-8. Rename it.`)
  return Object.fromEntries(keys.map((key) => [key, '']))
}

/** Not `-c`, which cannot name a filter that has `=` in it. */
function asVariables(settings: Record<string, string>): Record<string, string> {
  const pairs = Object.entries(settings).flatMap(([key, value], at) => [
    [`GIT_CONFIG_KEY_${at}`, key],
    [`GIT_CONFIG_VALUE_${at}`, value],
  ])
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: `${pairs.length / 2}` }
}
