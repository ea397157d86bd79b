import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import type { EventEmitter } from 'node:events'
import type { Socket } from 'node:net'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { SYSTEM_PATH } from '../backends/programs'
import { quote } from '../paths'
import { SUPERVISOR_SCRIPT } from './script'

const KILLED = 128 + 9
/** From SIGTERM to SIGKILL, and from there to giving up on a supervisor that no longer answers. */
const GRACE_MS = 2000
const IDLE_MS = 60_000
export const SUPERVISOR_REPORT = /^(accepted|started|exited) (\d+) ?(\d*)$/

/** As much of a child process as a supervisor needs, so that it can be on another machine. */
export interface ShellProcess extends EventEmitter {
  pid?: number
  stdin: Writable
  stdout: Readable
  stderr: Readable
  kill(signal: 'SIGKILL'): unknown
  /** Whether it keeps Cinch from exiting. */
  hold(busy: boolean): void
}

/** Detached, so that it outlives a signal to Cinch's process group and can clean up. */
export function startDetached([program = '', ...args]: string[], env: NodeJS.ProcessEnv): ShellProcess {
  const child = spawn(program, args, { cwd: '/', env, detached: true })
  const handles = [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])]
  const hold = (busy: boolean): void => {
    for (const handle of handles) handle[busy ? 'ref' : 'unref']()
  }
  return Object.assign(child, { hold })
}

export interface SupervisorSetup {
  start?(argv: string[]): ShellProcess
  /** The sandbox that the supervisor runs in, with a process namespace of its own. Empty for none. */
  enclosure: string[]
  bash: string
  workspace: string
  environment: Record<string, string>
  /** Arguments of `ulimit`. */
  limits: string
}

export interface Request {
  argv: readonly string[]
  env: Record<string, string>
  output: string
  errors: string
}

export interface Process {
  /** False if the supervisor ended first. The command then never ran, so another supervisor may run it. */
  accepted: Promise<boolean>
  exited: Promise<number>
  kill(): void
}

interface Running {
  group?: number
  onStart?(): void
  accept(accepted: boolean): void
  exit(code: number): void
}

const assignments = (env: Record<string, string>): string[] => Object.entries(env).map((pair) => pair.join('='))

/** The host's end of a long-lived shell that starts commands and reports on them. */
export class Supervisor {
  readonly closed: Promise<void>
  /** The start of its error stream, which says why a sandbox did not come up. */
  complaint = ''
  alive = true
  readonly #setup: SupervisorSetup
  readonly #child: ShellProcess
  readonly #tag = randomUUID()
  readonly #running = new Map<number, Running>()
  readonly #idle = setInterval(() => this.retire(), IDLE_MS).unref()
  #lastId = 0
  #closing = false

  constructor(setup: SupervisorSetup) {
    this.#setup = setup
    this.#child = this.#startShell('$$')
    this.#child.stderr.on('data', (chunk) => (this.complaint = `${this.complaint}${chunk}`.slice(0, 2000)))
    this.#child.on('error', (error) => (this.complaint = error.message))
    this.#child.on('exit', (code) => this.#onExit(code))
    createInterface({ input: this.#child.stdout }).on('line', (line) => this.#onReport(line))
    this.closed = new Promise<void>((resolve) => this.#child.on('close', resolve)).then(() => this.#onClose())
    this.#holdHost()
  }

  run({ argv, env, output, errors }: Request): Process {
    const id = ++this.#lastId
    const running: Running = { accept: () => {}, exit: () => {} }
    const accepted = new Promise<boolean>((resolve) => (running.accept = resolve))
    const exited = new Promise<number>((resolve) => (running.exit = resolve))
    this.#running.set(id, running)
    this.#holdHost()
    const variables = assignments({ ...env, CINCH_COMMAND: `${this.#tag}-${id}.` })
    this.#call('run', id, output, errors, variables.length, ...variables, ...argv)
    if (!this.alive) void this.closed.then(() => this.#settle(id, KILLED))
    return { accepted, exited, kill: () => this.#kill(id, running) }
  }

  /** Ends the supervisor if nothing that it started is left. */
  retire(): void {
    if (this.#running.size === 0) this.#call('retire')
  }

  /** Ends the supervisor and all that it started. */
  async close(): Promise<void> {
    this.#closing = true
    this.#holdHost()
    this.#child.stdin.end()
    const force = setTimeout(() => this.#child.kill('SIGKILL'), GRACE_MS)
    await this.closed
    clearTimeout(force)
  }

  #startShell(session: string): ShellProcess {
    const { enclosure, bash, workspace, environment, limits, start } = this.#setup
    const argv = [...enclosure, bash, '--norc', '-s']
    // The user's variables reach commands only: BASH_ENV or LD_PRELOAD could steer what runs unconfined.
    const child = start?.(argv) ?? startDetached(argv, { PATH: SYSTEM_PATH })
    // Its end is reported by `close`.
    child.stdin.on('error', () => {})
    child.stdin.write(`tag=${this.#tag} session=${session} isolated=${enclosure.length ? 'yes' : ''}
      workspace=${quote(workspace)} limits=${quote(limits)}
      environment=(${assignments(environment).map(quote).join(' ')})${SUPERVISOR_SCRIPT}`)
    return child
  }

  /** In braces, so that a call which a crash cuts short is a syntax error and not a shorter command. */
  #call(...words: (string | number)[]): void {
    if (this.#child.stdin.writable) this.#child.stdin.write(`{ ${words.map((word) => quote(`${word}`)).join(' ')}; }\n`)
  }

  #kill(id: number, running: Running): void {
    // The number of a group that ended long ago may be another's by now.
    const wasRunning = this.#running.has(id)
    const stop = (signal: string) => this.#call('stop', signal, id, (wasRunning && running.group) || '')
    if (wasRunning && !running.group) running.onStart = () => stop('TERM')
    else stop('TERM')
    setTimeout(() => stop('KILL'), GRACE_MS).unref()
    setTimeout(() => this.#running.has(id) && this.#child.kill('SIGKILL'), 4 * GRACE_MS).unref()
  }

  #onReport(line: string): void {
    const [, event, id, value] = SUPERVISOR_REPORT.exec(line) ?? []
    const running = this.#running.get(Number(id))
    if (!running) return
    running.accept(true)
    if (event === 'exited') this.#settle(Number(id), Number(value))
    if (event !== 'started') return
    running.group = Number(value)
    running.onStart?.()
  }

  #settle(id: number, code: number): void {
    const running = this.#running.get(id)
    this.#running.delete(id)
    running?.accept(false)
    running?.exit(code)
    if (this.alive) this.#idle.refresh()
    this.#holdHost()
  }

  /** A supervisor that was killed outside a sandbox left its commands behind, so a successor reaps them. */
  #onExit(code: number | null): void {
    this.alive = false
    if (code !== null || this.#setup.enclosure.length) return
    const stopListening = () => {
      this.#child.stdout.destroy()
      this.#child.stderr.destroy()
    }
    this.#startShell(`${this.#child.pid}`).on('error', stopListening).on('exit', stopListening).stdin.end()
  }

  #onClose(): void {
    this.alive = false
    clearInterval(this.#idle)
    for (const id of this.#running.keys()) this.#settle(id, KILLED)
  }

  /** An idle supervisor does not keep Cinch from exiting. */
  #holdHost(): void {
    this.#child.hold(this.#closing || this.#running.size > 0)
  }
}
