import { addPiece, type Blocks, release } from './blocks'
import { firstPiece } from './pieces'

/** Markdown that arrives in pieces. It keeps only the text whose lines can still change. */
export class MarkdownStream {
  #open = ''
  #blocks: Blocks = {}

  push(text: string): void {
    this.#open += text
  }

  /** `final` lines are given once, for the scrollback. `live` ones may still change. */
  take(width: number): { final: string[]; live: string[] } {
    const final: string[] = []
    for (;;) {
      const piece = firstPiece(this.#open, !this.#blocks.fence && !this.#blocks.table)
      if (!piece) return { final, live: this.#ending(structuredClone(this.#blocks), width) }
      this.#open = this.#open.slice(piece.text.length + Number(piece.endsLine))
      final.push(...addPiece(this.#blocks, piece, width))
    }
  }

  /** The lines that `take` has not given as final. */
  end(width: number): string[] {
    const { final, live } = this.take(width)
    this.#open = ''
    this.#blocks = {}
    return [...final, ...live]
  }

  /** The remaining lines, if the text were to end here. */
  #ending(blocks: Blocks, width: number): string[] {
    const rows = this.#open || blocks.line ? addPiece(blocks, { text: this.#open, endsLine: true }, width) : []
    return [...rows, ...release(blocks, width)]
  }
}

export function renderMarkdown(text: string, width: number): string[] {
  const stream = new MarkdownStream()
  stream.push(text)
  return stream.end(width)
}
