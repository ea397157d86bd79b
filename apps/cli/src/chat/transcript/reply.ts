import { type Delta, replyText, type SessionEvents, tailOf } from '@cinch/core'
import { indent } from '../lines'
import { MarkdownStream } from '../render/markdown'
import { style } from '../render/style'
import { wrap } from '../render/text'
import type { Printer } from './printer'

const THOUGHT_LINES = 2
const THOUGHT_LENGTH = 600
let replies = 0

/** One reply of the model, while it streams. */
export class Reply {
  readonly #name = `reply ${replies++}`
  readonly #markdown = new MarkdownStream()
  #streamed = ''
  #thought = ''
  #isThoughtFolded = false

  constructor(private readonly printer: Printer) {}

  add({ kind, text }: Pick<Delta, 'kind' | 'text'>): void {
    if (kind === 'reasoning') this.#thought = tailOf(this.#thought + text, THOUGHT_LENGTH)
    if (kind !== 'text' || !text) return
    this.#foldThought()
    this.#streamed += text
    this.#markdown.push(text)
  }

  /** Prints the lines that can no longer change, and returns the rest. */
  live(): string[] {
    const { printer } = this
    if (!this.#streamed) {
      const lines = wrap(this.#thought.replace(/\s+/g, ' ').trim(), printer.width).slice(-THOUGHT_LINES)
      return this.#thought ? ['', ...indent(lines.map((line) => style.dim(line)))] : []
    }
    const { final, live } = this.#markdown.take(printer.width)
    printer.block(indent(final), this.#name)
    return live.length > 0 ? [...printer.gapBefore(this.#name), ...indent(live)] : []
  }

  /** Another process's reply comes with no deltas, and one that was joined midway with only some. */
  finish(reply: SessionEvents['model/reply']): void {
    const text = replyText(reply.parts)
    this.#thought = replyText(reply.parts, 'reasoning')
    this.#foldThought()
    if (text.startsWith(this.#streamed)) {
      this.add({ kind: 'text', text: text.slice(this.#streamed.length) })
      this.stop()
    } else if (this.#streamed.trim() === text.trim()) this.stop()
    else {
      const whole = new Reply(this.printer)
      whole.add({ kind: 'text', text })
      whole.stop()
    }
  }

  stop(): void {
    if (this.#streamed.trim()) this.printer.block(indent(this.#markdown.end(this.printer.width)), this.#name)
  }

  #foldThought(): void {
    if (this.#isThoughtFolded || !this.#thought.trim()) return
    this.#isThoughtFolded = true
    this.printer.block([style.dim('∴ Thought')], 'call')
  }
}
