import type { Draft, Projection, TurnOutcome } from '@cinch/core'
import type { Snapshot } from '@cinch/tools'

export const LEAD = 'lead'
/** How often a task may come back before it waits for the lead. */
export const MAX_TRIES = 3

export interface Member {
  name: string
  session: string
  role: string
  agent?: string
  branch?: string
  isStopped?: boolean
  /** It waits for an answer, and so keeps its task while it is idle. */
  isAsking?: boolean
}

export interface NewTask {
  id: string
  title: string
  details?: string
  after: string[]
  /** The only member that may claim it. */
  assignee?: string
}

export interface Task extends NewTask {
  state: 'open' | 'claimed' | 'done' | 'failed' | 'dropped'
  owner?: string
  /** The member that was woken for it. Until that one claims it, another may. */
  offeredTo?: string
  /** A name for each time that it came back. */
  triedBy: string[]
  result?: string
  /** What its worker's worktree held when it was done. */
  work?: Snapshot
}

export interface Team {
  members: Member[]
  tasks: Task[]
  /** Messages and reassignments since a task was done or a person spoke. */
  chatter: number
  /** A person or the budget stopped the work, so nobody is woken until the lead acts again. */
  isHalted: boolean
  /** The lead has heard that the board, as it is now, cannot go on. */
  isStuck: boolean
  isCoordinating?: boolean
}

export type Reason = TurnOutcome | 'stopped'

declare module '@cinch/core' {
  interface SessionEvents {
    'team/joined': Member
    'team/stopped': { member: string }
    'team/message': { from: string; to: string[]; text: string; isQuestion?: boolean }
    'team/coordinating': { on: boolean }
    'team/halted': { member: string }
    'team/stuck': { tasks: string[] }
    'task/added': NewTask
    'task/changed': { id: string; after: string[]; assignee?: string; isDropped?: boolean }
    'task/offered': { id: string; member: string }
    'task/claimed': { id: string; member: string }
    'task/done': { id: string; member: string; result: string; work?: Snapshot }
    'task/returned': { id: string; member: string; reason: Reason }
  }
}

const noTeam = (): Team => ({ members: [], tasks: [], chatter: 0, isHalted: false, isStuck: false })

/** A fold of the lead's log. */
export const teamState: Projection<Team> = { name: 'team', version: 1, init: noTeam, apply: applyTo }

export function applyTo(team: Team, event: Draft): void {
  // The members stay with the original.
  if (event.type === 'session/forked') Object.assign(team, noTeam())
  applyToMembers(team, event)
  applyToTasks(team, event)
  applyToPace(team, event)
}

function applyToMembers(team: Team, { type, data }: Draft): void {
  if (type === 'team/coordinating') team.isCoordinating = data.on
  if (type === 'team/joined') team.members.push({ ...data })
  for (const member of team.members) {
    if (type === 'team/stopped' && data.member === member.name) member.isStopped = true
    if (type === 'team/message' && data.to.includes(member.name)) member.isAsking = false
    if (type === 'team/message' && data.from === member.name) member.isAsking ||= data.isQuestion
    if ((type === 'task/done' || type === 'task/returned') && data.member === member.name) member.isAsking = false
    // Also when it was cancelled before its turn began, which no hook sees.
    if (type === 'child/progress' && data.session === member.session && data.state === 'idle')
      withdraw(team, member.name)
  }
}

function applyToTasks(team: Team, { type, data }: Draft): void {
  if (type === 'task/added') team.tasks.push({ ...data, state: 'open', triedBy: [] })
  if (type === 'team/stopped')
    for (const task of team.tasks) if (task.assignee === data.member) task.assignee = undefined
  const task = type.startsWith('task/') && 'id' in data && team.tasks.find(({ id }) => id === data.id)
  if (!task) return
  const set = (change: Partial<Task>): Task => Object.assign(task, { owner: undefined, offeredTo: undefined }, change)
  switch (type) {
    case 'task/changed':
      set({ state: data.isDropped ? 'dropped' : 'open', after: data.after, assignee: data.assignee, triedBy: [] })
      break
    case 'task/offered':
      set({ offeredTo: data.member })
      break
    case 'task/claimed':
      withdraw(team, data.member)
      set({ state: 'claimed', owner: data.member })
      break
    case 'task/done':
      set({ state: 'done', owner: data.member, result: data.result, work: data.work })
      break
    case 'task/returned':
      task.triedBy = [...task.triedBy, data.member]
      set({ state: task.triedBy.length < MAX_TRIES ? 'open' : 'failed', assignee: undefined })
  }
}

function applyToPace(team: Team, { type, data }: Draft): void {
  if (type === 'team/message' || type === 'task/changed') team.chatter++
  if (type === 'task/done' || (type === 'input/queued' && !data.automatic)) team.chatter = 0
  if (type === 'team/halted' || (type === 'turn/end' && halts(data.outcome))) team.isHalted = true
  if (type === 'turn/start' || type === 'tool/call') team.isHalted = false
  if (type === 'team/stuck') team.isStuck = true
  if (type.startsWith('task/') || type === 'team/message') team.isStuck = false
}

function withdraw(team: Team, member: string): void {
  for (const task of team.tasks) if (task.offeredTo === member) task.offeredTo = undefined
}

export function halts(outcome: TurnOutcome): boolean {
  return outcome === 'cancelled' || outcome === 'budget'
}
