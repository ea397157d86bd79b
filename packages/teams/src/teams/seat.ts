import { type Kernel, type SessionLog, type ToolContext, ToolError } from '@cinch/core'
import { Change } from './change'
import { LEAD, type Member, type Team, teamState } from './state'

/** A session's place in a team. Whoever is no teammate is the lead of its own, which may be empty. */
export interface Seat {
  own: SessionLog
  lead: SessionLog
  /** Stays current. */
  team: Readonly<Team>
  name: string
  member?: Readonly<Member>
}

export async function seatOf(kernel: Kernel, own: SessionLog): Promise<Seat> {
  const parent = own.status.lineage.at(-1)
  if (parent !== undefined) {
    const lead = await kernel.need('sessions').get(parent)
    const team = await lead.view(teamState)
    const member = team.members.find(({ session }) => session === own.id)
    if (member) return { own, lead, team, name: member.name, member }
  }
  return { own, lead: own, team: await own.view(teamState), name: LEAD }
}

export interface Caller extends Seat {
  /** Whether this call made its change before a crash. */
  hasChanged: boolean
  /** Commits what `decide` does, once for each call. If the lead's log moves on meanwhile, it decides again. */
  change(decide: (change: Change) => void): Promise<void>
}

export async function callerOf(kernel: Kernel, { session, callId, signal }: ToolContext): Promise<Caller> {
  const seat = await seatOf(kernel, await kernel.need('sessions').get(session))
  const { own, lead, team, member } = seat
  const key = `team ${session} ${callId}`
  const hasChanged = Boolean(await lead.store.findKey(lead.id, key))
  const change: Caller['change'] = async (decide) => {
    if (hasChanged) return
    await own.commit(() => {
      signal.throwIfAborted()
      if (member?.isStopped) throw new ToolError('STOPPED', 'You are no longer in this team. End your turn.')
      const made = new Change(lead, own, team)
      decide(made)
      made.offerTasks()
      const first = made.drafts.find(({ to }) => to === lead.id)
      return made.drafts.map((draft) => (draft === first ? { ...draft, key } : draft))
    })
  }
  return { ...seat, hasChanged, change }
}
