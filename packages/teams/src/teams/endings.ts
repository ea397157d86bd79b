import type { Draft, Kernel, Projection, SessionEvents, SessionLog } from '@cinch/core'
import { holdUnread } from '../subagents/unread'
import { describeTeam, heldBy, unfinished } from './board'
import { Change, FROM_TEAM, quoted } from './change'
import { type Seat, seatOf } from './seat'
import { halts, LEAD, MAX_TRIES, type Member, type Reason } from './state'

type End = SessionEvents['turn/end']

const REASONS: Partial<Record<Reason, string>> = {
  done: 'went idle',
  cancelled: 'was cancelled',
  stopped: 'was stopped',
  failed: 'failed',
}

/** An ancestor cancels `all`, and a person who stops this session alone names its input. */
const lastCancel: Projection<{ isFromAbove: boolean }> = {
  name: 'team-cancel',
  version: 1,
  init: () => ({ isFromAbove: false }),
  apply(state, { type, data }) {
    if (type === 'turn/cancel') state.isFromAbove = Boolean(data.all)
  },
}

/** What the end of a turn means for the team. */
export async function settle(kernel: Kernel, log: SessionLog, end: End): Promise<(() => Draft[]) | undefined> {
  const seat = await seatOf(kernel, log)
  if (!seat.member) return halts(end.outcome) ? holdUnread(log, FROM_TEAM) : undefined
  if (log.status.queue.length === 0 && !heldBy(seat.team, seat.name)) await tidyUp(kernel, seat.member)
  const { isFromAbove } = await log.view(lastCancel)
  const isHalt = end.outcome === 'budget' || (end.outcome === 'cancelled' && isFromAbove)
  const held = isHalt ? await holdUnread(log, FROM_TEAM) : undefined
  return () => [...(held?.() ?? []), ...afterTeammate(seat, end, isHalt)]
}

/** A teammate's session is being deleted. That wakes nobody, since the lead's may be next. */
export async function leave(kernel: Kernel, log: SessionLog): Promise<void> {
  const { lead, team, name, member } = await seatOf(kernel, log)
  if (!member || member.isStopped) return
  await lead.commit(() => {
    const change = new Change(lead, lead, team)
    const task = heldBy(team, name)
    if (task) change.record({ type: 'task/returned', data: { id: task.id, member: name, reason: 'stopped' } })
    change.record({ type: 'team/stopped', data: { member: name } })
    change.tell(LEAD, `${name} was deleted. Any task of its own is back on the board.`, true)
    return change.drafts
  })
}

/** A worktree goes only if it is clean, and the teammate's next turn makes it again. */
export async function tidyUp(kernel: Kernel, { branch, session }: Member): Promise<void> {
  if (!branch) return
  await kernel
    .need('worktrees')
    .release(session)
    .catch((error) => kernel.report('A worktree was not removed', error))
}

function afterTeammate({ own, lead, team, name, member }: Seat, end: End, isHalt: boolean): Draft[] {
  const goesOn = own.status.queue.length > 0 || Object.keys(own.status.busy).length > 0
  if (end.outcome === 'done' && goesOn) return []
  const change = new Change(lead, own, team)
  if (!member?.isStopped) {
    if (isHalt) change.record({ type: 'team/halted', data: { member: name } })
    const isWaiting = end.outcome === 'done' && member?.isAsking && heldBy(team, name)
    if (!isWaiting) takeBack(change, name, end.outcome, end.message)
  }
  change.offerTasks()
  if (!goesOn) reportIfStuck(change, own.id)
  return change.drafts
}

/** Returns the task that a member holds or was woken for, and tells the lead. */
export function takeBack(change: Change, member: string, reason: Reason, message?: string): void {
  const task = heldBy(change.team, member) ?? change.team.tasks.find(({ offeredTo }) => offeredTo === member)
  const what = `${member} ${REASONS[reason] ?? `ended its turn early (${reason})`}`
  const detail = message ? `\n${quoted(message)}` : ''
  if (task) {
    change.record({ type: 'task/returned', data: { id: task.id, member, reason } })
    change.tell(member, `Task ${task.id} is no longer yours.`, true)
    const fate =
      task.state === 'failed' ? `After ${MAX_TRIES} tries it waits for your task_change.` : 'It is back on the board.'
    const halt = change.team.isHalted ? ' The team is halted until you call team_wait.' : ''
    change.tell(LEAD, `${what} without finishing task ${task.id}. ${fate}${halt}${detail}`)
  } else if (reason !== 'done' && reason !== 'stopped') change.tell(LEAD, `${what}.${detail}`)
}

function reportIfStuck(change: Change, ending: string): void {
  const { team, lead, drafts } = change
  const isAtWork = (session: string): boolean =>
    drafts.some(({ to, type }) => to === session && type === 'input/queued') ||
    (session !== ending && session in lead.status.busy)
  const tasks = unfinished(team).map(({ id }) => id)
  if (tasks.length === 0 || team.isHalted || team.isStuck || team.members.some(({ session }) => isAtWork(session)))
    return
  change.record({ type: 'team/stuck', data: { tasks } })
  const advice = 'Answer any question, change a task or add a teammate.'
  change.tell(
    LEAD,
    `The board is stuck: tasks remain and nobody is working. ${advice}\n${quoted(describeTeam(team, {}))}`,
  )
}
