import { z } from 'zod'

type Schema = z.core.JSONSchema.JSONSchema

export interface Key {
  path: string
  type: string
  default: string
  description?: string
}

const LONGEST_DEFAULT = 80

/** Every key of a row's `Config`, nested ones included, as a user writes them. */
export function keysOf(Config: z.ZodType): Key[] {
  return keysUnder(z.toJSONSchema(Config, { io: 'input', unrepresentable: 'any' }), '')
}

function keysUnder(schema: Schema, prefix: string): Key[] {
  const inner = innerOf(schema)
  if (inner && !schema.properties) return keysUnder(inner, `${prefix}${schema.items ? 'N' : 'NAME'}.`)
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    const key = property as Schema
    const path = prefix + name
    const fallback = defaultOf(key) || (schema.required?.includes(name) ? 'required' : '')
    return [{ path, type: typeOf(key), default: fallback, description: key.description }, ...keysUnder(key, `${path}.`)]
  })
}

/** What a list or a map holds. */
function innerOf(schema: Schema): Schema | undefined {
  return (schema.items ?? (schema.additionalProperties || undefined)) as Schema | undefined
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((choice) => `\`${choice}\``).join(', ')
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ')
  if (schema.type === 'object') return 'map'
  if (schema.type !== 'array') return [schema.type ?? 'any'].flat().join(' or ')
  const items = innerOf(schema)
  return items?.enum ? `list of ${typeOf(items)}` : 'list'
}

function defaultOf(schema: Schema): string {
  const text = JSON.stringify(schema.default) ?? ''
  if (['', '[]', '{}'].includes(text)) return ''
  return text.length > LONGEST_DEFAULT ? 'built in' : `\`${text}\``
}
