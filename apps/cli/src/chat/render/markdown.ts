import { wrap } from './text'

/** Markdown that arrives in pieces. It keeps only the text whose lines can still change. */
export class MarkdownStream {
  #open = ''

  push(text: string): void {
    this.#open += text
  }

  /** `final` lines are given once, for the scrollback. `live` ones may still change. */
  take(width: number): { final: string[]; live: string[] } {
    const end = this.#open.lastIndexOf('\n')
    const final = end < 0 ? [] : wrap(this.#open.slice(0, end), width)
    this.#open = this.#open.slice(end + 1)
    return { final, live: this.#open ? wrap(this.#open, width) : [] }
  }

  /** The lines that `take` has not given as final. */
  end(width: number): string[] {
    const { final, live } = this.take(width)
    this.#open = ''
    return [...final, ...live]
  }
}

export function renderMarkdown(text: string, width: number): string[] {
  const stream = new MarkdownStream()
  stream.push(text)
  return stream.end(width)
}
