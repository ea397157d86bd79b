import { resolve } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import type { Context } from 'cordis'
import { z } from 'zod'
import { Database } from './database'
import { Leases } from './leases'
import { addRecord, hasRecord, SqliteRecords } from './records'
import { SearchIndex } from './search-index'
import { type SessionRecord, summaryOf } from './summary'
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
} from './types'

export const Config = z.strictObject({
  file: z.string().default('sessions.db').describe('The database, relative to CINCH_HOME'),
})

export async function apply(ctx: Context, config: z.infer<typeof Config>): Promise<void> {
  const file = resolve(ctx.host.home, config.file)
  const open = async (): Promise<SqliteStore> => new SqliteStore(await Database.open(file))
  // Running turns hold it, so it stays open through a reload of this row.
  ctx.provide('store', await ctx.kernel.lifetimes.keep(`store ${file}`, open, (store) => store.close()))
}

const POLL_MS = 50
const SCRUB_MS = 1000
const IS_CONVERSATION = `(title != '' OR EXISTS (SELECT 1 FROM events WHERE session = id AND type = 'input/queued'))
  AND kind IS NULL AND (SELECT data ->> 'driver' FROM events WHERE session = id AND seq = 1) IS NOT 'direct'`

class SqliteStore implements Store {
  readonly #leases: Leases
  readonly #watchers = new Set<{ listener: () => void }>()
  readonly file: string
  #poll?: NodeJS.Timeout
  #scrubbedAt = 0
  #nextScrub?: NodeJS.Timeout

  constructor(private readonly db: Database) {
    this.#leases = new Leases(db)
    this.file = db.connection.name
  }

