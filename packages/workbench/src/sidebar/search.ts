import type { Hit, Kernel, SessionSummary } from '@cinch/core'
import type { Principal } from '@cinch/webserver'

const MAX_TITLES = 15
const MAX_HITS = 60

export interface Found extends Pick<SessionSummary, 'id' | 'title' | 'cwd' | 'updatedAt'> {
  passage?: string
  /** The event that holds the passage. */
  seq?: number
}

/** Matching titles first, and then the other sessions, each with its best passage. No query gives the latest. */
export async function search(kernel: Kernel, principal: Principal, query: string): Promise<Found[]> {
  const access = kernel.need('access')
  const titled = await access.sessions(principal, { title: query, onlyConversations: true, limit: MAX_TITLES })
  const found = new Map(titled.map((session) => [session.id, foundOf(session)]))
  for (const { session: id, passage, seq } of await hitsFor(kernel, principal, query)) {
    const session = found.get(id)?.passage ? undefined : await kernel.need('sessions').find(id)
    if (session && (await access.maySee(principal, session))) found.set(id, { ...foundOf(session, passage), seq })
  }
  return [...found.values()]
}

/** The search itself is narrowed, or other people's passages would crowd out the caller's. */
async function hitsFor(kernel: Kernel, { id, isAdmin }: Principal, query: string): Promise<Hit[]> {
  const store = kernel.need('store')
  const hits = await store.search({ query, owner: isAdmin ? undefined : id, limit: MAX_HITS })
  for (const session of isAdmin ? [] : await kernel.need('access').shares.with(id)) {
    hits.push(...(await store.search({ query, session, alone: true, limit: 1 })))
  }
  return hits
}

function foundOf({ id, title, cwd, updatedAt }: SessionSummary, passage?: string): Found {
  return { id, title, cwd, updatedAt, passage: passage === title ? undefined : passage }
}
