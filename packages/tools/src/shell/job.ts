import { EventEmitter, once } from 'node:events'
import type { Writable } from 'node:stream'
import { type Command, messageOf, type Secrets, tailOf } from '@cinch/core'
import { OutputDecoder } from './output'

/** Together less than a result may hold, so that a report never spills to a second file. */
const MAX_UNREAD = 20_000
const MAX_UNFINISHED = 5000

interface JobFile {
  path: string
  stream: Writable
  maxBytes: number
}

/** A live command. Its file holds the start of its output, and memory holds the newest part that is unread. */
export class Job {
  /** Settles once the command has exited and its output is taken in. */
  readonly ended: Promise<void>
  exitCode?: number
  /** How often its output was taken. */
  checks = 0

  readonly #decoder = new OutputDecoder()
  readonly #changes = new EventEmitter()
  #unread = ''
  #skipped = 0
  #bytes = 0

  constructor(
    private readonly command: Command,
    private readonly file: JobFile,
    private readonly secrets: Secrets,
  ) {
    // A full disk costs the file, not the job.
    file.stream.on('error', () => {})
    this.ended = this.#follow()
  }

  /** Resolves when the job ends, `text` is in its unread output, the time is up or `signal` aborts. */
  async waitFor(text: string | undefined, milliseconds: number, signal: AbortSignal): Promise<void> {
    let late = false
    const timer = setTimeout(() => {
      late = true
      this.#changes.emit('change')
    }, milliseconds)
    const found = () => text && (this.#unread + this.#decoder.unfinished).includes(text)
    while (this.exitCode === undefined && !late && !signal.aborted && !found()) {
      await once(this.#changes, 'change', { signal }).catch(() => {})
    }
    clearTimeout(timer)
  }

  /** What is new since the last call. An unfinished line is shown again until it ends. */
  takeOutput(): string {
    const { path, maxBytes } = this.file
    const kept = this.#bytes > maxBytes ? `the first ${maxBytes} bytes of output are` : 'they are'
    const gap = this.#skipped ? `[${this.#skipped} characters skipped; ${kept} in ${path}]\n` : ''
    const output = gap + this.#unread + tailOf(this.secrets.redact(this.#decoder.unfinished), MAX_UNFINISHED)
    this.#unread = ''
    this.#skipped = 0
    this.checks++
    return output
  }

  stop(): Promise<void> {
    if (this.exitCode === undefined) this.command.kill()
    return this.ended
  }

  async #follow(): Promise<void> {
    try {
      for await (const chunk of this.command.output) await this.#add(await this.#decoder.write(chunk))
      await this.#add(await this.#decoder.end())
      this.exitCode = (await this.command.exited).code
    } catch (error) {
      this.command.kill()
      await this.#add(`\n[The job was lost: ${messageOf(error)}]`)
      this.exitCode = 1
    }
    this.file.stream.end()
    this.#changes.emit('change')
  }

  async #add(output: string): Promise<void> {
    const text = this.secrets.redact(output)
    const bytes = Buffer.from(text)
    const fitting = bytes.subarray(0, Math.max(0, this.file.maxBytes - this.#bytes))
    if (fitting.length) await new Promise((resolve) => this.file.stream.write(fitting, resolve))
    this.#bytes += bytes.length

    const unread = this.#unread + text
    this.#unread = tailOf(unread, MAX_UNREAD)
    this.#skipped += unread.length - this.#unread.length
    this.#changes.emit('change')
  }
}
