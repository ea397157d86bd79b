import type { SlashCommand } from '@cinch/core'
import { Editor, type TUI } from '@earendil-works/pi-tui'
import { style } from '../render/style'
import type { Screen } from '../screen'

export interface PromptEditorOptions {
  screen: Screen
  cwd: string
  /** Cinch's data folder. */
  home: string
  commands(): Promise<Pick<SlashCommand, 'name' | 'description' | 'hint'>[]>
  /** The editor is empty again by then. */
  onSubmit(text: string): void
  onProblem(message: string): void
}

export class PromptEditor {
  readonly #editor: Editor

  constructor({ screen, onSubmit }: PromptEditorOptions) {
    const { accent, dim } = style
    const selectList = { selectedPrefix: accent, selectedText: accent, description: dim, scrollInfo: dim, noMatch: dim }
    this.#editor = new Editor(screen as unknown as TUI, { borderColor: dim, selectList })
    this.#editor.focused = true
    this.#editor.onSubmit = onSubmit
  }

  /** With pastes in full. */
  get text(): string {
    return this.#editor.getExpandedText()
  }

  set text(text: string) {
    this.#editor.setText(text)
  }

  /** A list of completions is open, so Esc and Tab are the editor's. */
  get isCompleting(): boolean {
    return this.#editor.isShowingAutocomplete()
  }

  render(width: number): string[] {
    return this.#editor.render(width)
  }

  handleInput(data: string): void {
    this.#editor.handleInput(data)
  }
}
