import { readdirSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { type Context, digestOf, type SessionEvents, type SessionSummary } from '@cinch/core'
import type { Memory } from '@cinch/memory'
import type { Principal } from '@cinch/webserver'
import { profileOf } from '../agents/profile'
import type { Agent } from '../agents/types'

export interface AgentProfile {
  agent: Agent
  /** What a save must name, so that it overwrites nothing unseen. Only an agent that can be edited has one. */
  version?: string
  sessions: Pick<SessionSummary, 'id' | 'title' | 'state' | 'updatedAt'>[]
  /** These two are for admins. */
  memories?: Pick<Memory, 'id' | 'text'>[]
  files?: string[]
}

const SESSIONS_SEARCHED = 300
const MAX_SESSIONS = 8
const MAX_LISTED = 100

export function versionOf(agent: Agent | undefined): string | undefined {
  return agent?.source === 'user' && folderOf(agent) ? digestOf(JSON.stringify(agent)) : undefined
}

export async function describe(ctx: Context, principal: Principal, agent: Agent, cwd: string): Promise<AgentProfile> {
  const memory = (await profileOf(ctx.kernel, { ...agent, model: undefined })).agent?.memory
  const sessions = await sessionsOf(ctx, principal, memory)
  if (!principal.isAdmin) return { agent: { ...agent, file: undefined }, sessions }
  const remembered = (await ctx.get('memory')?.open(cwd, undefined, memory))?.list()
  const memories = remembered?.slice(0, MAX_LISTED).map(({ id, text }) => ({ id, text }))
  return { agent, version: versionOf(agent), sessions, memories, files: filesOf(agent) }
}

function folderOf({ file = '' }: Agent): string | undefined {
  return /^identity\.md$/i.test(basename(file)) ? dirname(file) : undefined
}

function filesOf(agent: Agent): string[] | undefined {
  const folder = folderOf(agent)
  const entries = folder ? readdirSync(folder, { withFileTypes: true }) : undefined
  return entries?.slice(0, MAX_LISTED).map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
}

/** The name of its memory tells an agent from a namesake in another project. */
async function sessionsOf(
  { kernel }: Context,
  principal: Principal,
  memory?: string,
): Promise<AgentProfile['sessions']> {
  const [store, found] = [kernel.need('store'), [] as AgentProfile['sessions']]
  for (const session of await store.list({ limit: SESSIONS_SEARCHED })) {
    const { id, title, state, updatedAt } = session
    const [first] = await store.read(id, 0, 1)
    const created: Partial<SessionEvents['session/created']> = JSON.parse(first?.data ?? '{}')
    if (created.profile?.agent?.memory !== memory || !(await kernel.need('access').maySee(principal, session))) continue
    if (found.push({ id, title, state, updatedAt }) === MAX_SESSIONS) break
  }
  return found
}
