import type { SessionState, SessionSummary } from './types'

/** A row of the `sessions` table. */
export interface SessionRecord {
  id: string
  cwd: string
  parent: string | null
  owner: string | null
  kind: string | null
  state: SessionState
  title: string
  created_at: number
  updated_at: number
  seq: number
  hash: string
}

export function summaryOf(record: SessionRecord): SessionSummary {
  const { id, cwd, title, state, parent, owner, kind, created_at, updated_at, seq, hash } = record
  return {
    id,
    cwd,
    title,
    state,
    parent: parent ?? undefined,
    owner: owner ?? undefined,
    kind: kind ?? undefined,
    createdAt: created_at,
    updatedAt: updated_at,
    head: { seq, hash },
  }
}
