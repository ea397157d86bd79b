import type { Context, SessionState, SessionSummary, Sessions, TurnOutcome } from '@cinch/core'
import { type Work, work } from './work'

export interface Member extends Work {
  id: string
  /** A root has none. */
  name?: string
  icon?: string
  /** Below the session that is being watched. */
  depth: number
  state: SessionState
  outcome?: TurnOutcome
  runtime?: string
  /** Of its worktree. */
  branch?: string
}

export interface FamilyNews {
  /** Every member's id, each before its children. */
  order: string[]
  changed: Member[]
  /** It has more members than are shown. */
  isCut: boolean
}

const MAX_MEMBERS = 300

/** Reads a session and its descendants, and each time only the logs that have grown. */
export class Family {
  #heads = new Map<string, string>()

  constructor(private readonly id: string) {}

  async news(ctx: Context): Promise<FamilyNews | undefined> {
    const sessions = ctx.kernel.need('sessions')
    const top = await sessions.find(this.id)
    const found: [SessionSummary, depth: number][] = []
    if (top) await walk(sessions, top, 0, found)
    const isCut = found.splice(MAX_MEMBERS).length > 0
    const changed: Member[] = []
    for (const [one, depth] of found)
      if (this.#heads.get(one.id) !== one.head.hash) changed.push(await memberOf(ctx, one, depth))
    const isSame = changed.length === 0 && found.length === this.#heads.size
    this.#heads = new Map(found.map(([{ id, head }]) => [id, head.hash]))
    return isSame ? undefined : { order: [...this.#heads.keys()], changed, isCut }
  }
}

/** Where there are too many, those that worked last are kept. */
async function walk(
  sessions: Sessions,
  one: SessionSummary,
  depth: number,
  found: [SessionSummary, number][],
): Promise<void> {
  const room = MAX_MEMBERS + 1 - found.push([one, depth])
  if (room <= 0) return
  const children = await sessions.list({ parent: one.id, limit: room })
  children.sort((a, b) => a.createdAt - b.createdAt || a.id.localeCompare(b.id))
  for (const child of children) await walk(sessions, child, depth + 1, found)
}

async function memberOf(ctx: Context, { id, state }: SessionSummary, depth: number): Promise<Member> {
  const log = await ctx.kernel.need('sessions').get(id)
  await log.refresh()
  const done = structuredClone(await log.view(work))
  const { name, lastOutcome: outcome, profile } = log.status
  const [model, branch] = [done.model ?? profile.model, ctx.get('worktrees')?.find(id)?.branch]
  return {
    ...done,
    id,
    name,
    depth,
    state,
    outcome,
    model,
    branch,
    runtime: profile.runtime,
    icon: profile.agent?.icon,
  }
}
