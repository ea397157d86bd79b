import { count } from '@cinch/core'
import { showReturns } from '@cinch/core/text-files'

export interface PageOptions {
  /** The first line and its first character, both counted from 1. */
  offset: number
  column: number
  maxLines: number
  maxLineLength: number
  maxCharacters: number
}

export function numbered(number: number, line: string): string {
  return `${number}\t${line}`
}

/** Takes a text in pieces and keeps one page of it, however long the text or its lines. */
export class Page {
  readonly #rows: string[] = []
  #characters = 0
  #full = false
  /** The line in hand: its number, its length so far, and the part to show. */
  #number = 1
  #length = 0
  #shown = ''
  #endsInReturn = false

  constructor(private readonly options: PageOptions) {}

  get full(): boolean {
    return this.#full
  }

  add(text: string): void {
    let start = 0
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.#extendLine(text, start, end)
      this.#endLine()
      start = end + 1
    }
    this.#extendLine(text, start, text.length)
  }

  /** `complete` says that the whole text was added, so that its length is known. */
  render(complete: boolean): string {
    if (complete && this.#length) this.#endLine()
    const { offset } = this.options
    const total = this.#number - 1
    if (!total) return '[The file is empty.]'
    if (!this.#rows.length) return `[The file has only ${count(total, 'line')}. Use a smaller offset.]`

    const last = offset + this.#rows.length - 1
    const rows = this.#rows.join('\n')
    if (complete && last === total) return rows
    return `${rows}\n[Lines ${offset}-${last}${complete ? ` of ${total}` : ''}. Continue with offset=${last + 1}.]`
  }

  get #onPage(): boolean {
    return !this.#full && this.#number >= this.options.offset
  }

  /** The characters of this line to show. A line that is entered in its middle may fill the page. */
  get #span(): [from: number, to: number] {
    const { offset, column, maxLineLength, maxCharacters } = this.options
    return this.#number === offset && column > 1 ? [column - 1, column - 1 + maxCharacters] : [0, maxLineLength]
  }

  #extendLine(text: string, start: number, end: number): void {
    if (start === end) return
    if (this.#onPage) {
      const [from, to] = this.#span
      this.#shown += text.slice(start, end).substring(from - this.#length, to - this.#length)
    }
    this.#length += end - start
    this.#endsInReturn = text[end - 1] === '\r'
  }

  #endLine(): void {
    if (this.#onPage) this.#addRow(numbered(this.#number, showReturns(this.#visibleLine())))
    this.#number++
    this.#length = 0
    this.#shown = ''
    this.#endsInReturn = false
  }

  #visibleLine(): string {
    const [from, to] = this.#span
    const length = this.#length - Number(this.#endsInReturn)
    if (length <= to) return this.#shown.substring(0, length - from)
    const shown = this.#shown.replace(/[\ud800-\udbff]$/, '')
    const next = from + shown.length + 1
    return `${shown}… [Line cut: it has ${length} characters. Continue with offset=${this.#number} column=${next}.]`
  }

  #addRow(row: string): void {
    this.#characters += row.length + 1
    const fits = this.#characters <= this.options.maxCharacters || !this.#rows.length
    if (fits) this.#rows.push(row)
    this.#full = !fits || this.#rows.length === this.options.maxLines
  }
}
