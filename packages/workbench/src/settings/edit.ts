import { isDeepStrictEqual } from 'node:util'
import { isRecord, sameName, type z } from '@cinch/core'
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Pair, YAMLMap } from 'yaml'
import { YamlText } from './yaml-text'

export type Schema = z.core.JSONSchema.JSONSchema

/** Changes to one row of a config, which keep the comments, the order and the spelling of the rest. */
export class RowEdit {
  readonly #document: Document

  constructor(
    private readonly text: string,
    private readonly id: string,
  ) {
    this.#document = new YamlText(text).document
  }

  /** The row's config in this file, with its keys as the schema spells them. */
  config(schema: Schema | undefined): Record<string, unknown> {
    const config = respell(valueAt(rowsIn(this.#document), this.id, 'config'), schema)
    return isRecord(config) ? config : {}
  }

  /** `use` is for a built-in row that only this file brings in, since config alone does not. */
  configure(config: Record<string, unknown>, schema: Schema | undefined, use?: string): string {
    const row = this.#mapIn(this.#rows(), this.id)
    if (use && !pairIn(row, 'use')) row.set('use', use)
    const pair = pairIn(row, 'config')
    if (Object.keys(config).length === 0) row.delete(pair?.key)
    else if (pair) pair.value = this.#updated(pair.value, config, schema)
    else row.set('config', this.#document.createNode(config))
    if (row.items.length === 0) this.#remove()
    return this.#print()
  }

  /** A row that has settings keeps them for later. */
  turnOff(): string {
    const pair = pairIn(this.#rows(), this.id)
    const row = isAlias(pair?.value) ? this.#mapIn(this.#rows(), this.id) : pair?.value
    if (isMap(row)) row.set(pairIn(row, 'disabled')?.key ?? 'disabled', true)
    else this.#rows().set(pair?.key ?? this.id, false)
    return this.#print()
  }

  /** Takes back `turnOff`. With `add`, it also brings in a row that the preset leaves out. */
  turnOn(add = false): string {
    const pair = pairIn(this.#rows(), this.id)
    const row = pair?.value
    if (isMap(row)) row.delete(pairIn(row, 'disabled')?.key)
    if (isMap(row) && add && !pairIn(row, 'use')) row.set('use', this.id)
    if (!isMap(row) && add) this.#rows().set(pair?.key ?? this.id, true)
    if (!isMap(row) && !add) this.#remove()
    return this.#print()
  }

  /** A comment above the row may be about more than the row, so then it stays, as an empty one. */
  #remove(): void {
    const rows = this.#rows()
    const pair = pairIn(rows, this.id)
    const hasComment = [pair?.key, pair?.value].some((node) => isNode(node) && (node.comment || node.commentBefore))
    if (!hasComment) rows.delete(pair?.key)
    else if (pair) pair.value = this.#updated(pair.value, {}, undefined)
  }

  #rows(): YAMLMap {
    if (!isMap(this.#document.contents)) this.#document.contents = new YAMLMap()
    return this.#mapIn(this.#document.contents as YAMLMap, 'plugins')
  }

  #mapIn(parent: YAMLMap, name: string): YAMLMap {
    const pair = pairIn(parent, name)
    const map = isMap(pair?.value) ? pair.value : this.#replacing(pair?.value, this.#mapFor(pair?.value))
    if (map.items.length === 0) map.flow = false
    if (pair) pair.value = map
    else parent.set(name, map)
    return map
  }

  /** An alias is written out, so that the change stays in this row. */
  #mapFor(node: unknown): YAMLMap {
    const value = this.#valueOf(node)
    return this.#document.createNode(isRecord(value) ? value : {}) as YAMLMap
  }

  #updated(node: unknown, value: unknown, schema: Schema | undefined): unknown {
    if (isNode(node) && isDeepStrictEqual(respell(this.#valueOf(node), schema), value)) return node
    if (isMap(node) && isRecord(value) && !node.items.some(({ key }) => isScalar(key) && key.source === '<<')) {
      const old = new Map(node.items.map((pair) => [keyIn(schema, String(pair.key)), pair]))
      node.items = [...old].flatMap(([key, pair]) => (Object.hasOwn(value, key) ? pair : []))
      for (const [key, item] of Object.entries(value)) {
        const pair = old.get(key)
        if (pair) pair.value = this.#updated(pair.value, item, childOf(schema, key))
        else node.add(this.#document.createPair(key, item))
      }
      return node
    }
    if (isSeq(node) && Array.isArray(value)) {
      const old = new Map(node.items.map((item) => [JSON.stringify(this.#valueOf(item)), item]))
      node.items = value.map((item) => old.get(JSON.stringify(item)) ?? this.#document.createNode(item))
      return node
    }
    return this.#replacing(node, this.#document.createNode(value))
  }

  #replacing<Next extends object>(old: unknown, next: Next): Next {
    if (!isNode(old)) return next
    return Object.assign(next, { comment: old.comment, commentBefore: old.commentBefore, anchor: Object(old).anchor })
  }

  #valueOf(node: unknown): unknown {
    return isNode(node) ? node.toJS(this.#document) : node
  }

  #print(): string {
    const indent = /^( +)[^\s#]/m.exec(this.text)?.[1]?.length ?? 2
    return this.#document.toString({
      lineWidth: 0,
      indent,
      flowCollectionPadding: !/[[{]["'\w]/.test(this.text.replaceAll('${', '')),
    })
  }
}

export function rowsIn(document: Document): Record<string, unknown> {
  const rows = valueAt(document.toJS(), 'plugins')
  return isRecord(rows) ? rows : {}
}

/** Keys may be written in any letter case, with or without `-` and `_`. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((map, key) => (isRecord(map) ? map[sameName(key, Object.keys(map)) ?? key] : undefined), data)
}

function pairIn(map: YAMLMap, name: string): Pair | undefined {
  const keys = map.items.map(({ key }) => String(key))
  return map.items[keys.indexOf(sameName(name, keys) ?? name)]
}

function keyIn(schema: Schema | undefined, key: string): string {
  return sameName(key, Object.keys(schema?.properties ?? {})) ?? key
}

function childOf(schema: Schema | undefined, key: string): Schema | undefined {
  const child = schema?.properties?.[key] ?? schema?.additionalProperties
  return typeof child === 'object' ? child : undefined
}

function respell(value: unknown, schema: Schema | undefined): unknown {
  if (!isRecord(value)) return value
  const entries = Object.entries(value).map(([key, item]): [string, unknown] => [keyIn(schema, key), item])
  return Object.fromEntries(entries.map(([key, item]) => [key, respell(item, childOf(schema, key))]))
}
