import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Lease } from '@cinch/core'
import type { Postgres } from './connection'
import type { Writer } from './writer'

const RENEWALS_PER_TERM = 4

/** A row that is locked is being taken or given up. Waiting for it could deadlock. */
const RENEW = `
  WITH renewed AS (
    UPDATE cinch.leases SET renewed_at = clock_timestamp()
    WHERE fence IN (SELECT fence FROM cinch.leases WHERE fence = ANY ($1) FOR UPDATE SKIP LOCKED) RETURNING fence
  ) SELECT fence, fence IN (TABLE renewed) AS renewed FROM cinch.leases WHERE fence = ANY ($1)`

interface Held {
  session: string
  /** When this host last asked for a term that it got, which is no later than that term began. */
  askedAt: number
  loss: AbortController
}

/** Leases on the database's clock. One that ran out is still its holder's until another host takes it. */
export class Leases {
  readonly #held = new Map<number, Held>()
  readonly #renewal: NodeJS.Timeout
  #isRenewing = false

  constructor(
    private readonly db: Postgres,
    private readonly writer: Writer,
    private readonly ms: number,
  ) {
    this.#renewal = setInterval(() => this.#renewAll(), ms / RENEWALS_PER_TERM).unref()
  }

  async acquire(session: string, name: string): Promise<Lease | undefined> {
    const held = { session, askedAt: Date.now(), loss: new AbortController() }
    // The id lets a second try have what the first took, if that one's answer was lost.
    const holder = `${hostname()} ${process.pid} ${randomUUID()}`
    const change = { type: 'acquire', session, name, holder, ms: this.ms } as const
    const fence = await this.writer.write<number | undefined>(change, { doubtMs: this.ms / RENEWALS_PER_TERM })
    if (fence === undefined) return undefined
    this.#held.set(fence, held)
    const isHeld = (): boolean => this.#held.has(fence) && Date.now() - held.askedAt < this.ms
    return { fence, lost: held.loss.signal, isHeld, release: () => this.#release(fence) }
  }

  /** Whether the lease has half its term to run. After a pause or an outage, it has to be renewed to tell. */
  async confirm(fence: number, holdMs: number): Promise<boolean> {
    const held = this.#held.get(fence)
    if (!held || Date.now() - held.askedAt < this.ms / 2) return held !== undefined
    const askedAt = Date.now()
    const isKept = await this.writer.write<boolean>({ type: 'renew', session: held.session, fence }, { holdMs })
    if (isKept) held.askedAt = Math.max(held.askedAt, askedAt)
    else this.#lose(fence)
    return isKept
  }

  async isLeased(session: string, name: string): Promise<boolean> {
    const sql = 'SELECT FROM cinch.leases lease WHERE session = $1 AND name = $2 AND cinch.is_alive(lease)'
    return (await this.db.query(sql, [session, name])).length > 0
  }

  async close(): Promise<void> {
    clearInterval(this.#renewal)
    await Promise.all([...this.#held.keys()].map((fence) => this.#release(fence)))
  }

  async #release(fence: number): Promise<void> {
    const held = this.#held.get(fence)
    this.#held.delete(fence)
    // If this fails, the lease runs out by itself.
    if (held) await this.writer.write({ type: 'release', session: held.session, fence }).catch(() => {})
  }

  async #renewAll(): Promise<void> {
    const leases = [...this.#held]
    if (leases.length === 0 || this.#isRenewing) return
    this.#isRenewing = true
    const askedAt = Date.now()
    const rows = await this.db
      .query<{ fence: number; renewed: boolean }>(RENEW, [[...this.#held.keys()]], this.db.reserved)
      .catch(() => undefined)
    this.#isRenewing = false
    if (!rows) return
    const kept = new Map(rows.map(({ fence, renewed }) => [fence, renewed]))
    for (const [fence, held] of leases) {
      if (kept.get(fence)) held.askedAt = Math.max(held.askedAt, askedAt)
      if (!kept.has(fence)) this.#lose(fence)
    }
  }

  #lose(fence: number): void {
    this.#held.get(fence)?.loss.abort()
    this.#held.delete(fence)
  }
}
