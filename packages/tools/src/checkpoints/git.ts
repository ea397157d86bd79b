import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { CinchError, oneLine } from '@cinch/core'

/** Git runs unconfined here, so it is never taken from PATH, where a command could have planted one. */
const SYSTEM_GITS = ['/opt/homebrew/bin', '/usr/bin', '/usr/local/bin', '/run/current-system/sw/bin'].map(
  (folder) => `${folder}/git`,
)

/** With no HOME and none of the user's GIT_ variables, no setting can name a program for git to run. */
const ENV = { GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' }
/** Otherwise glibc returns the compressor's memory after every file, which doubles the time to store many. */
const KEEPS_MEMORY = { MALLOC_TOP_PAD_: '4000000' }
const TIMEOUT_MS = 120_000

export interface GitOptions {
  cwd?: string
  env?: Record<string, string | undefined>
  input?: string
  timeoutMs?: number
  /** An exit code that is an answer, and no failure. */
  mayExitWith?: number
}

export function gitProgram(chosen?: string): string {
  const program = (chosen ? [chosen] : SYSTEM_GITS).find(existsSync)
  if (program) return program
  throw new CinchError('NO_GIT', "git is not installed. Install it, or name it in the checkpoints row's git setting.")
}

/**
 * Runs git with none of the user's settings. A file name is any bytes, so all text to and from git is
 * Latin-1, a character for each byte.
 */
export class Git {
  constructor(
    readonly store: string,
    private readonly program: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString('latin1').trim()
  }

  /** For output under `-z`. */
  async list(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString('latin1').split('\0').slice(0, -1)
  }

  async bytes(args: string[], given: GitOptions = {}): Promise<Buffer> {
    const { cwd = this.store, env, input = '', timeoutMs, mayExitWith } = given
    const program = gitProgram(this.program)
    const options = {
      cwd,
      env: { ...ENV, ...KEEPS_MEMORY, GIT_DIR: this.store, GIT_WORK_TREE: cwd, ...env },
      encoding: 'buffer' as const,
      maxBuffer: Infinity,
      timeout: timeoutMs ?? TIMEOUT_MS,
      signal: this.signal,
    }
    return new Promise((resolve, reject) => {
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        if (!error || (mayExitWith && error.code === mayExitWith)) return resolve(stdout)
        if (error.killed) return reject(new CinchError('GIT_TIMEOUT', `git ${args[0]} took too long.`))
        reject(new CinchError('GIT_FAILED', `git ${args[0]} failed: ${oneLine(`${stderr}` || error.message, 200)}`))
      })
      // A git that leaves early says why in its exit.
      child.stdin?.on('error', () => {}).end(input, 'latin1')
    })
  }
}
