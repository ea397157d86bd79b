import { type Row, type SessionSummary, type Verification, verifySession } from '@cinch/core'
import type { Tables } from './tables'

export const PAGE_SIZE = 100
export const SESSION = 'id, cwd, parent, owner, kind, title, state, created_at, updated_at, seq, hash'
export const EVENT = 'session, seq, type, version, time, key, data, hash'
export const RECORD = 'kind, key, session, version, data'

export interface SessionRow {
  id: string
  title: string
  state: string
  updated_at: number
  seq: number
  hash: string
}

export interface RecordRow {
  kind: string
  key: string
  data: string
}

/** In the order of the columns of `start`, and after its values. */
export async function* pages<Item extends object>(
  tables: Tables,
  what: string,
  start: Partial<Item>,
): AsyncGenerator<Item[]> {
  const order = Object.keys(start)
  const sql = `SELECT ${what} WHERE (${order}) > (${order.map(() => '?')}) ORDER BY ${order} LIMIT ${PAGE_SIZE}`
  for (let last: object | undefined = start; last; ) {
    const after: object = last
    const page: Item[] = await tables.query(sql, ...order.map((name) => Reflect.get(after, name)))
    yield page
    last = page.at(-1)
  }
}

export function read(tables: Tables, session: string, after: number, limit: number): Promise<Row[]> {
  return tables.query(
    `SELECT ${EVENT} FROM events WHERE session = ? AND seq > ? ORDER BY seq LIMIT ?`,
    session,
    after,
    limit,
  )
}

export async function readBlob(tables: Tables, session: string, hash: string): Promise<Buffer | undefined> {
  const sql = 'SELECT data FROM blobs WHERE session = ? AND hash = ?'
  return (await tables.query<{ data: Buffer }>(sql, session, hash))[0]?.data
}

export function verify(tables: Tables, session: string): Promise<Verification> {
  const find = async (): Promise<Pick<SessionSummary, 'head'> | undefined> => {
    const [head] = await tables.query<SessionRow>('SELECT seq, hash FROM sessions WHERE id = ?', session)
    return head && { head }
  }
  return verifySession({ find, read: read.bind(null, tables), readBlob: readBlob.bind(null, tables) }, session)
}
