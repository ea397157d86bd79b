import { stripVTControlCharacters } from 'node:util'
import { headOf, printable, tailOf } from '@cinch/core'

export const CUT = '\n[… output left out …]\n'
/** More would push the conversation out of the scrollback. */
const HEAD_LINES = 1000
const HEAD_LENGTH = 100_000
const TAIL_LINES = 20
const TAIL_LENGTH = 16_000

/** Shows the start of a command's output as its lines come, and the last lines at the end. It keeps only those parts. */
export class Output {
  #head = ''
  #lines = 0
  #shownLength = 0
  #tail = ''
  #isCut = false

  constructor(private readonly show: (lines: string) => void) {}

  add(chunk: string): void {
    const taken = this.#tail ? '' : this.#addToHead(chunk)
    if (taken === chunk) return
    if (!this.#tail) {
      this.#showHead(this.#head.length)
      this.show('[Too much to show. The last lines follow when the command ends.]')
    }
    const tail = this.#tail + chunk.slice(taken.length)
    this.#isCut ||= tail.length > TAIL_LENGTH
    this.#tail = tailOf(tail, TAIL_LENGTH)
  }

  /** All that was kept. */
  end(): string {
    this.#showHead(this.#head.length)
    if (this.#tail) this.show(readable(this.#tail).split('\n').slice(-TAIL_LINES).join('\n'))
    return readable(this.#head + (this.#isCut ? CUT : '') + this.#tail)
  }

  #addToHead(chunk: string): string {
    const lines = headOf(chunk, HEAD_LENGTH - this.#head.length).split('\n', HEAD_LINES - this.#lines)
    const taken = lines.join('\n')
    this.#head += taken
    this.#lines += lines.length - 1
    if (lines.length > 1) this.#showHead(this.#head.lastIndexOf('\n') + 1)
    return taken
  }

  #showHead(upTo: number): void {
    if (upTo > this.#shownLength) this.show(readable(this.#head.slice(this.#shownLength, upTo)))
    this.#shownLength = upTo
  }
}

function readable(output: string): string {
  return printable(stripVTControlCharacters(output).replace(/\r\n?/g, '\n'))
}
