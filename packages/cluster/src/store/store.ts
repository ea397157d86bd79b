import { randomUUID } from 'node:crypto'
import type {
  Batch,
  CommitOutcome,
  Hit,
  Lease,
  RecordKinds,
  Records,
  Row,
  Search,
  SessionFilter,
  SessionSummary,
  Snapshot,
  Store,
} from '@cinch/core'
import { type SessionRecord, search, summaryOf } from '@cinch/core/store'
import { describe } from './checks'
import type { Postgres } from './connection'
import { Leases } from './leases'
import { listSessions } from './listing'
import { PostgresRecords } from './records'
import { SearchIndex } from './search-index'
import { Watchers } from './watchers'
import { Writer } from './writer'

export interface Timing {
  leaseMs: number
  timeoutMs: number
  holdMs: number
}

export class PostgresStore implements Store {
  readonly #host = randomUUID()
  readonly #watchers = new Watchers()
  readonly #writer: Writer
  readonly #leases: Leases

  private constructor(
    readonly db: Postgres,
    private readonly timing: Timing,
  ) {
    this.#writer = new Writer(db, this.#host)
    this.#leases = new Leases(db, this.#writer, timing.leaseMs)
  }

  static async open(db: Postgres, timing: Timing): Promise<PostgresStore> {
    const store = new PostgresStore(db, timing)
    const onCommit = (payload: string): void => {
      if (!payload.startsWith(store.#host)) store.#watchers.tell(payload.slice(store.#host.length))
    }
    await db.listen('cinch_sessions', onCommit, () => store.#watchers.tellAll())
    return store
  }

  /** Work under a lease waits out an outage, since a tool's result cannot be had again. A person is told at once. */
  async commit(batches: readonly Batch[]): Promise<CommitOutcome> {
    const { holdMs, timeoutMs } = this.timing
    const fences = batches.flatMap(({ fence }) => fence ?? [])
    const patience = { holdMs: fences.length > 0 ? holdMs : 0, doubtMs: timeoutMs }
    const outcome = await this.#writer.write<CommitOutcome>({ type: 'commit', batches }, patience).catch((error) => {
      // It may have been saved, and a host does not hear of its own commits.
      for (const { session } of batches) this.#watchers.tell(session)
      throw error
    })
    if (outcome !== 'committed') return outcome
    // This host may have been paused while the answer lay waiting. It must not go on to start a tool.
    for (const fence of fences) if (!(await this.#leases.confirm(fence, holdMs))) return 'fenced'
    return outcome
  }

  read(session: string, after: number, limit: number): Promise<Row[]> {
    const sql = `SELECT seq, type, version, time, key, data, hash FROM cinch.events
                 WHERE session = $1 AND seq > $2 ORDER BY seq LIMIT $3`
    return this.db.query(sql, [session, after, limit])
  }

  readRewinds(session: string): Promise<Pick<Row, 'seq' | 'data'>[]> {
    const sql = `SELECT seq, data FROM cinch.events WHERE session = $1 AND type = 'session/rewound' ORDER BY seq`
    return this.db.query(sql, [session])
  }

  async findKey(session: string, key: string): Promise<number | undefined> {
    return (await this.#get<Row>('SELECT seq FROM cinch.events WHERE session = $1 AND key = $2', session, key))?.seq
  }

  watch(session: string | undefined, listener: () => void): () => void {
    return this.#watchers.add(session, listener)
  }

  async find(session: string): Promise<SessionSummary | undefined> {
    const record = await this.#get<SessionRecord>('SELECT * FROM cinch.sessions WHERE id = $1', session)
    return record && summaryOf(record)
  }

  list(filter: SessionFilter): Promise<SessionSummary[]> {
    return listSessions(this.db, filter)
  }

  async folders(): Promise<string[]> {
    const sql = 'SELECT cwd FROM cinch.sessions WHERE parent IS NULL GROUP BY cwd ORDER BY max(updated_at) DESC'
    return (await this.db.query<{ cwd: string }>(sql)).map(({ cwd }) => cwd)
  }

  async remove(session: string): Promise<void> {
    await this.#writer.write({ type: 'remove', family: [{ id: session }] })
  }

  removeUnchanged(family: readonly SessionSummary[]): Promise<boolean> {
    return this.#writer.write({ type: 'remove', family: family.map(({ id, head }) => ({ id, hash: head.hash })) })
  }

  search(request: Search): Promise<Hit[]> {
    return search(this, new SearchIndex(this.db, this), request)
  }

  async acquire(session: string, name = ''): Promise<Lease | undefined> {
    const lease = await this.#leases.acquire(session, name)
    return lease && { ...lease, outlast: (read) => this.#writer.outlast(read, this.timing.holdMs) }
  }

  isLeased(session: string, name = ''): Promise<boolean> {
    return this.#leases.isLeased(session, name)
  }

  records<Kind extends keyof RecordKinds>(kind: Kind): Records<RecordKinds[Kind]> {
    return new PostgresRecords(this.db, kind)
  }

  async readBlob(session: string, hash: string): Promise<Buffer | undefined> {
    const sql = 'SELECT data FROM cinch.blobs WHERE session = $1 AND hash = $2'
    return (await this.#get<{ data: Buffer }>(sql, session, hash))?.data
  }

  readSnapshot(session: string, name: string): Promise<Snapshot | undefined> {
    return this.#get('SELECT version, seq, state FROM cinch.snapshots WHERE session = $1 AND name = $2', session, name)
  }

  async saveSnapshot(session: string, name: string, { version, seq, state }: Snapshot): Promise<void> {
    const sql = `INSERT INTO cinch.snapshots VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (session, name) DO UPDATE SET version = $3, seq = $4, state = $5`
    await this.db.query(sql, [session, name, version, seq, state])
  }

  describe(): Promise<string[]> {
    return describe(this.db)
  }

  /** A host that stops does not wait for the database to come back. */
  stopWaiting(): void {
    this.#writer.stopWaiting()
  }

  async close(): Promise<void> {
    this.stopWaiting()
    // A lease that this flush grants is among those to release.
    await this.#writer.flush()
    await this.#leases.close()
    await this.#writer.flush()
    await this.db.close()
  }

  async #get<Result>(sql: string, ...values: unknown[]): Promise<Result | undefined> {
    return (await this.db.query<Result>(sql, values))[0]
  }
}
