import { isInside, type Kernel, type SessionSummary, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'

const FIRST_SESSIONS = 8
const MAX_WAITING = 500

export const Wanted = z.strictObject({
  /** How many sessions to show of a folder. 0 is a folded one. */
  shown: z.record(z.string(), z.int().min(0).max(20_000)).default({}),
  /** How many folders to show beside the workspaces. */
  folders: z.int().min(0).max(2000).default(8),
})

export interface Listed extends Pick<SessionSummary, 'id' | 'title' | 'cwd' | 'owner' | 'updatedAt'> {
  status: SessionSummary['state'] | 'interrupted'
}

export interface Group {
  cwd: string
  /** `other` is a folder that only has sessions. Only an `added` workspace can be removed. */
  kind: 'fixed' | 'added' | 'other'
  /** Whether the caller can start a session here. */
  isUsable: boolean
  sessions: Listed[]
  hasMore: boolean
}

export interface Overview {
  groups: Group[]
  hasMore: boolean
}

/** All that the sidebar shows. Its cost follows what is shown, and not how many sessions there are. */
export async function overview(
  kernel: Kernel,
  principal: Principal,
  wanted: z.output<typeof Wanted>,
): Promise<Overview> {
  const access = kernel.need('access')
  const [roots, registered] = [await access.workspaces.of(principal), await access.workspaces.list()]
  const waiting = await access.sessions(principal, { state: 'waiting', kind: null, limit: MAX_WAITING })
  const others = await otherFolders(kernel, principal, roots, wanted.folders + 1)
  const extra = [...others.slice(0, wanted.folders), ...waiting.map(({ cwd }) => cwd)].sort()

  async function groupOf(cwd: string): Promise<Group> {
    const limit = wanted.shown[cwd] ?? FIRST_SESSIONS
    const latest = await access.sessions(principal, { cwd, onlyConversations: true, limit: limit + 1 })
    const all = [...waiting.filter((one) => one.cwd === cwd), ...latest.slice(0, limit)]
    const sessions = [...new Map(all.map((one) => [one.id, one])).values()].sort(busyFirst)
    const isAdded = registered.some(({ path, source }) => path === cwd && source === 'added')
    return {
      cwd,
      kind: isAdded ? 'added' : roots.includes(cwd) ? 'fixed' : 'other',
      isUsable: roots.some((root) => isInside(cwd, root)),
      sessions: await Promise.all(sessions.map((one) => listed(kernel, one))),
      hasMore: latest.length > limit,
    }
  }
  const groups = await Promise.all([...new Set([...roots, ...extra])].map(groupOf))
  return { groups, hasMore: others.length > wanted.folders }
}

async function otherFolders(kernel: Kernel, principal: Principal, roots: string[], limit: number): Promise<string[]> {
  const found: string[] = []
  for (const cwd of await kernel.need('store').folders()) {
    if (found.length === limit) break
    if (roots.includes(cwd) || !(principal.isAdmin || roots.some((root) => isInside(cwd, root)))) continue
    const [latest] = await kernel.need('access').sessions(principal, { cwd, onlyConversations: true, limit: 1 })
    if (latest) found.push(cwd)
  }
  return found
}

/** Busy sessions go by age, or they would change places at every step. */
function busyFirst(a: SessionSummary, b: SessionSummary): number {
  const [isA, isB] = [a.state !== 'idle', b.state !== 'idle']
  return Number(isB) - Number(isA) || (isA ? b.createdAt - a.createdAt : b.updatedAt - a.updatedAt)
}

async function listed(kernel: Kernel, { id, title, cwd, owner, state, updatedAt }: SessionSummary): Promise<Listed> {
  // It may have been deleted since it was listed.
  const isAbandoned = () =>
    kernel
      .need('sessions')
      .isAbandoned(id)
      .catch(() => false)
  const status = state === 'working' && (await isAbandoned()) ? 'interrupted' : state
  // To the minute, so that a running session does not send the list again at every step.
  return { id, title, cwd, owner, status, updatedAt: updatedAt - (updatedAt % 60_000) }
}
