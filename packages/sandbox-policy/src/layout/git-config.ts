import { dirname } from 'node:path'
import { absolute, readSmallFile } from '../paths'

/** Git's own limit. */
const MAX_INCLUDE_DEPTH = 10
const SECTION = /\[\s*([\w-]+)(?:"(?:\\.|[^"\\\n])*"|[^\]"\n])*\]/
const SETTING = /([\w-]+)[ \t]*(?:=((?:"(?:\\.|[^"\\\n])*"|\\.|[^"\\#;\n])*))?/
/** Anything else is a comment, which no backslash continues. */
const ITEM = new RegExp(`\\s*(?:${SECTION.source}|${SETTING.source}|[^\\n]+)`, 'gsy')
const ESCAPES: Record<string, string> = { '\n': '', n: '\n', t: '\t', b: '\b' }

/** Pairs such as `['core.hookspath', '.husky']`, without subsections. */
function settingsIn(text: string): [key: string, value: string][] {
  let section = ''
  return [...text.replaceAll('\r\n', '\n').matchAll(ITEM)].flatMap(([, name, key, value = '']) => {
    section = name ?? section
    return key ? [[`${section}.${key}`.toLowerCase(), unquoted(value)]] : []
  })
}

function unquoted(value: string): string {
  const trimmed = value.trimEnd().replace(/^(?:\s|\\\n)+/, '')
  return trimmed.replace(/\\(.?)|"/gs, (_, sign = '') => ESCAPES[sign] ?? sign)
}

/**
 * Config files and all that they include. Asking git would cost a process for each command, and would leave out
 * a conditional include that applies only after the next checkout.
 */
export class GitConfig {
  readonly files = new Set<string>()
  readonly #settings: [key: string, value: string][] = []

  constructor(files: string[], home: string) {
    for (const file of files) this.#read(file, home, 0)
  }

  values(key: string): string[] {
    return this.#settings.filter(([name]) => name === key).map(([, value]) => value)
  }

  #read(file: string, home: string, depth: number): void {
    if (this.files.has(file) || depth > MAX_INCLUDE_DEPTH) return
    this.files.add(file)
    for (const [key, value] of settingsIn(readSmallFile(file))) {
      this.#settings.push([key, value])
      const includes = value && (key === 'include.path' || key === 'includeif.path')
      if (includes) this.#read(absolute(value, dirname(file), home), home, depth + 1)
    }
  }
}
