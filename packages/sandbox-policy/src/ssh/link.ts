import { randomUUID } from 'node:crypto'
import { ToolError } from '@cinch/core'
import type { Site } from '../layout/layout'
import { quote } from '../paths'
import type { ShellProcess } from '../process/supervisor'
import { connectionFailure, startSsh } from './client'
import { REMOTE_SCRIPT, SILENCE_SECONDS } from './script'

const CONNECT_MS = 30_000
const CLOSE_MS = 2000

export interface Frame {
  bytes: Buffer
  status: number
  text: string
}

/** Gets nothing when the connection ends. */
type Listener = (frame?: Frame) => void
export type Word = string | number

/** A function of the remote script failed, and the message is what it printed. */
export class RemoteFailure extends Error {}

/**
 * One ssh process with one channel, which carries every request and every command's output. So there is no control
 * socket to guard, sshd's MaxSessions is never met, and both ends stop when Cinch does, however it goes.
 */
export class Link {
  alive = true
  readonly ready: Promise<void>
  readonly #closed: Promise<void>
  readonly #ssh: ShellProcess
  readonly #mark = randomUUID()
  readonly #listeners = new Map<number, Listener>()
  readonly #holders = new Set<unknown>()
  #parts: Buffer[] = []
  #rest = Buffer.alloc(0)
  #lastId = -1

  constructor(
    readonly origin: string,
    site: Site,
  ) {
    const ssh = startSsh(origin, site)
    this.#ssh = ssh
    let complaint = ''
    ssh.stderr.on('data', (chunk) => (complaint = `${complaint}${chunk}`.slice(-4000)))
    ssh.on('error', (error) => (complaint = error.message))
    // A proxy that outlives ssh may still hold its error stream.
    ssh.on('exit', () => setTimeout(() => ssh.stderr.destroy(), 100))
    ssh.stdout.on('data', (chunk) => this.#receive(chunk))
    ssh.stdin.on('error', () => {}).write(`mark=${this.#mark}${REMOTE_SCRIPT}`)
    const pulse = setInterval(() => this.send(':'), (SILENCE_SECONDS * 1000) / 8).unref()
    this.#closed = new Promise<void>((resolve) => ssh.on('close', resolve)).then(() => {
      this.alive = false
      clearInterval(pulse)
      for (const listener of this.#listeners.values()) listener()
    })
    const giveUp = setTimeout(() => ssh.kill('SIGKILL'), CONNECT_MS)
    // Whatever a start-up file prints is the body of this first frame.
    this.ready = this.#answer(() => {}).then((frame) => {
      clearTimeout(giveUp)
      if (!frame) throw connectionFailure(origin, site, complaint)
    })
  }

  /** Returns the id whose frames the listener gets. */
  listen(listener: Listener): number {
    this.#listeners.set(++this.#lastId, listener)
    if (!this.alive) queueMicrotask(listener)
    return this.#lastId
  }

  unlisten(id: number): void {
    this.#listeners.delete(id)
  }

  /** An idle connection does not keep Cinch from exiting. */
  hold(holder: unknown, busy: boolean): void {
    if (busy) this.#holders.add(holder)
    else this.#holders.delete(holder)
    if (this.alive) this.#ssh.hold(this.#holders.size > 0)
  }

  send(...words: Word[]): void {
    this.#write(lineOf(words))
  }

  /** For a call that may have to wait, and must not hold up the others. */
  sendAside(...words: Word[]): void {
    this.#write(`${lineOf(words)} 4<&- 5>&- &`)
  }

  /** For what changes nothing that matters. */
  ask(words: Word[], input?: Uint8Array): Promise<Buffer> {
    return this.#request(words, input, () => this.lost())
  }

  change(words: Word[], input?: Uint8Array): Promise<Buffer> {
    return this.alive ? this.#request(words, input, () => this.inDoubt()) : Promise.reject(this.lost())
  }

  lost(): ToolError {
    return new ToolError('CONNECTION_LOST', `The connection to ${this.origin} was lost. Try again, which reconnects.`)
  }

  inDoubt(): ToolError {
    const advice = 'It may have taken effect, wholly or in part. Check before repeating it; the next call reconnects.'
    return new ToolError('OUTCOME_UNKNOWN', `The connection to ${this.origin} was lost during this call. ${advice}`)
  }

  async close(): Promise<void> {
    this.hold(this, true)
    this.#ssh.stdin.end()
    const force = setTimeout(() => this.#ssh.kill('SIGKILL'), CLOSE_MS)
    await this.#closed
    clearTimeout(force)
  }

  async #request(words: Word[], input: Uint8Array | undefined, whenLost: () => Error): Promise<Buffer> {
    const frame = await this.#answer((id) => {
      this.send(...(input ? ['feed', input.length] : ['ask']), id, ...words)
      if (input && this.#ssh.stdin.writable) this.#ssh.stdin.write(input)
    })
    if (!frame) throw whenLost()
    if (frame.status !== 0) throw new RemoteFailure(frame.text)
    return frame.bytes
  }

  #answer(request: (id: number) => void): Promise<Frame | undefined> {
    return new Promise((resolve) => {
      const id = this.listen((frame) => {
        this.unlisten(id)
        this.hold(id, false)
        resolve(frame)
      })
      this.hold(id, true)
      request(id)
    })
  }

  #write(request: string): void {
    if (this.#ssh.stdin.writable) this.#ssh.stdin.write(`${Buffer.byteLength(request)}\n${request}`)
  }

  #receive(chunk: Buffer): void {
    let rest = Buffer.concat([this.#rest, chunk])
    for (;;) {
      const mark = rest.indexOf(this.#mark)
      const end = mark < 0 ? -1 : rest.indexOf(0, mark)
      const body = mark < 0 ? Math.max(0, rest.length - this.#mark.length) : mark
      if (body > 0) this.#parts.push(rest.subarray(0, body))
      this.#rest = rest.subarray(body)
      if (end < 0) return
      const [, id, status, text = ''] =
        /^(\d+) (\d+) (.*)$/s.exec(rest.toString('utf8', mark + this.#mark.length, end)) ?? []
      this.#listeners.get(Number(id))?.({ bytes: Buffer.concat(this.#parts), status: Number(status), text })
      this.#parts = []
      rest = rest.subarray(end + 1)
    }
  }
}

/** A NUL would put the two ends out of step. No path or command that holds one gets this far. */
function lineOf(words: Word[]): string {
  return words.map((word) => quote(`${word}`.replaceAll('\0', ''))).join(' ')
}
