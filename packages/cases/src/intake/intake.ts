import { randomUUID } from 'node:crypto'
import {
  CinchError,
  type Context,
  count,
  type Kernel,
  messageOf,
  type Records,
  type StoredRecord,
  z,
} from '@cinch/core'
import type { Actor } from '../case/types'
import { candidatesFor, type Filing, file, nextKey } from './incidents'
import { observe } from './observe'
import { MAX_REPORT_LENGTH } from './report'
import { placeOf, repositoryAt } from './repository'
import { digest, isComplete } from './signals/fingerprint'
import type { Filed, Intake, Observation, Outcome, Pending, Submission } from './types'

type Delivery = Pick<Observation, 'observation_id' | 'received_at'> & { dropped_at?: number }

declare module '@cinch/core' {
  interface RecordKinds {
    'case/delivery': Delivery
    /** Under its delivery's key. A delivery record of that key ends it, so it is promoted or dropped only once. */
    'case/pending': Pending
    /** A pending observation's whole text, apart so that a listing stays small. */
    'case/original': string
  }
}

export const name = 'case-intake'
export const inject = ['store', 'cases']

export const Config = z.strictObject({
  pendingHours: z.number().min(0).max(8760).default(4).describe('Until an incomplete observation opens its own case'),
  maxPending: z.int().positive().default(200).describe('For each token or account'),
})

const REPEAT_MS = 5 * 60_000
/** A delivery goes with its case. A dropped one has none, and stays for longer than any sender repeats. */
const DROPPED_MS = 30 * 24 * 3_600_000
const MAX_TRIES = 20

export function apply(ctx: Context, config: z.infer<typeof Config>): void {
  ctx.provide('intake', new Reception(ctx.kernel, config))
}

class Reception implements Intake {
  private readonly deliveries: Records<Delivery>
  private readonly waiting: Records<Pending>
  private readonly originals: Records<string>

  constructor(
    private readonly kernel: Kernel,
    private readonly config: z.infer<typeof Config>,
  ) {
    const store = kernel.need('store')
    this.deliveries = store.records('case/delivery')
    this.waiting = store.records('case/pending')
    this.originals = store.records('case/original')
  }

  async submit(input: Submission, actor: Actor): Promise<Outcome> {
    if ((input.raw_content?.length ?? 0) > MAX_REPORT_LENGTH) {
      const limit = count(MAX_REPORT_LENGTH, 'character')
      throw new CinchError('TOO_LARGE', `A report holds at most ${limit}. Send the part with the failure.`)
    }
    const { reaches = async () => actor.id === 'local' } = input
    const place = await placeOf(input.repository_ref, reaches)
    const observed = observe(input, await repositoryAt(place), this.kernel.host.secrets)
    const { source_type, source_uri, extracted_signals } = observed.observation
    const opens = input.open || input.fingerprint !== undefined || isComplete(extracted_signals)
    const nonce = input.delivery ?? (input.client_nonce?.trim().slice(0, 64) || randomUUID())
    const prefix = `${digest(actor.id, source_type, source_uri, nonce)}/`
    return untilStored<Outcome>(async () => {
      const last = await this.lastDelivery(prefix)
      if (last && (input.delivery || Date.parse(last.data.received_at) > Date.now() - REPEAT_MS))
        return { duplicate: true, observation_id: last.data.observation_id }
      const filing = { ...observed, place, actor, reaches, delivery: nextKey(prefix, last) }
      return opens ? file(this.kernel, filing) : this.hold(filing)
    })
  }

  async pending(): Promise<Pending[]> {
    const all = (await this.unsettled()).map(({ data }) => data)
    return all.sort((a, b) => a.observation.received_at.localeCompare(b.observation.received_at))
  }

