import { messageOf, oneLine, type SlashCommand } from '@cinch/core'
import type { AutocompleteItem, AutocompleteProvider, AutocompleteSuggestions } from '@earendil-works/pi-tui'
import { clean } from '../render/text'
import { mention, openMention } from './mentions'

export interface Sources {
  commands(): Promise<Pick<SlashCommand, 'name' | 'description' | 'hint'>[]>
  files(query: string): Promise<string[]>
  onProblem(message: string): void
}

/** The /command or @name that ends at the cursor. */
export function wordAt(lines: string[], line: number, column: number): string | undefined {
  const before = lines[line]?.slice(0, column) ?? ''
  if (line === 0 && /^\/[^\s/]*$/.test(before)) return before
  return lines[0]?.startsWith('!') ? undefined : openMention(before)
}

export class Completion implements AutocompleteProvider {
  /** The word that the latest list was made for. */
  answered?: string
  #problem?: string

  constructor(private readonly sources: Sources) {}

  async getSuggestions(lines: string[], line: number, column: number): Promise<AutocompleteSuggestions | null> {
    const prefix = wordAt(lines, line, column)
    if (!prefix) return null
    const search = prefix.startsWith('/') ? this.#commands(prefix.slice(1)) : this.#files(prefix.replace(/^."?/, ''))
    const items = await search.catch((error) => this.#report(messageOf(error)))
    this.answered = prefix
    return { prefix, items }
  }

  applyCompletion(lines: string[], cursorLine: number, column: number, { value }: AutocompleteItem, prefix: string) {
    const line = lines[cursorLine] ?? ''
    const head = `${line.slice(0, column - prefix.length)}${value} `
    const tail = line.slice(column).replace(prefix[1] === '"' ? /^"? ?/ : /^ /, '')
    return { lines: lines.with(cursorLine, head + tail), cursorLine, cursorCol: head.length }
  }

  /** Not fuzzy, since Enter runs the first: a mistyped name must not run some other command. */
  async #commands(typed: string): Promise<AutocompleteItem[]> {
    const commands = await this.sources.commands()
    const starts = (name: string): boolean => name.toLowerCase().startsWith(typed.toLowerCase())
    return commands
      .filter(({ name }) => starts(name) || name.split(/[-_:]/).some(starts))
      .sort((a, b) => Number(starts(b.name)) - Number(starts(a.name)))
      .map(({ name, hint, description }) => ({
        value: clean(`/${name}`),
        label: clean(oneLine(`/${name} ${hint ?? ''}`, 80)),
        description: clean(oneLine(description, 200)),
      }))
  }

  async #files(query: string): Promise<AutocompleteItem[]> {
    const paths = await this.sources.files(query)
    return paths.map(clean).map((path) => ({ value: mention(path), label: path }))
  }

  /** Once, and not at every key. */
  #report(problem: string): AutocompleteItem[] {
    if (problem !== this.#problem) this.sources.onProblem(`Nothing can be completed: ${problem}`)
    this.#problem = problem
    return []
  }
}
