import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import { type Batch, CinchError, codeOf, messageOf } from '@cinch/core'
import { isRefusal } from './address'
import type { Postgres } from './connection'
import { asJson } from './text'

const RETRY_MS = 250
/** Each session in a statement takes a slot in the server's table of locks. */
const MAX_CHANGES = 64

type Change =
  | { type: 'commit'; batches: readonly Batch[] }
  | { type: 'acquire'; session: string; name: string; holder: string; ms: number }
  | { type: 'renew' | 'release'; session: string; fence: number }
  | { type: 'remove'; family: { id: string; hash?: string }[] }

interface Queued {
  change: Change & { isRetry?: true }
  resolve(result: unknown): void
  reject(error: unknown): void
}

/**
 * A host's changes, one statement at a time: those that come meanwhile share the next. Transactions that notify
 * reach the disk one after another across the whole server, so sharing them is what lets the fleet scale.
 */
export class Writer {
  readonly #queue: Queued[] = []
  #draining?: Promise<void>
  #isPatient = true

  constructor(
    private readonly db: Postgres,
    private readonly host: string,
  ) {}

  /**
   * While the database is away, it tries again for `holdMs`. A change whose answer was lost may have been made, so
   * that one is followed up for `doubtMs` at least, and the database then recognises its own rows.
   */
  async write<Result>(change: Change, { holdMs = 0, doubtMs = 0 } = {}): Promise<Result> {
    const start = Date.now()
    for (let isRetry: true | undefined; ; await sleep(RETRY_MS)) {
      try {
        return (await this.#enqueue({ ...change, isRetry })) as Result
      } catch (error) {
        const { cause } = error as Error
        if (isRefusal(cause)) throw error
        if (mayHaveArrived(cause)) isRetry = true
        if (this.#waits(start, Math.max(holdMs, isRetry ? doubtMs : 0))) continue
        if (!isRetry) throw error
        throw new CinchError('STORE_FAILED', `${messageOf(error)} The last change may have been saved.`, { cause })
      }
    }
  }

  async outlast<Result>(read: () => Promise<Result>, holdMs: number): Promise<Result> {
    for (const start = Date.now(); ; await sleep(RETRY_MS)) {
      try {
        return await read()
      } catch (error) {
        const isAway = codeOf(error) === 'STORE_FAILED' && !isRefusal((error as Error).cause)
        if (!isAway || !this.#waits(start, holdMs)) throw error
      }
    }
  }

  #waits(start: number, ms: number): boolean {
    return this.#isPatient && Date.now() - start < ms
  }

  stopWaiting(): void {
    this.#isPatient = false
  }

  async flush(): Promise<void> {
    await this.#draining
  }

  #enqueue(change: Queued['change']): Promise<unknown> {
    this.#draining ??= this.#drain()
    return new Promise((resolve, reject) => this.#queue.push({ change, resolve, reject }))
  }

  async #drain(): Promise<void> {
    for (await breathe(); this.#queue.length > 0; await breathe()) await this.#send(this.#queue.splice(0, MAX_CHANGES))
    this.#draining = undefined
  }

  async #send(group: Queued[]): Promise<void> {
    try {
      const bytes: Uint8Array[] = []
      const changes = group.map(({ change }) => change)
      const values = [
        asJson(changes.flatMap(locksOf)),
        asJson(changes.map((one) => sent(one, bytes))),
        bytes,
        this.host,
      ]
      const sql = 'SELECT cinch.write($1, $2, $3, $4) AS result'
      const rows = await this.db.query<{ result: unknown }>(sql, values, this.db.reserved)
      for (const [index, { resolve }] of group.entries()) resolve(rows[index]?.result)
    } catch (error) {
      const { cause } = error as Error
      // Those that wait would each sit out the same timeout.
      if (!isRefusal(cause)) for (const { reject } of [...group, ...this.#queue.splice(0)]) reject(error)
      // One session's bad change must not fail the others'.
      else if (group.length > 1) for (const one of group) await this.#send([one])
      else group[0]?.reject(error)
    }
  }
}

/** Anything but a failure to connect. */
function mayHaveArrived(error: unknown): boolean {
  return !['ECONNREFUSED', 'ENOTFOUND', 'ENOENT', '57P03', '53300'].includes(codeOf(error) ?? '')
}

function locksOf(change: Change): string[] {
  // A large family would fill the table of locks, and a prompt for any member is written to the root too.
  if (change.type === 'remove') return change.family.slice(0, 1).map(({ id }) => id)
  if (change.type !== 'commit') return [change.session]
  return change.batches.flatMap(({ session, records = [] }) => [session, ...records.map(({ key }) => key)])
}

/** Blobs travel beside the JSON, in `bytes`. */
function sent(change: Change, bytes: Uint8Array[]): object {
  if (change.type !== 'commit') return change
  const batches = change.batches.map(({ session, after, rows, fence, listing, blobs = [], records = [] }) => ({
    session,
    after: after.hash,
    rows,
    fence,
    listing,
    blobs: [...blobs].map(([hash, data]) => ({ hash, place: bytes.push(data) })),
    records: records.map((record) => ({ ...record, data: JSON.stringify(record.data) })),
  }))
  return { ...change, batches }
}
