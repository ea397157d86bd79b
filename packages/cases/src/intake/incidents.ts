import { randomUUID } from 'node:crypto'
import { codeOf, type Kernel, type NewRecord } from '@cinch/core'
import { partyOf } from '../case/rights'
import type { Actor, Arrival, Case } from '../case/types'
import { attachment } from '../evidence/artifacts'
import type { Observed } from './observe'
import type { Place } from './repository'
import { digest } from './signals/fingerprint'
import type { Filed, Pending } from './types'

declare module '@cinch/core' {
  interface RecordKinds {
    /** The cases of one owner with one fingerprint, in order. */
    'case/incident': string
  }
}

const HOUR_MS = 3_600_000

export interface Filing extends Observed {
  place: Place
  actor: Actor
  /** The key of its delivery's record. */
  delivery: string
  reaches(folder: string): Promise<boolean>
}

/** Rivals that read the same records choose the same next key, and the store lets one of them have it. */
export function nextKey(prefix: string, last?: { key: string }): string {
  return prefix + String(Number(last?.key.slice(prefix.length) ?? 0) + 1).padStart(8, '0')
}

function isLive({ status, updated_at }: Case, hours: number): boolean {
  return status !== 'CLOSED' && status !== 'ESCALATED' && Date.parse(updated_at) > Date.now() - hours * HOUR_MS
}

/** Joins or opens a case in one commit. Resolves to nothing when a rival came first, and then nothing is stored. */
export async function file(kernel: Kernel, filing: Filing): Promise<Filed | undefined> {
  const { observation, signature, place, actor } = filing
  const cases = kernel.need('cases')
  const prefix = `${digest(partyOf(actor.id), signature)}/`
  const earlier = await kernel.need('store').records('case/incident').list({ prefix })
  for (const { data: id } of earlier) {
    const found = await cases.get(id)
    if (!isLive(found, 24)) continue
    if (found.repository_ref !== place.repository_ref && !(await filing.reaches(found.repository_ref))) continue
    const joined = await cases.join(id, arrivalOf(filing, id)).catch((error) => {
      if (codeOf(error) !== 'CONFLICT') throw error
    })
    return joined ? { case: joined, joined: true } : undefined
  }
  const id = `case-${randomUUID().replaceAll('-', '').slice(0, 12)}`
  const incident = { kind: 'case/incident', key: nextKey(prefix, earlier.at(-1)), data: id, session: id }
  const opening = { ...place, title: observation.title, incident_signature: signature }
  const opened = await cases.open(id, opening, arrivalOf(filing, id, [incident]), actor)
  return opened && { case: opened, joined: false }
}

function arrivalOf({ observation, original, delivery }: Filing, session: string, records: NewRecord[] = []): Arrival {
  const { observation_id, received_at } = observation
  const own = { kind: 'case/delivery', key: delivery, data: { observation_id, received_at }, session }
  return { observation, original: attachment('intake', original), records: [...records, own] }
}

export async function candidatesFor(
  kernel: Kernel,
  { observation, place, actor }: Filing,
): Promise<Pending['candidates']> {
  if (observation.extracted_signals.keywords.length === 0) return []
  const own = await kernel.need('cases').list({
    repository_ref: place.repository_ref,
    limit: 50,
    admits: async ({ owner }) => partyOf(owner) === partyOf(actor.id),
  })
  return own
    .filter((found) => isLive(found, 4))
    .slice(0, 5)
    .map(({ case_id }) => ({ case_id, confidence: 0.5 }))
}
