import { count, type Environment, MAX_PROMPT_LENGTH, messageOf, printable } from '@cinch/core'
import { matchesKey } from '@earendil-works/pi-tui'
import type { Screen } from '../screen'
import { Completion, type Sources } from './completion'
import { editOutside } from './external'
import { Field } from './field'
import { History } from './history'
import { droppedImage } from './images'
import { mention } from './mentions'
import { HistorySearch } from './search'

interface PromptEditorOptions extends Sources {
  screen: Screen
  environment: Environment
  /** The editor is empty again by then. The text starts with `!` only if the person saw that it does. */
  onSubmit(text: string): void
}

const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~']
/** The library turns a tab into spaces, which would spoil a Makefile or a table. This sign stands in for it. */
const TAB = '␉'
/** As many as the library keeps for Up and Down. */
const RECALLED = 100

function shown(text: string): string {
  return printable(text.replace(/\r\n?/g, '\n')).replaceAll('\t', TAB)
}

function meant(text: string): string {
  return text.replaceAll(TAB, '\t')
}

export class PromptEditor {
  readonly #field: Field
  readonly #history: History
  #search?: HistorySearch

  constructor(private readonly options: PromptEditorOptions) {
    this.#field = new Field(options.screen, new Completion(options))
    this.#history = new History(options.environment)
    for (const entry of this.#history.read().slice(0, RECALLED).reverse()) this.#field.addToHistory(shown(entry))
  }

  /** With pastes in full. */
  get text(): string {
    return meant(this.#field.getExpandedText())
  }

  set text(text: string) {
    this.#search = undefined
    this.#field.setText(shown(text))
  }

  /** A list of completions or of earlier prompts is open, so Esc and Tab are the editor's. */
  get isCompleting(): boolean {
    return this.#search !== undefined || this.#field.isShowingAutocomplete()
  }

  /** Texts that were entered but not used go before the draft. */
  putBack(texts: string[]): void {
    if (texts.length > 0) this.text = [...texts, this.text].filter(Boolean).join('\n')
  }

  /** Up brings the draft back, but it is not saved. */
  clear(): void {
    this.#field.addToHistory(shown(this.text))
    this.text = ''
  }

  /** Empties the editor and adds its text to the history, as Enter does. */
  take(): string {
    const { text } = this
    this.text = ''
    this.#remember(text)
    return text
  }

  render(width: number): string[] {
    return (this.#search ?? this.#field).render(width)
  }

  handleInput(data: string): void {
    if (data.startsWith(PASTE_START)) this.#paste(data.slice(PASTE_START.length, -PASTE_END.length))
    else if (this.#search) this.#search.handleInput(data)
    else if (matchesKey(data, 'ctrl+r')) this.#startSearch()
    else if (matchesKey(data, 'ctrl+g')) void this.#editOutside()
    else {
      const { isShell } = this.#field
      this.#field.onSubmit = (text) => this.#submit(meant(text), isShell)
      this.#field.handleInput(data.charCodeAt(0) > 0x7f ? shown(data) : data)
    }
  }

  #paste(raw: string): void {
    if (raw.length > MAX_PROMPT_LENGTH) {
      this.options.onProblem(`That paste is over ${count(MAX_PROMPT_LENGTH, 'character')}. Name a file instead.`)
      return
    }
    // With extended keys on, tmux sends a paste's line feeds as Ctrl-J.
    const text = raw.replaceAll('\x1b[106;5u', '\n')
    const image = this.#field.isShell ? undefined : droppedImage(text)
    const target = this.#search ?? this.#field
    target.handleInput(PASTE_START + shown(image ? ` ${mention(image)} ` : text) + PASTE_END)
  }

  #submit(text: string, isShell: boolean): void {
    if (!text.trim()) return
    // A folded paste may start with a ! that nobody saw, as Markdown's images do. Recalled, it shows.
    this.options.onSubmit(text.startsWith('!') && !isShell ? ` ${text}` : text)
    this.#remember(text)
  }

  #remember(text: string): void {
    this.#field.addToHistory(shown(text))
    try {
      this.#history.add(text)
    } catch (error) {
      this.options.onProblem(`The history was not saved: ${messageOf(error)}`)
    }
  }

  #startSearch(): void {
    this.#search = new HistorySearch(this.#history.read(), (entry) => {
      this.#search = undefined
      if (entry) this.text = entry
    })
  }

  async #editOutside(): Promise<void> {
    const { screen, environment, onProblem } = this.options
    try {
      this.text = await screen.lend(() => editOutside(this.text, environment))
    } catch (error) {
      onProblem(messageOf(error))
    }
    screen.requestRender()
  }
}
