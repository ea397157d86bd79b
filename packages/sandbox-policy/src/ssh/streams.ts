import { randomBytes } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { PassThrough, Writable } from 'node:stream'
import { type ShellProcess, SUPERVISOR_REPORT } from '../process/supervisor'
import type { Frame, Link } from './link'
import type { Machine } from './machine'

/** How many frames may be on their way before the reader has taken any. */
const WINDOW = 16

/** Carries one remote command's output to the host. */
export class RemotePipe {
  readonly output = new PassThrough()
  readonly path: string
  /** False if the connection was lost before the end of the output. */
  readonly isWhole: Promise<boolean>
  readonly #link: Link
  readonly #id: number
  readonly #gate: string
  /** Put in the pipe after the command's exit, since a child that it left behind would keep the pipe from ending. */
  readonly #end = Buffer.from(`\x1e${randomBytes(12).toString('hex')}`)
  #held = Buffer.alloc(0)
  #owed = WINDOW
  #lastWords?: Promise<string>
  #finished = false
  #settle = (_isWhole: boolean): void => {}

  constructor({ link, folder }: Machine, shellFolder: string) {
    this.#link = link
    this.isWhole = new Promise((resolve) => (this.#settle = resolve))
    this.#id = link.listen((frame) => (frame ? this.#receive(frame) : this.#close(false)))
    this.path = `${shellFolder}/${this.#id}`
    this.#gate = `${folder}/gate-${this.#id}`
    link.send('pump', this.#id, this.path)
    link.hold(this, true)
    this.#allow()
    // A reader that gives up must not leave the command blocked.
    for (const event of ['drain', 'close']) this.output.on(event, () => this.#allow())
  }

  /** The command has exited. */
  finish(lastWords?: Promise<string>): void {
    this.#lastWords = lastWords
    // No more is left than the pipe holds, so it is taken without waiting for the reader.
    this.#finished = true
    this.#allow()
    this.#link.sendAside('put', this.path, this.#end.toString())
  }

  #allow(): void {
    if (this.#owed > 0) this.#link.send('put', this.#gate, 'x'.repeat(this.#owed))
    this.#owed = 0
  }

  #receive({ bytes }: Frame): void {
    const all = Buffer.concat([this.#held, bytes])
    const end = all.indexOf(this.#end)
    const last = all.lastIndexOf(this.#end.subarray(0, 1))
    const mayBeEnd = last >= 0 && this.#end.subarray(0, all.length - last).equals(all.subarray(last))
    const cut = end >= 0 ? end : mayBeEnd ? last : all.length
    this.#held = all.subarray(cut)
    if (cut > 0 && this.output.writable) this.output.write(all.subarray(0, cut))
    if (end >= 0) void this.#close(true)
    else if (++this.#owed >= WINDOW / 2 && (this.#finished || !this.output.writableNeedDrain)) this.#allow()
  }

  async #close(isWhole: boolean): Promise<void> {
    this.#settle(isWhole)
    this.#link.unlisten(this.#id)
    this.#link.send('unpump', this.#id, this.path)
    this.#link.hold(this, false)
    this.#owed = 0
    const lastWords = await this.#lastWords?.catch(() => '')
    if (this.output.writable) this.output.end(lastWords || undefined)
  }
}

/** A supervisor's process on the remote. */
export function startRemote({ link, folder }: Machine, argv: string[]): ShellProcess {
  const [events, stdout, stderr] = [new EventEmitter(), new PassThrough(), new PassThrough()]
  const id = link.listen((frame) => {
    if (frame?.status === 0) {
      if (shell.pid) (SUPERVISOR_REPORT.test(frame.text) ? stdout : stderr).write(`${frame.text}\n`)
      shell.pid ??= Number(frame.text)
      return
    }
    link.unlisten(id)
    // No code is known, so a bare supervisor always gets a successor that reaps what it left.
    events.emit('exit', frame ? null : 0)
    stdin.destroy()
    stdout.end().on('close', () => {
      events.emit('close')
      link.hold(id, false)
    })
  })
  const put = (text: string, done: () => void): void => {
    link.send('put', `${folder}/input-${id}`, text)
    done()
  }
  const stdin = new Writable({
    write: (chunk, _, done) => put(String(chunk), done),
    final: (done) => put('exit\n', done),
    autoDestroy: false,
  })
  link.send('start', id, ...argv)
  // SIGTERM ends bubblewrap with all that is in it, and lets a bare supervisor end its commands.
  const kill = (): void => {
    if (!shell.pid || stdin.destroyed) return
    for (const signal of ['-TERM', '-CONT']) link.send('kill', signal, shell.pid)
  }
  const shell: ShellProcess = Object.assign(events, {
    stdin,
    stdout,
    stderr,
    kill,
    hold: (busy: boolean) => link.hold(id, busy && !stdout.closed),
  })
  return shell
}
