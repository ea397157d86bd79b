import { readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { Lexer } from 'yaml'
import { messageOf } from '../errors'
import { decodeText } from '../files'
import { isRecord, MAX_NESTING } from '../json'
import { parsedPresets } from '../loader/builtins'
import { count, sameName, suggest } from '../text'
import { badSetting } from './bad-setting'
import { lineOf, parseYaml, YAML_ADVICE } from './yaml'

export type Path = readonly (string | number)[]

/** One source of settings: a preset, a config file, the environment or the flags. */
export interface Layer {
  file?: string
  /** Where relative paths start. */
  folder: string
  extends?: string
  plugins: Record<string, unknown>
  /** It was not written for this preset, so config alone never adds a row that the preset leaves out. */
  ambient?: boolean
  /** It came with the project, so the code that it names needs trust too. */
  isProject?: boolean
  /** It stands for a `plugins` folder. */
  isDropIn?: boolean
  /** Names the place of a value under `plugins`, such as `config.yml:12` or `CINCH_MODEL`. */
  locate(path: Path): string
}

const MAX_FILE_BYTES = 2 ** 20
const MAX_ITEMS = 10_000

export function readSettings(file: string): Buffer {
  try {
    const stats = statSync(file)
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error('it must be a file of at most 1 MB')
    return readFileSync(file)
  } catch (error) {
    throw badSetting(file, `Cannot read it: ${messageOf(error)}.`)
  }
}

export function parseLayer(file: string, bytes: Buffer): Layer {
  const text = decodeText(bytes)
  const excess = excessIn(text)
  if (excess) throw badSetting(file, excess)
  const { data, places } = parsedPresets.get(text) ?? parseYaml(file, text)
  const locate = (path: Path): string => `${file}:${lineOf(places, path)}`
  if (!isRecord(data))
    throw badSetting(locate([]), `The file must hold "plugins:", with one row under it for each plugin. ${YAML_ADVICE}`)
  const keys = knownKeys(data, ['extends', 'plugins'], (key) => locate([key]), 'Settings go under plugins.ROW.config.')
  const [base, plugins] = [data[keys.extends] ?? undefined, data[keys.plugins] ?? {}]
  if (base !== undefined && typeof base !== 'string')
    throw badSetting(locate([keys.extends]), '"extends" takes the name or path of one preset.')
  if (!isRecord(plugins)) {
    throw badSetting(
      locate([keys.plugins]),
      '"plugins" maps names to rows, as in "greet: { use: ./greet.ts }". It is not a list.',
    )
  }
  return { file, folder: dirname(file), extends: base, plugins, locate: (path) => locate([keys.plugins, ...path]) }
}

/** The parser compares each key with all those before it, and recurses into each bracket. */
export function excessIn(yaml: string): string | undefined {
  // A short text costs little whatever it holds, and every start reads some.
  if (yaml.length <= MAX_ITEMS) return undefined
  let [items, depth] = [0, 0]
  for (const token of new Lexer().lex(yaml)) {
    if (token === '[' || token === '{') depth++
    if (token === ']' || token === '}') depth--
    if (depth > MAX_NESTING) return `It is nested over ${MAX_NESTING} deep. Flatten it.`
    if (/^[:,?-]$/.test(token) && ++items > MAX_ITEMS) return `It has over ${count(MAX_ITEMS, 'value')}. Split it.`
  }
}

/** How `data` spells each known key. Any other key is an error, since a misspelt setting would silently do nothing. */
export function knownKeys<Key extends string>(
  data: Record<string, unknown>,
  known: Key[],
  locate: (key: string) => string,
  advice: string,
): Record<Key, string> {
  const spelt = new Map<string, string>()
  for (const key of Object.keys(data)) {
    const name = sameName(key, known)
    if (!name) throw badSetting(locate(key), `"${key}" is not a key here. ${suggest(key, known)} ${advice}`)
    if (spelt.has(name)) throw badSetting(locate(key), `"${key}" repeats "${spelt.get(name)}". Keep one of them.`)
    spelt.set(name, key)
  }
  return Object.fromEntries(known.map((name) => [name, spelt.get(name) ?? name])) as Record<Key, string>
}
