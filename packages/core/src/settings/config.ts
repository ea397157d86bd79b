import type { z } from 'zod'
import type { Environment } from '../host/environment'
import { looksSecret } from '../host/secrets'
import { isRecord } from '../json'
import { oneLine, sameName, suggest } from '../text'
import { badSetting } from './bad-setting'
import type { Patch, Row } from './compose'
import type { Path } from './layer'
import { childOf, convert, descriptionOf, isAdditive, isList, keysOf } from './schema'

type Schema = z.core.$ZodType | undefined

export interface RowConfig {
  /** What the plugin is given. */
  config: unknown
  /** The layers merged, before the schema has seen them. While it is equal, the row need not restart. */
  input: unknown
  /** Where the value at `path` was set. Nothing means that it is the default. */
  sourceOf(path: Path): string | undefined
  /** The text at `path` as it was written, if a variable was expanded in it. */
  templateOf(path: Path): string | undefined
}

/** Merges a row's layers and checks the result against the plugin's schema. */
export function configure(row: Row, schema: z.ZodType | undefined, host: Environment): RowConfig {
  const merger = new Merger(row, host)
  let merged: unknown = {}
  for (const patch of row.patches) merged = merger.merge(merged, patch.config, { schema, patch, path: [], written: [] })
  const [unset] = merger.problems.values()
  if (unset) throw unset

  const sourceOf = (path: Path): string | undefined => merger.sources.get(JSON.stringify(path))
  const templateOf = (path: Path): string | undefined => merger.templates.get(JSON.stringify(path))
  const result = schema?.safeParse(merged, { reportInput: true })
  const issue = result?.error?.issues[0]
  if (!issue) return { config: result ? result.data : merged, input: merged, sourceOf, templateOf }
  const path = issue.path as Path
  const source = path.map((_, index) => sourceOf(path.slice(0, index + 1))).findLast(Boolean)
  throw badSetting(source ?? row.source, `${[row.id, 'config', ...path].join('.')} ${explain(issue, schema)}`)
}

function explain({ path, message, input }: z.core.$ZodIssue, schema: Schema): string {
  const description = descriptionOf(path.reduce<Schema>(childOf, schema))?.replace(/\.$/, '')
  const advice = description ? ` It sets: ${description}.` : ''
  if (input === undefined) return `is missing. Add it.${advice}`
  const isSecret = isRecord(input) || path.some((key) => looksSecret(String(key)))
  const value = isSecret ? 'this value' : oneLine(JSON.stringify(input), 60)
  return `cannot be ${value}. ${message.replace(/\.$/, '')}.${advice}`
}

interface Place {
  schema: Schema
  patch: Patch
  /** In the merged config. */
  path: Path
  /** In the layer, which may spell it differently. */
  written: Path
}

class Merger {
  readonly sources = new Map<string, string>()
  readonly templates = new Map<string, string>()
  /** By path, so that a later layer's value makes an earlier one's problem moot. */
  readonly problems = new Map<string, Error>()

  constructor(
    private readonly row: Row,
    private readonly host: Environment,
  ) {}

  merge(current: unknown, value: unknown, place: Place): unknown {
    const key = JSON.stringify(place.path)
    this.problems.delete(key)
    this.templates.delete(key)
    this.sources.set(key, place.patch.locate(place.written))
    // An empty value means the default, but it never empties a list that layers add to.
    if (value === null || value === undefined) return isAdditive(place.schema) ? current : undefined
    if (isPlain(value)) return this.#mergeObject(isPlain(current) ? current : {}, value, place)
    if (Array.isArray(value) || isList(place.schema)) return this.#mergeList(current, [value].flat(), place)
    const expanded = typeof value === 'string' && place.patch.expands ? this.#expand(value, place) : value
    return convert(place.schema, expanded)
  }

  #mergeObject(current: Record<string, unknown>, value: Record<string, unknown>, place: Place): unknown {
    const known = keysOf(place.schema)
    const merged = new Map(Object.entries(current))
    for (const [written, item] of Object.entries(value)) {
      const key = known ? sameName(written, known) : written
      if (key === undefined) {
        const source = place.patch.locate([...place.written, written])
        throw badSetting(
          source,
          `${this.#name([...place.path, written])} is not a setting. ${suggest(written, known ?? [])}`,
        )
      }
      merged.set(key, this.merge(merged.get(key), item, inside(place, key, written)))
    }
    return Object.fromEntries([...merged].filter(([, item]) => item !== undefined))
  }

  #mergeList(current: unknown, items: unknown[], place: Place): unknown[] {
    const list = Array.isArray(current) && isAdditive(place.schema) ? [...current] : []
    for (const [index, item] of items.entries()) {
      if (item !== null) list.push(this.merge(undefined, item, inside(place, list.length, index)))
    }
    return list
  }

  #expand(text: string, { path, patch, written }: Place): string {
    const fail = (problem: string): void => {
      this.problems.set(JSON.stringify(path), badSetting(patch.locate(written), `${this.#name(path)} ${problem}`))
    }
    if (text.includes('\uFFFD')) fail('is not UTF-8. Save the file as UTF-8.')
    return text.replace(/\$\$\{|\$\{(\w+)(?::-([^{}]*))?\}/g, (_match, name?: string, fallback?: string) => {
      if (!name) return '${'
      this.templates.set(JSON.stringify(path), text)
      const value = this.host.env[name] || fallback
      if (value === undefined) fail(`uses \${${name}}, which is not set. Set it, or write \${${name}:-DEFAULT}.`)
      if (looksSecret(name)) this.host.secrets.add(value)
      return value ?? ''
    })
  }

  #name(path: Path): string {
    return [this.row.id, 'config', ...path].join('.')
  }
}

function inside({ schema, patch, path, written }: Place, key: string | number, writtenKey: string | number): Place {
  return { schema: childOf(schema, key), patch, path: [...path, key], written: [...written, writtenKey] }
}

/** From code, a config may hold instances, which are passed on whole. */
function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype
}
