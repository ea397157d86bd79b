import type { Schema } from '../edit'

export type Values = Record<string, unknown>
type Shape = 'object' | 'record' | 'list' | 'choice' | 'text' | 'yaml'

export function isValues(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function schemaIn(part: unknown): Schema {
  return isValues(part) ? part : {}
}

function isScalar(schema: Schema): boolean {
  const types = [schema.type ?? 'any'].flat()
  return schema.anyOf?.every(isScalar) ?? types.every((type) => /string|number|integer|boolean|null/.test(type))
}

/** Which control shows a setting. */
export function shapeOf(schema: Schema): Shape {
  if (schema.enum || schema.type === 'boolean') return 'choice'
  if (isScalar(schema)) return 'text'
  if (schema.type === 'array') return shapeOf(schemaIn(schema.items)) === 'yaml' ? 'yaml' : 'list'
  if (schema.properties) return 'object'
  const entry = schema.additionalProperties
  return isValues(entry) && shapeOf(entry) !== 'yaml' ? 'record' : 'yaml'
}

/** What a new item of a list or a record starts as. */
export function blankOf(schema: Schema): unknown {
  const blanks = { object: {}, record: {}, list: [], choice: schema.enum?.[0] ?? true, text: '', yaml: null }
  return blanks[shapeOf(schema)]
}

/** `undefined` takes the key out. */
export function withKey(values: Values, key: string, value: unknown): Values {
  return Object.fromEntries(Object.entries({ ...values, [key]: value }).filter(([, item]) => item !== undefined))
}
