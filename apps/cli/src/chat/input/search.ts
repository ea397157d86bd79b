import { oneLine } from '@cinch/core'
import { Input, matchesKey, truncateToWidth } from '@earendil-works/pi-tui'
import { style } from '../render/style'
import { clean } from '../render/text'

const SHOWN = 5

/** Finds an earlier prompt by any of its words. */
export class HistorySearch {
  readonly #query = new Input({ prompt: 'Search history: ' })
  #matches: string[]
  #index = 0

  constructor(
    private readonly entries: string[],
    private readonly onEnd: (entry?: string) => void,
  ) {
    this.#matches = entries
    this.#query.focused = true
  }

  handleInput(data: string): void {
    if (matchesKey(data, 'escape')) this.onEnd()
    else if (matchesKey(data, 'enter') || matchesKey(data, 'tab')) this.onEnd(this.#matches[this.#index])
    else if (matchesKey(data, 'ctrl+r') || matchesKey(data, 'down')) this.#move(1)
    else if (matchesKey(data, 'up')) this.#move(-1)
    else {
      this.#query.handleInput(data)
      const words = this.#query.getValue().toLowerCase().split(/\s+/)
      this.#matches = this.entries.filter((entry) => words.every((word) => entry.toLowerCase().includes(word)))
      this.#index = 0
    }
  }

  render(width: number): string[] {
    const first = Math.max(0, this.#index - SHOWN + 1)
    const rows = this.#matches.slice(first, first + SHOWN).map((entry, row) => {
      const text = clean(oneLine(entry, width))
      return first + row === this.#index ? style.accent(`→ ${text}`) : `  ${text}`
    })
    const hint = style.dim(rows.length > 0 ? '  Enter takes it, Esc goes back' : '  Nothing matches. Esc goes back')
    const list = [...rows, hint].map((row) => truncateToWidth(row, width, '…'))
    const border = style.dim('─'.repeat(width))
    return [border, ...this.#query.render(width), border, ...list]
  }

  #move(by: number): void {
    this.#index = Math.max(0, Math.min(this.#matches.length - 1, this.#index + by))
  }
}
