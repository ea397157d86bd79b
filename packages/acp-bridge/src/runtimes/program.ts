import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import { isRecord, looksSecret, tailOf } from '@cinch/core'
import { linesOf, TOO_LONG } from '../rpc/lines'
import type { Launch } from './config'
import type { Setting } from './driver'

/** Ends a process group when its own input closes, which it does however Cinch ends. */
const WATCHDOG = 'read _; kill -TERM -$0 && sleep 1 && kill -KILL -$0'
const GRACE_MS = 300
const MAX_LINE_MB = 16
const MAX_TURN_MB = 128
const MAX_UNREAD_MB = 32
const MAX_STRAY_LINES = 10_000
const LINES_PER_BREATH = 256

/** A runtime's process group, with bounds on what it may send. */
export class Program {
  readonly child: ChildProcessWithoutNullStreams
  /** Resolves to how it ended. */
  readonly ended: Promise<string>
  /** The end of whatever it printed that is no message. */
  printed = ''
  /** The bound that it broke. */
  fault?: string
  #endGroup?: () => void
  #bytes = 0
  #strays = 0

  constructor(
    private readonly setting: Setting,
    path: string,
    { args, env }: Launch,
    cwd: string,
  ) {
    const child = spawn(path, args, { cwd, env: { ...environmentOf(setting), PWD: cwd, ...env }, detached: true })
    this.child = child
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(`could not start (${error.message})`))
      child.once('close', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`))
    })
    // A write to a dead program fails, and `ended` has the news.
    child.stdin.on('error', () => {})
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text))
    if (child.pid) this.#watch(child.pid)
  }

  /** The bounds count from here. */
  startTurn(): void {
    this.#bytes = this.#strays = 0
  }

  /** Its lines that are JSON-RPC. They end early if it breaks a bound. */
  async *messages(): AsyncGenerator<Buffer> {
    let lines = 0
    for await (const line of linesOf(this.child.stdout, MAX_LINE_MB * 2 ** 20)) {
      this.fault = line === TOO_LONG ? `sent a line of over ${MAX_LINE_MB} MB` : this.#faultAfter(line)
      if (line === TOO_LONG || this.fault) return
      if (isMessage(line)) yield Buffer.from(line)
      else {
        this.#strays++
        this.#keep(line)
      }
      if (++lines % LINES_PER_BREATH === 0) await breathe()
    }
  }

  async end(): Promise<string> {
    this.child.stdin.end()
    await Promise.race([this.ended, sleep(GRACE_MS)])
    this.#endGroup?.()
    return this.ended
  }

  #faultAfter(line: string): string | undefined {
    this.#bytes += line.length
    if (this.#bytes > MAX_TURN_MB * 2 ** 20) return `sent over ${MAX_TURN_MB} MB in one turn`
    if (this.child.stdin.writableLength > MAX_UNREAD_MB * 2 ** 20) return 'does not read its input'
    return this.#strays > MAX_STRAY_LINES ? 'keeps printing lines that are not ACP' : undefined
  }

  #watch(pid: number): void {
    const { child } = this
    const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(pid)], {
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: '/usr/bin:/bin' },
      detached: true,
    })
    watchdog.on('error', () => child.kill('SIGKILL')).unref()
    this.#endGroup = () => watchdog.stdin.destroy()
    child.once('exit', () => {
      this.#endGroup?.()
      // A daemon that it started may hold its pipes for ever.
      setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), GRACE_MS).unref()
    })
  }

  #keep(text: string): void {
    this.printed = tailOf(this.setting.host.secrets.redact(this.printed + text), 1000)
  }
}

/** A key reaches a runtime only through its own `env`. */
function environmentOf({ kernel }: Setting): Record<string, string> {
  const variables = Object.entries(kernel.need('sandbox').userEnvironment())
  return Object.fromEntries(variables.filter(([name]) => !looksSecret(name) && name !== 'CINCH_DATABASE_URL'))
}

function isMessage(line: string): boolean {
  try {
    const message: unknown = line.trimStart().startsWith('{') && JSON.parse(line)
    return isRecord(message) && message.jsonrpc === '2.0'
  } catch {
    return false
  }
}
