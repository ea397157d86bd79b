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