  async commit(batches: readonly Batch[], { sync = false } = {}): Promise<CommitOutcome> {
    const work = (): CommitOutcome => {
      const objection = batches.map((batch) => this.#objection(batch)).find(Boolean)
      if (objection) return objection
      for (const batch of batches) this.#append(batch)
      return 'committed'
    }
    return this.db.writeSoon(work, { sync })
  }

  #objection({ session, after, rows, fence, records }: Batch): CommitOutcome | undefined {
    if (fence !== undefined && !this.#leases.isCurrent(session, fence)) return 'fenced'
    if (rows.some(({ key }) => key !== undefined && this.#seqOf(session, key))) return 'duplicate'
    if (records?.some((record) => hasRecord(this.db, record))) return 'duplicate'
    const head = this.db.get<{ hash: string }>('SELECT hash FROM sessions WHERE id = ?', session)
    return (head?.hash ?? '') === after.hash ? undefined : 'conflict'
  }

  #append({ session, after, rows, listing = {}, blobs = new Map(), records = [] }: Batch): void {
    const last = rows.at(-1)
    if (!last) return
    if (after.seq === 0) {
      const sql = `INSERT INTO sessions VALUES (?, ?, ?, '', ?, 0, 0, '', ?, 'idle', ?)`
      this.db.run(sql, session, listing.cwd, listing.parent, last.time, listing.owner, listing.kind)
    }
    const moveHead = 'UPDATE sessions SET title = coalesce(?, title), updated_at = ?, seq = ?, hash = ? WHERE id = ?'
    this.db.run(moveHead, listing.title, last.time, last.seq, last.hash, session)
    if (listing.state) this.db.run('UPDATE sessions SET state = ? WHERE id = ?', listing.state, session)
    for (const { seq, type, version, time, key, data, hash } of rows) {
      this.db.run(
        'INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
        session,
        seq,
        type,
        version,
        time,
        key,
        data,
        hash,
      )
    }
    for (const [hash, data] of blobs) this.db.run('INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)', session, hash, data)
    for (const record of records) addRecord(this.db, record)
  }

  async read(session: string, after: number, limit: number): Promise<Row[]> {
    const sql = `SELECT seq, type, version, time, key, data, hash FROM events
                 WHERE session = ? AND seq > ? ORDER BY seq LIMIT ?`
    return this.db.all<Row>(sql, session, after, limit).map((row) => ({ ...row, key: row.key ?? undefined }))
  }

  async readRewinds(session: string): Promise<Pick<Row, 'seq' | 'data'>[]> {
    return this.db.all(
      `SELECT seq, data FROM events WHERE session = ? AND type = 'session/rewound' ORDER BY seq`,
      session,
    )
  }

  async findKey(session: string, key: string): Promise<number | undefined> {
    return this.#seqOf(session, key)
  }

  #seqOf(session: string, key: string): number | undefined {
    return this.db.get<{ seq: number }>('SELECT seq FROM events WHERE session = ? AND key = ?', session, key)?.seq
  }

  /** SQLite tells only that some other connection wrote, so every watcher is called. */
  watch(_session: string | undefined, listener: () => void): () => void {
    const watcher = { listener }
    this.#watchers.add(watcher)
    this.#poll ??= this.#startPolling()
    return () => {
      this.#watchers.delete(watcher)
      if (this.#watchers.size > 0) return
      clearInterval(this.#poll)
      this.#poll = undefined
    }
  }

  #startPolling(): NodeJS.Timeout {
    let seen: number | undefined
    return setInterval(() => {
      const version = this.db.get<{ data_version: number }>('PRAGMA data_version')?.data_version
      if (version !== seen) for (const { listener } of this.#watchers) listener()
      seen = version
    }, POLL_MS)
  }

  async find(session: string): Promise<SessionSummary | undefined> {
    const record = this.db.get<SessionRecord>('SELECT * FROM sessions WHERE id = ?', session)
    return record && summaryOf(record)
  }

  async list({
    cwd,
    owner,
    parent,
    kind,
    state,
    title,
    onlyConversations,
    after,
    limit,
  }: SessionFilter): Promise<SessionSummary[]> {
    const equal = Object.entries({ cwd, owner, parent, kind, state }).flatMap(([name, value]) =>
      value === undefined ? [] : `${name} ${value === null ? 'IS NULL' : `= @${name}`}`,
    )
    const where = [
      ...equal,
      title ? 'instr(lower(title), lower(@title))' : 'true',
      onlyConversations ? IS_CONVERSATION : 'true',
      after ? '(updated_at, id) < (@updatedAt, @id)' : 'true',
    ].join(' AND ')
    const sql = `SELECT * FROM sessions WHERE ${where} ORDER BY updated_at DESC, id DESC LIMIT @limit`
    return this.db.all<SessionRecord>(sql, { ...after, cwd, owner, parent, kind, state, title, limit }).map(summaryOf)
  }

  async folders(): Promise<string[]> {
    const sql = 'SELECT cwd FROM sessions WHERE parent IS NULL GROUP BY cwd ORDER BY max(updated_at) DESC'
    return this.db.all<{ cwd: string }>(sql).map(({ cwd }) => cwd)
  }

  async remove(session: string): Promise<void> {
    this.db.write(() => this.#delete(session))
    this.#scrubSoon()
  }

  async removeUnchanged(family: readonly SessionSummary[]): Promise<boolean> {
    const isRemoved = await this.db.writeSoon(() => {
      const sql = 'SELECT 1 FROM sessions WHERE id = ? AND hash = ?'
      if (!family.every(({ id, head }) => this.db.get(sql, id, head.hash))) return false
      for (const { id } of family) this.#delete(id)
      return true
    })
    if (isRemoved) this.#scrubSoon()
    return isRemoved
  }

  #delete(session: string): void {
    new SearchIndex(this.db).forget(session)
    this.db.run('DELETE FROM sessions WHERE id = ?', session)
  }

  /** People delete a session for what it says, so its bytes leave the file and the journal too. */
  #scrubSoon(): void {
    // Emptying the journal costs far more than a removal, so those that follow each other closely share it.
    if (Date.now() - this.#scrubbedAt > SCRUB_MS) this.#scrub()
    else this.#nextScrub ??= setTimeout(() => this.#scrub(), SCRUB_MS)
  }

  #scrub(): void {
    clearTimeout(this.#nextScrub)
    this.#nextScrub = undefined
    try {
      this.db.connection.pragma('wal_checkpoint(TRUNCATE)')
    } catch {
      // The session is gone all the same, and the next commit reports what is wrong with the disk.
    }
    this.#scrubbedAt = Date.now()
  }

  async search(request: Search): Promise<Hit[]> {
    return (await import('./search')).search(this, new SearchIndex(this.db), request)
  }

  async acquire(session: string, name = ''): Promise<Lease | undefined> {
    return this.#leases.acquire(session, name)
  }

  async isLeased(session: string, name = ''): Promise<boolean> {
    return this.#leases.isHeld(session, name)
  }

  records<Kind extends keyof RecordKinds>(kind: Kind): Records<RecordKinds[Kind]> {
    return new SqliteRecords(this.db, kind)
  }

  async readBlob(session: string, hash: string): Promise<Buffer | undefined> {
    return this.db.get<{ data: Buffer }>('SELECT data FROM blobs WHERE session = ? AND hash = ?', session, hash)?.data
  }

  async readSnapshot(session: string, name: string): Promise<Snapshot | undefined> {
    return this.db.get('SELECT version, seq, state FROM snapshots WHERE session = ? AND name = ?', session, name)
  }

  async saveSnapshot(session: string, name: string, { version, seq, state }: Snapshot): Promise<void> {
    this.db.write(() =>
      this.db.run('REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)', session, name, version, seq, state),
    )
  }

  async close(): Promise<void> {
    clearInterval(this.#poll)
    this.db.flush()
    // A lease that this flush has granted is among those to release.
    await breathe()
    this.#leases.releaseAll()
    this.db.flush()
    if (this.#nextScrub) this.#scrub()
    this.db.connection.close()
  }
}
