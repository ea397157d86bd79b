import { indent } from '../lines'
import { type Paint, style } from '../render/style'
import { wrap } from '../render/text'
import type { Screen } from '../screen'

/** Writes to the scrollback in blocks, with one empty line between them. */
export class Printer {
  /** The kind of the last block, if the next of that kind follows it with no gap. */
  #run?: string

  constructor(private readonly screen: Screen) {}

  /** What is left beside the margin. */
  get width(): number {
    return this.screen.width - 2
  }

  /** It joins the last block if that leads to `run`. */
  block(lines: string[], run?: string, leadsTo = run): void {
    if (lines.length === 0) return
    this.screen.print([...this.gapBefore(run), ...lines])
    this.#run = leadsTo
  }

  gapBefore(run?: string): string[] {
    return run && run === this.#run ? [] : ['']
  }

  text(text: string, paint: Paint = String, run?: string): void {
    this.block(indent(wrap(text.trimEnd(), this.width).map((line) => paint(line))), run)
  }

  note(text: string): void {
    this.text(text, style.dim, 'note')
  }

  warn(text: string): void {
    this.text(text, style.yellow, 'note')
  }

  /** A command may send its own line as the prompt, which is then not printed again. */
  command(line: string): void {
    this.prompt(line, '›', `command ${line}`)
  }

  prompt(text: string, mark = '›', leadsTo?: string): void {
    if (!leadsTo && this.#run === `command ${text}`) return
    const lines = wrap(text.trimEnd(), this.width).map((line) => style.bold(line))
    this.block(indent(lines, `${style.accent(mark)} `), undefined, leadsTo)
  }
}
