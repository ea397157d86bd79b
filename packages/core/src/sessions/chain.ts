import { SettingsError } from '../errors'
import type { Secrets } from '../host/secrets'
import { isRecord, mayHoldHalfPair, sha256 } from '../json'
import type { Head, Row } from '../store/types'
import type { Draft, SessionEvent } from './events'

export const EMPTY_HEAD: Head = { seq: 0, hash: '' }

/** The version of every event's `data` so far. */
const VERSION = 1

export function hashOf(session: string, previous: string, row: Omit<Row, 'hash'>): string {
  const header = JSON.stringify([previous, session, row.seq, row.type, row.version, row.time, row.key ?? null])
  return sha256(`${header}\n${row.data}`)
}

export function chain(session: string, head: Head, drafts: readonly Draft[], secrets: Secrets): Row[] {
  const time = Date.now()
  let { seq, hash } = head
  return drafts.map(({ type, key, data }) => {
    const row = { seq: ++seq, type, version: VERSION, time, key, data: cleanJson(data, secrets), hash: '' }
    row.hash = hashOf(session, hash, row)
    hash = row.hash
    return row
  })
}

/** Every string passes through here on its way to the log, so no key and no half of a surrogate pair gets in. */
function cleanJson(data: unknown, secrets: Secrets): string {
  const json = JSON.stringify(data)
  // A replacer costs several times as much, and there is seldom anything for it to do.
  if (!mayHoldHalfPair(json) && !secrets.foundInJson(json)) return json
  return JSON.stringify(data, (_key, value) =>
    typeof value === 'string' ? secrets.redact(value.toWellFormed()) : value,
  )
}

/** An event of a type that no mounted plugin knows is kept, and every fold skips it. */
export function eventOf(session: string, { seq, type, version, time, key, data, hash }: Row): SessionEvent {
  try {
    return { session, seq, type, version, time, key, data: JSON.parse(data), hash } as SessionEvent
  } catch {
    const message = `Session ${session} is damaged: its chain breaks at event ${seq}, which is not valid JSON. Restore it from a backup or an export.`
    throw new SettingsError('BROKEN_CHAIN', message)
  }
}

/** The hashes of the blobs that an event's `data` lists under `images`. */
export function imagesOf(data: unknown): string[] {
  const images: unknown[] = isRecord(data) && Array.isArray(data.images) ? data.images : []
  return images.flatMap((image) => (isRecord(image) && typeof image.blob === 'string' ? image.blob : []))
}
