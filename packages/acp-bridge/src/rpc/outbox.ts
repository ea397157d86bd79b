import type { Writable } from 'node:stream'

/** Characters that the reader has yet to take, past which writers should wait. */
const MAX_BACKLOG = 2 ** 20

/** Writes messages one a line, with a single write for each turn of the event loop. */
export class Outbox {
  #text = ''
  #written: Promise<unknown> = Promise.resolve()

  constructor(private readonly output: Writable) {}

  get isFull(): boolean {
    return this.#text.length + this.output.writableLength > MAX_BACKLOG
  }

  send(message: object): void {
    if (!this.#text) setImmediate(() => this.flush())
    this.#text += `${JSON.stringify(message)}\n`
  }

  /** Resolves once the reader has taken everything, or has gone. */
  flush(): Promise<unknown> {
    const text = this.#text
    this.#text = ''
    if (text) this.#written = new Promise((resolve) => this.output.write(text, resolve))
    return this.#written
  }
}
