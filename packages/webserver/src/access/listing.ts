import { pagesOf, type SessionFilter, type SessionSummary, type Sessions } from '@cinch/core'

type Place = NonNullable<SessionFilter['after']>

interface Reach {
  owner: string
  /** The ids of the sessions that are shared with it. */
  shared: string[]
  holds(cwd: string): boolean
}

/** One page of the sessions within reach, the latest first. */
export async function listWithin(sessions: Sessions, reach: Reach, filter: SessionFilter): Promise<SessionSummary[]> {
  const found = [...(await own(sessions, reach, filter)), ...(await shared(sessions, reach, filter))]
  return found.sort(latestFirst).slice(0, filter.limit)
}

/** Pages on past those in a workspace that the owner has lost. */
async function own(sessions: Sessions, { owner, holds }: Reach, filter: SessionFilter): Promise<SessionSummary[]> {
  const found: SessionSummary[] = []
  for await (const page of pagesOf(sessions, { ...filter, owner })) {
    if (found.push(...page.filter(({ cwd }) => holds(cwd))) >= filter.limit) break
  }
  return found
}

async function shared(sessions: Sessions, reach: Reach, filter: SessionFilter): Promise<SessionSummary[]> {
  const { cwd, state, title = '', after, kind = filter.onlyConversations ? null : undefined } = filter
  return (await Promise.all(reach.shared.map((id) => sessions.find(id))))
    .flatMap((one) => (one && one.owner !== reach.owner && reach.holds(one.cwd) ? one : []))
    .filter((one) => one.cwd === (cwd ?? one.cwd) && one.state === (state ?? one.state))
    .filter((one) => kind === undefined || (one.kind ?? null) === kind)
    .filter((one) => one.title.toLowerCase().includes(title.toLowerCase()))
    .filter((one) => !after || latestFirst(after, one) < 0)
}

function latestFirst(a: Place, b: Place): number {
  return b.updatedAt - a.updatedAt || Number(a.id < b.id) - Number(a.id > b.id)
}
