import { hash } from 'node:crypto'

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined }

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data)
}

/** `JSON.stringify` escapes a surrogate only where it is half a pair. Text that spells such an escape matches too. */
export function mayHoldHalfPair(json: string): boolean {
  return json.includes('\\ud')
}

/** Equal for equal values, whatever the order of their keys. */
export function digestOf(value: unknown): string {
  const sorted = (_key: string, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item
  return sha256(JSON.stringify(value, sorted))
}

/** Well short of what overflows the stack in a recursive schema or in `JSON.stringify`. */
export const MAX_NESTING = 64
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}')

/** Asked before JSON is parsed. */
export function isTooDeep(bytes: Buffer): boolean {
  let depth = 0
  let isInString = false
  for (let at = 0; at < bytes.length && depth <= MAX_NESTING; at++) {
    const byte = bytes[at]
    if (byte === QUOTE) isInString = !isInString
    else if (isInString) at += byte === BACKSLASH ? 1 : 0
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--
  }
  return depth > MAX_NESTING
}
