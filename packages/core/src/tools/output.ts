import type { Writable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { messageOf } from '../errors'
import type { Secrets } from '../host/secrets'
import { count, headOf, tailOf } from '../text'

interface OutputOptions {
  maxLength: number
  maxFileBytes: number
  secrets: Secrets
  createFile(): Promise<{ path: string; stream: Writable }>
}

/** The end of a long output, where the errors and totals are, gets the larger share. */
const HEAD_SHARE = 0.4
/** A cut moves this far, at most, to fall between two lines. */
const LINE_SEARCH = 200

/** A tool's text as it is produced. Past the limit it goes to a file, and only its head and tail stay in memory. */
export class Output {
  #text = ''
  /** The unfinished last word, held back because it may be the start of a secret. */
  #held = ''
  #endsLine = true
  #ended = false
  #writing: Promise<void> = Promise.resolve()
  #spill?: Spill

  constructor(private readonly options: OutputOptions) {}

  write(text: string, show?: (text: string) => void): Promise<void> {
    if (this.#ended || !text) return this.#writing
    const { secrets } = this.options
    const clean = secrets.redact(this.#held + text)
    this.#held = tailOf(clean, secrets.longest).split(/\s/).pop() ?? ''
    this.#endsLine = text.endsWith('\n')
    const ready = clean.slice(0, clean.length - this.#held.length)
    show?.(ready)
    this.#writing = this.#writing.then(() => this.#keep(ready))
    return this.#writing
  }

  /** Adds `last` on a line of its own, and resolves to what the model sees. */
  async finish(last: string): Promise<string> {
    const written = this.write(last && !this.#endsLine ? `\n${last}` : last)
    this.#ended = true
    await written
    await this.#keep(this.#held)
    if (!this.#spill) return this.#text

    const { head, length } = this.#spill
    const kept = tailOf(this.#text, this.options.maxLength - head.length)
    const tail = kept.slice(kept.slice(0, LINE_SEARCH).indexOf('\n') + 1)
    const cut = `${count(length - head.length - tail.length, 'character')} cut, from line ${head.split('\n').length} on`
    return `${head}\n[… ${cut}. ${await this.#spill.close()} …]\n${tail}`
  }

  async #keep(text: string): Promise<void> {
    const { maxLength } = this.options
    const all = this.#text + text
    this.#text = tailOf(all, maxLength)
    if (this.#spill) return this.#spill.write(text)
    if (all.length <= maxLength) return
    const head = headOf(all, Math.floor(maxLength * HEAD_SHARE))
    const lineEnd = head.lastIndexOf('\n') + 1
    this.#spill = new Spill(head.length - lineEnd < LINE_SEARCH ? head.slice(0, lineEnd) : head, this.options)
    await this.#spill.write(all)
  }
}

/** The file behind a long output. A full disk costs the file, never the result. */
class Spill {
  length = 0
  #bytes = 0
  #file?: { path: string; stream: Writable }
  #problem?: string

  constructor(
    readonly head: string,
    private readonly options: OutputOptions,
  ) {}

  async write(text: string): Promise<void> {
    this.length += text.length
    const room = this.options.maxFileBytes - this.#bytes
    if (room < 0 || this.#problem) return
    const bytes = Buffer.from(text)
    this.#bytes += bytes.length
    try {
      const { stream } = this.#file ?? (await this.#open())
      await new Promise<void>((resolve, reject) =>
        stream.write(bytes.subarray(0, room), (error) => (error ? reject(error) : resolve())),
      )
    } catch (error) {
      this.#problem = messageOf(error)
    }
  }

  /** Resolves to a sentence that tells the model where the output is. */
  async close(): Promise<string> {
    const { maxFileBytes } = this.options
    if (this.#file) await finished(this.#file.stream.end()).catch(() => {})
    // Starting the file afresh empties it, which gives the log its room back.
    if (this.#file && this.#problem)
      await this.#open().then(
        ({ stream }) => stream.end(),
        () => {},
      )
    if (!this.#file || this.#problem) return `They could not be saved (${this.#problem}). Ask for less output.`
    const part = this.#bytes > maxFileBytes ? `The first ${maxFileBytes / 2 ** 20} MB are` : 'The whole output is'
    return `${part} in ${this.#file.path} for read or grep.`
  }

  async #open(): Promise<{ stream: Writable }> {
    this.#file = await this.options.createFile()
    // The same error reaches the callback of the write that met it.
    this.#file.stream.on('error', () => {})
    return this.#file
  }
}
