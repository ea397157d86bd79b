import { type Draft, messageTo, type SessionLog } from '@cinch/core'
import { defused } from '@cinch/core/pages'
import { activeMembers, heldBy, mayTake, readyTasks } from './board'
import { applyTo, LEAD, type Member, type Task, type Team } from './state'

export const FROM_TEAM = '[Team] '

/** Another agent's words. No line of them can pass for a line of ours, or of the user's. */
export function quoted(text: string): string {
  return defused(text).replace(/^/gm, '> ')
}

/** The drafts of one commit, with the team as it will be after them. */
export class Change {
  readonly drafts: Draft[] = []
  readonly team: Team

  constructor(
    readonly lead: SessionLog,
    /** The session that commits. */
    private readonly from: SessionLog,
    now: Readonly<Team>,
  ) {
    this.team = { ...now, members: now.members.map((one) => ({ ...one })), tasks: now.tasks.map((one) => ({ ...one })) }
  }

  /** Adds an event to the lead's log. */
  record(draft: Draft): void {
    this.drafts.push({ ...draft, to: this.lead.id })
    applyTo(this.team, draft)
  }

  /** It steers a busy member and wakes an idle one. Quiet news waits for the member's next step. */
  tell(name: string, news: string, isQuiet = this.team.isHalted): void {
    const to = name === LEAD ? this.lead.id : this.team.members.find((member) => member.name === name)?.session
    const text = FROM_TEAM + news
    if (!to) return
    if (isQuiet) this.drafts.push({ to, type: 'prompt/note', data: { text } })
    else this.drafts.push(messageTo(this.from, to, { text, steer: true }))
  }

  /** Wakes one free member for each ready task. */
  offerTasks(): void {
    if (this.team.isHalted) return
    const waiting = readyTasks(this.team).filter(({ offeredTo }) => !offeredTo)
    // A task that only one member may take must not find it given away.
    for (const task of waiting.sort((a, b) => Number(!a.assignee) - Number(!b.assignee))) {
      const member = this.#bestFor(task)?.name
      if (!member) continue
      this.record({ type: 'task/offered', data: { id: task.id, member } })
      this.tell(member, `Task ${task.id} is ready. Call task_claim.`)
    }
  }

  #bestFor(task: Task): Member | undefined {
    const { team } = this
    const isFree = (name: string): boolean =>
      !heldBy(team, name) && !team.tasks.some(({ offeredTo }) => offeredTo === name)
    const able = activeMembers(team).filter(({ name }) => mayTake(task, name))
    // It waits for someone new, or a broken teammate would use up its tries while the others are busy.
    const fresh = able.filter(({ name }) => !task.triedBy.includes(name))
    return (fresh.length > 0 ? fresh : able).find(({ name }) => isFree(name))
  }
}
