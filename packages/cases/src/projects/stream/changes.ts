import type { Kernel, SessionEvent, SessionSummary } from '@cinch/core'
import type { Principal, ServerEvent } from '@cinch/webserver'
import { visibleTo } from '../../case/rights'
import type { Cursor } from './cursor'

export type Change = Pick<SessionEvent, 'session' | 'seq' | 'time'> & ServerEvent

const PAGE = 100

/** What the principal may see after the cursor, the oldest first. `read` has how far each log was searched. */
export async function changesAfter(
  kernel: Kernel,
  principal: Principal,
  cursor: Cursor,
  read: Map<string, number>,
): Promise<Change[]> {
  const access = kernel.need('access')
  const changes: Change[] = []
  for await (const session of touchedSince(kernel, cursor.since)) {
    const { id, kind, cwd, head } = session
    const after = Math.max(cursor.seqIn(id), read.get(id) ?? 0)
    if (after >= head.seq) continue
    if (!(await (kind === 'case' ? visibleTo({ kernel }, principal)(session) : access.workspaces.hold(principal, cwd))))
      continue
    for await (const event of (await kernel.need('sessions').get(id)).read(after)) {
      // What came after the listing waits for the next one, so that it does not overtake the other logs.
      if (event.seq > head.seq) break
      const { seq, time, type } = event
      const [name, fields] = (time >= cursor.since && (kind === 'case' ? ofCase(event) : ofReview(event))) || []
      const data = { type, [kind === 'case' ? 'case_id' : 'run_id']: id, workspace: cwd, ...fields }
      if (name)
        changes.push({ session: id, seq, time, event: name, data: { ...data, at: new Date(time).toISOString() } })
    }
    read.set(id, head.seq)
  }
  return changes.sort((a, b) => a.time - b.time)
}

async function* touchedSince(kernel: Kernel, since: number): AsyncGenerator<SessionSummary> {
  for (const kind of ['case', 'review']) {
    let page: SessionSummary[] = []
    do {
      const listed = await kernel.need('sessions').list({ kind, after: page.at(-1), limit: PAGE })
      page = listed.filter(({ updatedAt }) => updatedAt >= since)
      yield* page
    } while (page.length === PAGE)
  }
}

/** An event says what changed, and the routes have the rest. */
function ofCase({ type, data }: SessionEvent): [string, object?] | undefined {
  if (type === 'case/opened') return ['case', { status: 'RECEIVED', title: data.title }]
  if (type === 'case/moved') return ['case', { status: data.to, from: data.from, reason: data.reason }]
  if (type === 'case/retrospective')
    return ['knowledge', { status: 'pending_review', count: data.knowledge_entries.length }]
  if (type === 'case/knowledge-reviewed') return ['knowledge', { knowledge_id: data.knowledge_id, status: data.status }]
  return type.startsWith('case/') ? ['case'] : undefined
}

function ofReview({ type, data }: SessionEvent): [string, object?] | undefined {
  if (type === 'review/opened') return ['review', { scope: data.scope }]
  if (type === 'review/task') return ['task', { name: data.name, status: data.status, reason: data.reason }]
  if (type === 'turn/cancel') return ['review', { type: 'review/cancelled' }]
  return type === 'turn/end' ? ['review', { type: 'review/ended' }] : undefined
}