  promote(id: string, vouch?: (pending: Pending) => Promise<Actor>): Promise<Filed> {
    return untilStored(async () => {
      const record = await this.find(id)
      const filed = await this.fileHeld(record, vouch).catch(async (error) => {
        await this.waiting.replace(record, { ...record.data, problem: messageOf(error) })
        throw error
      })
      if (filed) await this.forget(record)
      return filed
    })
  }

  async drop(id: string): Promise<void> {
    await untilStored(async () => {
      const record = await this.find(id)
      const { observation_id, received_at } = record.data.observation
      return (
        (await this.deliveries.add(record.key, { observation_id, received_at, dropped_at: Date.now() })) || undefined
      )
    })
    await this.unsettled()
    for (const { key, data } of await this.deliveries.list())
      if (data.dropped_at && data.dropped_at < Date.now() - DROPPED_MS) await this.deliveries.remove(key)
  }

  /** The pending ones are read first, since a promotion moves a key from there to the deliveries. */
  private async lastDelivery(prefix: string): Promise<{ key: string; data: Delivery } | undefined> {
    const held = (await this.waiting.list({ prefix })).map(({ key, data }) => ({ key, data: data.observation }))
    return [...held, ...(await this.deliveries.list({ prefix }))].sort((a, b) => a.key.localeCompare(b.key)).at(-1)
  }

  private async hold(filing: Filing): Promise<Outcome | undefined> {
    const { observation, actor } = filing
    const { observation_id } = observation
    const { maxPending, pendingHours } = this.config
    if ((await this.waiting.list()).filter(({ data }) => data.owner === actor.id).length >= maxPending) {
      throw new CinchError('QUEUE_FULL', `You have ${count(maxPending, 'pending observation')}. Open or drop some.`)
    }
    await this.originals.add(observation_id, filing.original)
    const isAdded = await this.waiting.add(filing.delivery, {
      observation_id,
      repository_ref: filing.place.repository_ref,
      owner: actor.id,
      ceiling: actor.ceiling,
      incident_signature: filing.signature,
      observation,
      candidates: await candidatesFor(this.kernel, filing),
      deadline: new Date(Date.now() + pendingHours * 3_600_000).toISOString(),
    })
    if (isAdded) return { pending: true, observation_id }
    await this.originals.remove(observation_id)
    return undefined
  }

  private async fileHeld(
    { key, data: held }: StoredRecord<Pending>,
    vouch?: (pending: Pending) => Promise<Actor>,
  ): Promise<Filed | undefined> {
    const actor = (await vouch?.(held)) ?? { id: held.owner, ceiling: held.ceiling }
    const original = await this.originals.get(held.observation_id)
    if (!original) return undefined
    const reaches = async (): Promise<boolean> => false
    return file(this.kernel, {
      observation: held.observation,
      original: original.data,
      signature: held.incident_signature,
      place: await placeOf(held.repository_ref, reaches),
      actor,
      delivery: key,
      reaches,
    })
  }

  private async find(id: string): Promise<StoredRecord<Pending>> {
    const record = (await this.unsettled()).find(({ data }) => data.observation_id === id)
    if (record) return record
    throw new CinchError('NOT_FOUND', `No observation "${id}" is pending. It may have become a case.`)
  }

  /** It also clears away those that were settled just before a crash. */
  private async unsettled(): Promise<StoredRecord<Pending>[]> {
    const left: StoredRecord<Pending>[] = []
    for (const record of await this.waiting.list()) {
      if (await this.deliveries.get(record.key)) await this.forget(record)
      else left.push(record)
    }
    return left
  }

  private async forget({ key, data }: StoredRecord<Pending>): Promise<void> {
    await this.originals.remove(data.observation_id)
    await this.waiting.remove(key)
  }
}

/** An attempt resolves to nothing when a rival changed what it had read. */
async function untilStored<Result>(attempt: () => Promise<Result | undefined>): Promise<Result> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const result = await attempt()
    if (result) return result
  }
  throw new CinchError('STORE_FAILED', 'Other reports kept coming first, and this one was not stored. Send it again.')
}
