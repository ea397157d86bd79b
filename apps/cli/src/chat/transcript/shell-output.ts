import { stripVTControlCharacters } from 'node:util'
import type { Printer } from './printer'

const MAX_SHOWN = 200_000

/** What a `!command` prints, a whole line at a time. */
export class ShellOutput {
  #open = ''
  #length = 0

  constructor(private readonly printer: Printer) {}

  add(text: string): void {
    this.#open += text.slice(0, Math.max(0, MAX_SHOWN - this.#length))
    this.#length += text.length
    const end = this.#open.lastIndexOf('\n')
    if (end < 0) return
    this.#print(this.#open.slice(0, end))
    this.#open = this.#open.slice(end + 1)
  }

  end(): void {
    if (this.#open) this.#print(this.#open)
    if (this.#length > MAX_SHOWN) this.printer.note('The rest is too long to show. Send it to a file.')
  }

  #print(text: string): void {
    this.printer.text(stripVTControlCharacters(text), String, 'shell')
  }
}
