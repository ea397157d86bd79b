import type { SessionSummary } from '@cinch/core'
import { Store, useStore } from '../api/store'
import { connection } from './connection'

const LATEST = 200

const sessions = new Store<SessionSummary[] | undefined>(undefined)
let known = new Map<string, SessionSummary>()

connection.subscribe<{ changed: SessionSummary[]; removed: string[] }>('sessions/watch', {
  params() {
    // The first item after a lost connection holds them all.
    known = new Map()
    return { limit: LATEST }
  },
  onItem({ changed, removed }) {
    for (const id of removed) known.delete(id)
    for (const session of changed) known.set(session.id, session)
    sessions.set([...known.values()].sort((a, b) => b.updatedAt - a.updatedAt))
  },
})

/** The latest sessions that the person may see, live, whichever process runs them. */
export function useSessions(): SessionSummary[] | undefined {
  return useStore(sessions)
}
