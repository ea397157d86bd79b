import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, codeOf, type Environment } from '@cinch/core'
import { hideSecrets } from './secrets'

const MAX_FILE_BYTES = 256 * 1024
const MAX_ENTRY_LENGTH = 20_000

/** What was typed, as one JSON string a line. A file is only added to or moved aside, so chats need no lock. */
export class History {
  readonly #file: string

  constructor(private readonly host: Environment) {
    this.#file = join(host.home, 'history.jsonl')
  }

  /** The newest first, each once. */
  read(): string[] {
    return [...new Set([`${this.#file}.old`, this.#file].flatMap(entriesIn).reverse())]
  }

  add(text: string): void {
    if (text.length > MAX_ENTRY_LENGTH || hideSecrets(text, this.host) !== text) return
    mkdirSync(this.host.home, { recursive: true, mode: 0o700 })
    try {
      if (statSync(this.#file).size > MAX_FILE_BYTES) renameSync(this.#file, `${this.#file}.old`)
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error
    }
    // The line feed comes first, so that an entry which a crash cut short cannot spoil this one.
    appendFileSync(this.#file, `\n${JSON.stringify(text)}`, { mode: 0o600 })
  }
}

/** A history that is missing or damaged must not keep the chat from starting. */
function entriesIn(file: string): string[] {
  const lines = attempt(() => readFileSync(file, 'utf8').split('\n')) ?? []
  return lines.map((line) => attempt(() => JSON.parse(line))).filter((entry) => typeof entry === 'string')
}
