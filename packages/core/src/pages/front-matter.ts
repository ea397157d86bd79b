import { type Document, parseDocument } from 'yaml'
import { sameName } from '../text'
import { BadFile } from './reader'

const MAX_LENGTH = 20_000
const OPTIONS = { schema: 'failsafe', logLevel: 'error' } as const
/** A Chinese keyboard types a full-width colon, and no space after it. */
const KEY = /^([\w-]+) *[:：][^\S\n]*/gm
/** A top-level value that is neither quoted nor a block. */
const PLAIN_VALUE = /^([\w-]+): +(?![\s"'|>])(.+)$/gm

/** A Markdown file and its front matter. A key may be in any letter case, and one that nobody asks for does nothing. */
export class Page {
  readonly body: string
  readonly #lines: string[]
  readonly #fields: Map<string, unknown>

  constructor(text: string) {
    this.#lines = text.split('\n')
    const start = this.#lines.findIndex((line) => line.trim())
    const hasHead = this.#lines[start]?.trim() === '---'
    const end = hasHead ? this.#lines.findIndex((line, index) => index > start && line.trimEnd() === '---') : -1
    if (hasHead && end < 0) throw new BadFile('The front matter never ends. Add a line of --- after it.', start + 1)
    const fields = hasHead ? parse(this.#lines.slice(start + 1, end).join('\n'), start + 1) : {}
    this.#fields = new Map(Object.entries(fields))
    this.body = this.#lines
      .slice(end + 1)
      .join('\n')
      .trim()
  }

  text(key: string): string | undefined {
    const value = this.#get(key) ?? ''
    // To YAML, a hint such as [file] is a list.
    if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return `[${value.join(', ')}]`
    if (typeof value === 'string') return value.replace(/\s+/g, ' ').trim() || undefined
    throw new BadFile(`${key} must be text. Put it in quotes.`, this.lineOf(key))
  }

  /** A YAML list, or names with commas or spaces between them. A key with no value counts as missing. */
  list(key: string): string[] | undefined {
    const value = this.#get(key) || undefined
    if (value === undefined) return undefined
    const items = [value].flat()
    if (items.every((item) => typeof item === 'string')) return items.join().match(/[^\s,，、([\]]+(\([^)]*\))?/g) ?? []
    throw new BadFile(`${key} must be a list of names. Put commas between them.`, this.lineOf(key))
  }

  flag(key: string): boolean | undefined {
    const value = this.text(key)?.replace(/\s#.*/, '').trim()
    if (value === undefined) return undefined
    if (/^(true|yes|on|1)$/i.test(value)) return true
    if (/^(false|no|off|0)$/i.test(value)) return false
    throw new BadFile(`${key} is "${value}". Write true or false.`, this.lineOf(key))
  }

  lineOf(key: string): number {
    return this.#lines.findIndex((line) => sameName(line.split(/[:：]/)[0] ?? '', [key])) + 1 || 1
  }

  #get(key: string): unknown {
    return this.#fields.get(sameName(key, [...this.#fields.keys()]) ?? key)
  }
}

function parse(written: string, linesBefore: number): object {
  if (written.length > MAX_LENGTH)
    throw new BadFile('The front matter is too long. Move text to the body.', linesBefore)
  const source = written.replace(KEY, '$1: ')
  const strict = parseDocument(source, OPTIONS)
  // People leave `: `, brackets and a leading * unquoted, and other tools accept that. In a block, they are only text.
  const fields = fieldsOf(strict) ?? fieldsOf(parseDocument(source.replace(PLAIN_VALUE, '$1: >-\n $2'), OPTIONS))
  if (fields && typeof fields === 'object') return fields
  const [error] = strict.errors
  const cause = error?.message.replace(/ at line \d.*/s, '') ?? 'It has no keys, or an alias that cannot be resolved'
  const line = linesBefore + (error?.linePos?.[0].line ?? 1)
  throw new BadFile(`The front matter is not valid: ${cause}. Write each line as key: value.`, line)
}

function fieldsOf(document: Document): unknown {
  try {
    return document.errors.length === 0 ? (document.toJS() ?? {}) : undefined
  } catch {
    // An alias leads nowhere, or to too much.
    return undefined
  }
}
