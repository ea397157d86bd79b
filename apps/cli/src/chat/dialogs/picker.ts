import { fuzzyFilter, Input, matchesKey, visibleWidth } from '@earendil-works/pi-tui'
import { clip } from '../lines'
import { style } from '../render/style'

export interface Choice<Value> {
  label: string
  aside?: string
  value: Value
}

const MAX_ROWS = 10

/** A list that typing narrows. */
export class Picker<Value> {
  readonly #filter = new Input({ prompt: '  ', placeholder: 'Type to filter', placeholderStyle: style.dim })
  #index = 0

  constructor(
    private readonly title: string,
    private readonly choices: Choice<Value>[],
    private readonly done: (value?: Value) => void,
  ) {
    this.#filter.focused = true
  }

  render(width: number, height: number): string[] {
    const matches = this.#matches()
    const size = Math.max(1, Math.min(MAX_ROWS, height - 5))
    const first = Math.max(0, this.#index - size + 1)
    const page = matches.slice(first, first + size)
    const room = width - 4 - Math.max(0, ...page.map(({ aside = '' }) => aside.length))
    const column = Math.max(0, ...page.map(({ label }) => visibleWidth(clip(label, room))))
    const rows = page.map(({ label, aside = '' }, row) => {
      const text = pad(clip(label, room), column)
      return `${first + row === this.#index ? style.accent(`› ${text}`) : `  ${text}`}  ${style.dim(aside)}`
    })
    const place = matches.length > 0 ? `${this.#index + 1} of ${matches.length}` : 'No match'
    const help = style.dim(`  ${place} · ↑↓ move · enter choose · esc close`)
    return [`  ${style.bold(this.title)}`, ...this.#filter.render(width), ...rows, help]
  }

  handleInput(data: string): void {
    const matches = this.#matches()
    const step = matchesKey(data, 'down') ? 1 : matchesKey(data, 'up') ? -1 : 0
    const chosen = matches[this.#index]
    if (step) this.#index = (this.#index + step + matches.length) % (matches.length || 1)
    else if (matchesKey(data, 'escape') || matchesKey(data, 'ctrl+c')) this.done()
    else if (matchesKey(data, 'enter')) chosen && this.done(chosen.value)
    else {
      this.#filter.handleInput(data)
      this.#index = 0
    }
  }

  #matches(): Choice<Value>[] {
    return fuzzyFilter(this.choices, this.#filter.getValue(), ({ label }) => label.slice(0, 200))
  }
}

function pad(text: string, width: number): string {
  return text + ' '.repeat(width - visibleWidth(text))
}
