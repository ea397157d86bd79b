// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file is about.

/**
 * PostgreSQL's text cannot hold NUL. This escape keeps the order and the prefixes of keys, and leaves JSON as it is,
 * since JSON has no raw control characters.
 */
export function escaped(value: unknown): unknown {
  if (typeof value !== 'string') return value
  return value.toWellFormed().replace(/[\0\x01]/g, (character) => (character === '\0' ? '\x01\x01' : '\x01\x02'))
}

/** A row as the rest of Cinch wants it: its texts as they were given, and no nulls. */
export function restored<Row>(row: object): Row {
  const entries = Object.entries(row).map(([name, value]) => [
    name,
    typeof value === 'string' ? unescaped(value) : (value ?? undefined),
  ])
  return Object.fromEntries(entries)
}

export function unescaped(text: string): string {
  return text.replace(/\x01[\x01\x02]/g, (pair) => (pair === '\x01\x01' ? '\0' : '\x01'))
}

/** For a `jsonb` parameter, whose strings become text. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, (_, item) => escaped(item))
}
