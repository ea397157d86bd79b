import { Editor, type TUI, truncateToWidth } from '@earendil-works/pi-tui'
import { style } from '../render/style'
import type { Screen } from '../screen'
import { type Completion, wordAt } from './completion'

const SHELL_LABEL = '── your shell, outside the sandbox '

/** The library's editor, with Cinch's rules for completion. */
export class Field extends Editor {
  constructor(
    screen: Screen,
    private readonly completion: Completion,
  ) {
    const { accent, dim } = style
    const selectList = { selectedPrefix: accent, selectedText: accent, description: dim, scrollInfo: dim, noMatch: dim }
    // It asks its screen only for the number of rows and for a new frame.
    super(screen as unknown as TUI, { borderColor: dim, selectList }, { autocompleteMaxVisible: 8 })
    this.focused = true
    this.setAutocompleteProvider(completion)
  }

  get isShell(): boolean {
    return this.getText().startsWith('!')
  }

  override handleInput(data: string): void {
    const before = this.getText()
    super.handleInput(data)
    const isTyped = this.getText() !== before && !/^\p{Cc}/u.test(data)
    // biome-ignore lint/complexity/useLiteralKeys: It is private. The library opens no list for an ＠, or after Chinese.
    if (isTyped && !this.isShowingAutocomplete() && this.#word()) this['tryTriggerAutocomplete']()
  }

  /** A quick typist's Enter arrives before the list has caught up, and then means the text as it stands. */
  protected override confirmAutocomplete(): 'none' | 'applied' | 'submit' {
    return this.completion.answered === this.#word() ? super.confirmAutocomplete() : 'none'
  }

  protected override renderTopBorder(width: number, hiddenLines: number): string {
    if (!this.isShell) return super.renderTopBorder(width, hiddenLines)
    return style.magenta(truncateToWidth(SHELL_LABEL.padEnd(width, '─'), width, ''))
  }

  #word(): string | undefined {
    const { line, col } = this.getCursor()
    return wordAt(this.getLines(), line, col)
  }
}
