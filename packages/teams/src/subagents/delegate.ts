import type {} from '@cinch/acp-bridge'
import { childId, count, type Draft, type Kernel, type SessionLog, startChild, ToolError } from '@cinch/core'
import type {} from '@cinch/tools'
import { profileOf } from '../agents/profile'
import type {} from '../agents/types'

/** Each of these puts a decision to the user for the whole session, or for later ones. */
const ROOT_ONLY = ['propose_plan', 'propose_plugin', 'propose_skill']

interface Delegation {
  /** The same key, such as a call's id, always means the same child of this parent. */
  key: string
  /** What people and other agents call it. */
  name: string
  /** A name in `ctx.roster`. Without one, the child is like its parent. */
  agent?: string
  /** It works in a git worktree and on a branch of its own. */
  worktree?: boolean
  /** In place of the agent's. */
  model?: string
  /** Added to its system prompt, after the agent's identity. */
  instructions?: string
  /** Tools that its job needs, which it gets even if the agent lists only others. Its parent must have them too. */
  tools?: string[]
}

export interface Delegated {
  id: string
  /** Commit them with its first `messageTo`. There are none once the child exists. */
  drafts: Draft[]
}

/**
 * Prepares a child and commits nothing, so it is safe to call again after a crash. It throws TOO_DEEP and NO_AGENT.
 * Ask `waitingFor` before you give the child work.
 */
export async function delegate(kernel: Kernel, parent: SessionLog, delegation: Delegation): Promise<Delegated> {
  const id = childId(parent.id, delegation.key)
  if (await kernel.need('sessions').find(id)) return { id, drafts: [] }
  checkDepth(kernel, parent)
  const { cwd, owner } = parent.status.profile
  const agent = delegation.agent ? await kernel.need('roster').get(delegation.agent, cwd, owner) : undefined
  const own = agent ? await profileOf(kernel, agent, parent.status.profile) : {}
  const instructions = [own.instructions, delegation.instructions].filter(Boolean).join('\n\n') || undefined
  const worktree = delegation.worktree ? await kernel.need('worktrees').create(parent, id, delegation.name) : undefined
  const options = {
    ...own,
    cwd: worktree?.cwd,
    name: delegation.name,
    instructions,
    model: delegation.model ?? own.model,
    tools: own.tools && [...own.tools, ...(delegation.tools ?? [])],
    without: [...(own.without ?? []), ...ROOT_ONLY],
    ...(agent?.runtime ? kernel.need('runtimes').child(agent.runtime, instructions) : {}),
  }
  return { id, drafts: startChild(parent, id, options) }
}

function mayDelegate(kernel: Kernel, { status }: SessionLog): boolean {
  return status.lineage.length < kernel.need('roster').limits.maxDepth
}

export function checkDepth(kernel: Kernel, parent: SessionLog): void {
  if (mayDelegate(kernel, parent)) return
  const depth = count(kernel.need('roster').limits.maxDepth, 'level')
  throw new ToolError('TOO_DEEP', `Agents nest at most ${depth} deep. Do this work yourself.`)
}

/**
 * How many more children may be set to work now. Everyone who is busy in the whole tree counts. A session with no busy
 * child may always have one, since all the slots could be held by sessions that wait for a child.
 */
export async function freeSlots(kernel: Kernel, parent: SessionLog): Promise<number> {
  const root = await kernel.need('sessions').get(parent.status.lineage[0] ?? parent.id)
  const free = kernel.need('roster').limits.maxRunning - Object.keys(root.status.busy).length
  return Math.max(free, Object.keys(parent.status.busy).length === 0 ? 1 : 0)
}

/**
 * With no slot free, the sessions to `parkOn` before trying again. A session waits only for its own descendants, so
 * this cannot deadlock. A tool that asks needs `session: true` in its access, or parallel calls would take one slot.
 */
export async function waitingFor(kernel: Kernel, parent: SessionLog): Promise<string[] | undefined> {
  const busy = (await freeSlots(kernel, parent)) > 0 ? [] : Object.keys(parent.status.busy)
  return busy.length > 0 ? busy : undefined
}
