import { stripVTControlCharacters } from 'node:util'
import { headOf, printable, tailOf } from '@cinch/core'

export const CUT = '\n[… output left out …]\n'
/** More would push the conversation out of the scrollback. */
const HEAD_LINES = 1000
const HEAD_LENGTH = 100_000
const TAIL_LINES = 20
const TAIL_LENGTH = 16_000

/** Shows the start of a command's output as it comes, and the last lines at the end. It keeps only those two parts. */
export class Output {
  #head = ''
  #lines = 0
  #tail = ''
  #isCut = false

  constructor(private readonly show: (text: string) => void) {}

  add(chunk: string): void {
    const shown = this.#tail ? '' : this.#addToHead(chunk)
    if (shown === chunk) return
    if (!this.#tail) this.show('\n[Too much to show. The last lines follow when the command ends.]\n')
    const tail = this.#tail + chunk.slice(shown.length)
    this.#isCut ||= tail.length > TAIL_LENGTH
    this.#tail = tailOf(tail, TAIL_LENGTH)
  }

  /** All that was kept. */
  end(): string {
    this.show(readable(this.#tail).split('\n').slice(-TAIL_LINES).join('\n'))
    return readable(this.#head + (this.#isCut ? CUT : '') + this.#tail)
  }

  #addToHead(chunk: string): string {
    const lines = headOf(chunk, HEAD_LENGTH - this.#head.length).split('\n', HEAD_LINES - this.#lines)
    const shown = lines.join('\n')
    this.#head += shown
    this.#lines += lines.length - 1
    this.show(readable(shown))
    return shown
  }
}

function readable(output: string): string {
  return printable(stripVTControlCharacters(output).replace(/\r\n?/g, '\n'))
}
