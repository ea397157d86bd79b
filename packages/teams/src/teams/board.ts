import { oneLine, sameName, suggest, ToolError } from '@cinch/core'
import type { Member, NewTask, Task, Team } from './state'

export type Column = Exclude<Task['state'], 'open'> | 'ready' | 'blocked'

export function columnOf({ tasks }: Team, task: Task): Column {
  if (task.state !== 'open') return task.state
  return tasks.every(({ id, state }) => state === 'done' || !task.after.includes(id)) ? 'ready' : 'blocked'
}

export const readyTasks = (team: Team): Task[] => team.tasks.filter((task) => columnOf(team, task) === 'ready')
export const unfinished = ({ tasks }: Team): Task[] => tasks.filter(({ state }) => !['done', 'dropped'].includes(state))
export const activeMembers = ({ members }: Team): Member[] => members.filter(({ isStopped }) => !isStopped)

export function heldBy({ tasks }: Team, member: string): Task | undefined {
  return tasks.find(({ state, owner }) => state === 'claimed' && owner === member)
}

export function mayTake({ assignee }: Task, member: string): boolean {
  return assignee === undefined || assignee === member
}

export function taskNamed({ tasks }: { tasks: Task[] }, id: string): Task {
  const task = tasks.find((one) => one.id === id)
  if (task) return task
  throw new ToolError('NO_TASK', `There is no task "${id}". team_status lists the board.`)
}

export function memberNamed(team: Team, name: string): Member {
  const members = activeMembers(team)
  const names = members.map((member) => member.name)
  const found = sameName(name.replace(/^@/, ''), names)
  const member = members.find((one) => one.name === found)
  if (member) return member
  const advice = names.length > 0 ? suggest(name, names) : 'Add one with team_add.'
  throw new ToolError('NO_MEMBER', `There is no teammate "${name}". ${advice}`)
}

export function checkDependencies(tasks: readonly NewTask[]): void {
  const byId = new Map(tasks.map((task) => [task.id, task]))
  const sound = new Set<string>()
  const visit = (id: string, path: string[]): void => {
    if (sound.has(id)) return
    if (path.includes(id)) {
      const cycle = [...path.slice(path.indexOf(id)), id].join(' → ')
      throw new ToolError('CYCLE', `These tasks would wait for each other: ${cycle}. Remove one dependency.`)
    }
    const task = byId.get(id)
    if (!task)
      throw new ToolError('NO_TASK', `"${path.at(-1)}" depends on "${id}", which is not on the board. Add it too.`)
    for (const before of task.after) visit(before, [...path, id])
    sound.add(id)
  }
  for (const { id } of tasks) visit(id, [])
}

/** For the model and for `/team`. `busy` holds the sessions that are not idle. */
export function describeTeam(team: Team, busy: Record<string, string>): string {
  const members = team.members.map(({ name, session, agent, branch, isStopped }) => {
    const state = isStopped ? 'stopped' : session in busy ? 'working' : 'idle'
    return `  ${[name, state, agent, branch, `session ${session}`].filter(Boolean).join(' · ')}`
  })
  const tasks = team.tasks.map((task) => {
    const after = task.after.length > 0 && `after ${task.after.join(', ')}`
    const facts = [task.id, columnOf(team, task), task.owner ?? task.assignee, after, oneLine(task.title, 100)]
    return `  ${facts.filter(Boolean).join(' · ')}`
  })
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines] : [`${title} none`]
  return [...section('Teammates:', members), ...section('Tasks:', tasks)].join('\n')
}
