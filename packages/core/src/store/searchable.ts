import type { Draft } from '../sessions/events'
import type { Hit, Row } from './types'

export interface Searchable extends Pick<Hit, 'kind' | 'call' | 'tool'> {
  text: string
}

/** What a search can find of a row. */
export function searchableOf(row: Pick<Row, 'type' | 'data'>): Searchable | undefined {
  const { type, data } = { type: row.type, data: JSON.parse(row.data) } as Draft
  switch (type) {
    case 'input/queued':
      return { kind: 'prompt', text: data.text }
    case 'model/reply':
      return { kind: 'reply', text: data.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n') }
    case 'tool/call':
      return { kind: 'call', call: data.id, tool: data.name, text: valuesOf(data.args).join('\n') }
    case 'tool/result':
      return { kind: 'result', call: data.id, text: data.text }
    default:
      return undefined
  }
}

/** Not JSON, where the n of an escaped new line would join the next word. */
export function valuesOf(value: unknown): string[] {
  return typeof value === 'object' && value ? Object.values(value).flatMap(valuesOf) : [String(value)]
}
