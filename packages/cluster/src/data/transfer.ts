import { CinchError } from '@cinch/core'
import {
  EVENT,
  PAGE_SIZE,
  pages,
  RECORD,
  type RecordRow,
  read,
  readBlob,
  SESSION,
  type SessionRow,
  verify,
} from './rows'
import type { Tables } from './tables'

export interface Report {
  /** What the source holds, all of which the target now has. */
  sessions: number
  events: number
  blobs: number
  records: number
  /** Rows that the target did not have. */
  added: number
  /** Records of which the target has another value, which stays. By kind. */
  kept: Record<string, number>
  /** Sessions that were already damaged in the source. They are copied as they are. */
  damaged: { session: string; problem: string }[]
}

/** Copies all that is not derived, a page at a time, and reads it back. Both sides are inside a transaction. */
export class Transfer {
  readonly #report: Report = { sessions: 0, events: 0, blobs: 0, records: 0, added: 0, kept: {}, damaged: [] }
  #mayAdd = false

  constructor(
    private readonly source: Tables,
    private readonly target: Tables,
  ) {}

  async run({ merge = false } = {}): Promise<Report> {
    const isEmpty =
      (await this.target.query('SELECT 1 FROM sessions UNION ALL SELECT 1 FROM records LIMIT 1')).length === 0
    this.#mayAdd = merge || isEmpty
    for await (const page of pages<SessionRow>(this.source, `${SESSION} FROM sessions`, { id: '' })) {
      for (const session of page) await this.#session(session)
    }
    for await (const page of pages<RecordRow>(this.source, `${RECORD} FROM records`, { kind: '', key: '' })) {
      for (const record of page) await this.#record(record)
    }
    return this.#report
  }

  async #session(session: SessionRow): Promise<void> {
    const { id, title, state, updated_at, seq, hash } = session
    const [there] = await this.target.query<SessionRow>('SELECT seq, hash FROM sessions WHERE id = ?', id)
    if (there) await this.#refuseIfDiverged(session, there)
    else await this.#insert('sessions', SESSION, [session])
    if (!there || there.seq < seq) await this.#events(id, there?.seq ?? 0)
    if (there && there.seq < seq) {
      const sql = 'UPDATE sessions SET title = ?, state = ?, updated_at = ?, seq = ?, hash = ? WHERE id = ?'
      await this.target.query(sql, title, state, updated_at, seq, hash, id)
    }
    await this.#blobs(id)
    await this.#verify(id)
    this.#report.sessions++
    this.#report.events += seq
  }

  /** Each hash covers all before it, so one comparison says whether the shorter log is the start of the longer. */
  async #refuseIfDiverged(here: SessionRow, there: SessionRow): Promise<void> {
    if (here.hash === there.hash) return
    const [longer, shorter] = here.seq > there.seq ? [this.source, there] : [this.target, here]
    const sql = 'SELECT 1 FROM events WHERE session = ? AND seq = ? AND hash = ?'
    if ((await longer.query(sql, here.id, shorter.seq, shorter.hash)).length > 0) return
    const advice = 'Export one with `cinch sessions export`, delete it with `cinch sessions rm`, and try again.'
    throw new CinchError(
      'CONFLICT',
      `Session ${here.id} has another history in ${this.target.name}. Nothing was changed. ${advice}`,
    )
  }

  async #events(id: string, after: number): Promise<void> {
    for (let seq = after; ; ) {
      const rows = await read(this.source, id, seq, PAGE_SIZE)
      if (rows.length > 0) await this.#insert('events', EVENT, rows)
      if (rows.length < PAGE_SIZE) return
      seq = rows.at(-1)?.seq ?? seq
    }
  }

  async #blobs(session: string): Promise<void> {
    for (const { hash } of await this.source.query<{ hash: string }>(
      'SELECT hash FROM blobs WHERE session = ?',
      session,
    )) {
      const data = await readBlob(this.source, session, hash)
      const stored = () => readBlob(this.target, session, hash)
      if (!(await stored())) await this.#insert('blobs', 'session, hash, data', [{ session, hash, data }])
      if (!data || !(await stored())?.equals(data)) throw this.#unsound(`a file of session ${session} differs.`)
      this.#report.blobs++
    }
  }

  async #verify(session: string): Promise<void> {
    const problem = (await verify(this.target, session)).problem?.message
    if (!problem) return
    if (problem !== (await verify(this.source, session)).problem?.message)
      throw this.#unsound(`session ${session} is broken there. ${problem}`)
    this.#report.damaged.push({ session, problem })
  }

  async #record(record: RecordRow): Promise<void> {
    const { kind, key, data } = record
    const sql = 'SELECT data FROM records WHERE kind = ? AND key = ?'
    const stored = async () => (await this.target.query<RecordRow>(sql, kind, key))[0]?.data
    const { kept } = this.#report
    const before = await stored()
    this.#report.records++
    if (before === undefined) {
      await this.#insert('records', RECORD, [record])
      if ((await stored()) !== data) throw this.#unsound(`a record of kind ${kind} differs.`)
    } else if (before !== data) kept[kind] = (kept[kind] ?? 0) + 1
  }

  async #insert(table: string, columns: string, rows: object[]): Promise<void> {
    if (!this.#mayAdd) {
      const risk = 'which also brings back any session, token or account that has been deleted there'
      throw new CinchError(
        'CONFLICT',
        `${this.target.name} is not empty. Nothing was changed. --merge adds what it lacks, ${risk}.`,
      )
    }
    const names = columns.split(', ')
    const places = rows.map(() => `(${names.map(() => '?')})`)
    const values = rows.flatMap((row) => names.map((name) => Reflect.get(row, name)))
    await this.target.query(`INSERT INTO ${table} (${columns}) VALUES ${places}`, ...values)
    this.#report.added += rows.length
  }

  #unsound(problem: string): CinchError {
    return new CinchError(
      'BROKEN_CHAIN',
      `The copy in ${this.target.name} fails its check: ${problem} Nothing was changed.`,
    )
  }
}
