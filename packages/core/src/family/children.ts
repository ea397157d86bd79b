import { sha256 } from '../json'
import type { Kernel } from '../kernel/kernel'
import { lowerTier } from '../sandbox/types'
import { POOLED } from '../sessions/claims'
import type { Draft, Mode, Profile, SessionEvents } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import type { Status } from '../sessions/status'

export interface ChildOptions extends Partial<Omit<Profile, 'owner' | 'attended' | 'ceiling' | 'addDirs'>> {
  /** What people and other agents call it. */
  name: string
  /** The default is the agent loop. */
  driver?: string
}

/** The same for the same `key`, such as a call's id, so that a step which runs again finds the child that it made. */
export function childId(parent: string, key: string): string {
  return sha256(JSON.stringify([parent, key])).slice(0, 12)
}

/** The events that make a child. Its tier and mode follow its parent's, and those given here can only narrow them. */
export function startChild(parent: SessionLog, to: string, { name, driver = 'loop', ...own }: ChildOptions): Draft[] {
  const { lineage, profile: above, isSealed: sealed } = parent.status
  const { owner, model = above.model, effort = above.effort, cwd = above.cwd } = { ...own, owner: above.owner }
  // Its requests always wait: the root answers them, with a no if nobody is there.
  const profile = { ...own, cwd, owner, model, effort, attended: true }
  return [
    {
      to,
      type: 'session/created',
      key: 'created',
      data: { driver, name, lineage: [...lineage, parent.id], profile, sealed },
    },
    { to, type: 'session/titled', key: 'named', data: { title: name } },
  ]
}

/** A prompt for a relative. It is stored in the sender's own commit, so no crash loses it or doubles it. */
export function messageTo(from: SessionLog, to: string, input: SessionEvents['input/queued'], key?: string): Draft {
  const { name, turn } = from.status
  const pooled = turn?.claim === POOLED && { claim: POOLED }
  const data = { from: { session: from.id, name }, ...input, ...pooled, automatic: true, sender: turn?.sender }
  return { to, key, type: 'input/queued', data }
}

export function stopChildren({ busy }: Readonly<Status>): Draft[] {
  return Object.keys(busy).map((to) => ({ to, type: 'turn/cancel', data: { all: true } }))
}

const LOOSEST_FIRST: Mode[] = ['auto', 'ask', 'plan']

/** The profile by which a session's calls are judged now. A child's is never wider than any of its ancestors'. */
export async function profileInEffect(kernel: Kernel, { status }: SessionLog): Promise<Readonly<Profile>> {
  const { profile, lineage } = status
  const parent = lineage.at(-1)
  if (parent === undefined) return profile
  const above = await profileInEffect(kernel, await kernel.need('sessions').get(parent))
  const policy = kernel.need('policy')
  const [{ tier }, mode] = [policy.boundary(above), policy.mode(above)]
  const isStricter = LOOSEST_FIRST.indexOf(profile.mode ?? mode) > LOOSEST_FIRST.indexOf(mode)
  return {
    ...profile,
    tier: lowerTier(tier, profile.tier),
    mode: isStricter ? profile.mode : mode,
    addDirs: above.addDirs,
    tools: bothOf(above.tools, profile.tools),
    without: [...(above.without ?? []), ...(profile.without ?? [])],
  }
}

function bothOf(a: string[] | undefined, b: string[] | undefined): string[] | undefined {
  if (!a || !b) return a ?? b
  return [...a.filter((name) => hasTool({ tools: b }, name)), ...b.filter((name) => hasTool({ tools: a }, name))]
}

export function hasTool({ tools = ['*'], without = [] }: Pick<Profile, 'tools' | 'without'>, name: string): boolean {
  const covers = (listed: string): boolean =>
    listed.endsWith('*') ? name.startsWith(listed.slice(0, -1)) : listed === name
  return tools.some(covers) && !without.some(covers)
}
