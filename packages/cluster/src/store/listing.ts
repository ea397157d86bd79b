import type { SessionFilter, SessionSummary } from '@cinch/core'
import { type SessionRecord, summaryOf } from '@cinch/core/store'
import type { Postgres } from './connection'

/** Not `->>`, which fails on any JSON that has a NUL in it. Inside a string, the quotes would be escaped. */
const IS_CONVERSATION = `(title <> '' OR EXISTS (SELECT FROM cinch.events WHERE session = id AND type = 'input/queued'))
  AND kind IS NULL
  AND NOT EXISTS (SELECT FROM cinch.events WHERE session = id AND seq = 1 AND data LIKE '%"driver":"direct"%')`

export async function listSessions(db: Postgres, filter: SessionFilter): Promise<SessionSummary[]> {
  const { cwd, owner, parent, kind, state, title, onlyConversations, after, limit } = filter
  const values: unknown[] = []
  const given = (value: unknown): string => `$${values.push(value)}`
  const equal = Object.entries({ cwd, owner, parent, kind, state }).flatMap(([name, value]) => {
    if (value === undefined) return []
    return value === null ? `${name} IS NULL` : `${name} = ${given(value)}`
  })
  const where = [
    ...equal,
    title ? `strpos(lower(title), lower(${given(title)} COLLATE "C")) > 0` : 'true',
    onlyConversations ? IS_CONVERSATION : 'true',
    after ? `(updated_at, id) < (${given(after.updatedAt)}, ${given(after.id)})` : 'true',
  ].join(' AND ')
  const sql = `SELECT * FROM cinch.sessions WHERE ${where} ORDER BY updated_at DESC, id DESC LIMIT ${given(limit)}`
  return (await db.query<SessionRecord>(sql, values)).map(summaryOf)
}
