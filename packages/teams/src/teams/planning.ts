import { count, defineTool, type Kernel, steering, type Tool, ToolError, z } from '@cinch/core'
import { activeMembers, checkDependencies, describeTeam, memberNamed, taskNamed } from './board'
import { checkChatter, Text } from './mail'
import { callerOf } from './seat'
import type { Team } from './state'

const MAX_TASKS = 200

export const Name = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,39}$/u, 'Use up to 40 letters, digits, _, . or -')
const After = z.array(Name).max(MAX_TASKS).describe('Ids of the tasks that must be done first')

const assigneeOf = (team: Team, name?: string): string | undefined => (name ? memberNamed(team, name).name : undefined)

export function addTasks(kernel: Kernel): Tool {
  const task = z.object({
    id: Name,
    title: z.string().trim().min(1).max(200),
    details: Text.optional().describe('All that its worker must know'),
    after: After.default([]),
    assignee: z.string().optional().describe('Without one, any free teammate takes it'),
  })
  return defineTool({
    name: 'task_add',
    description: 'Put tasks on the board. A free teammate is woken for each as soon as it is ready.',
    input: z.object({ tasks: z.array(task).min(1).max(MAX_TASKS) }),
    access: () => ({ session: true }),
    summary: ({ tasks }) => tasks.map(({ id }) => id).join(', '),
    async run({ tasks }, context) {
      const caller = await callerOf(kernel, context)
      await caller.change((change) => {
        const { team } = change
        if (team.tasks.length + tasks.length > MAX_TASKS)
          throw new ToolError(
            'BOARD_FULL',
            `A board holds ${MAX_TASKS} tasks. Make them larger, or start a new session.`,
          )
        for (const added of tasks) {
          if (team.tasks.some(({ id }) => id === added.id))
            throw new ToolError('TASK_EXISTS', `There is a task "${added.id}" already. Choose another id.`)
          change.record({ type: 'task/added', data: { ...added, assignee: assigneeOf(team, added.assignee) } })
        }
        checkDependencies(team.tasks)
      })
      const advice = activeMembers(caller.team).length === 0 ? ' There is no teammate yet: call team_add.' : ''
      return `Added ${count(tasks.length, 'task')}.${advice}`
    },
  })
}

export function changeTask(kernel: Kernel): Tool {
  return defineTool({
    name: 'task_change',
    description:
      'Put an unfinished task back on the board, for an assignee or for anyone, or drop it. Its worker is told to stop.',
    input: z.object({
      id: z.string(),
      assignee: z.string().optional(),
      after: After.optional(),
      drop: z.boolean().optional(),
    }),
    access: () => ({ session: true }),
    summary: ({ id, assignee }) => (assignee ? `${id} → ${assignee}` : id),
    async run({ id, assignee, after, drop }, context) {
      const caller = await callerOf(kernel, context)
      await caller.change((change) => {
        const { team } = change
        const task = taskNamed(team, id)
        if (task.state === 'done') throw new ToolError('TASK_DONE', `Task ${id} is done. Add a new one for more work.`)
        if (!drop) checkChatter(team)
        if (task.owner) change.tell(task.owner, `The lead took task ${id} from you. Stop working on it.`)
        const data = { id, after: after ?? task.after, assignee: assigneeOf(team, assignee), isDropped: drop }
        change.record({ type: 'task/changed', data })
        checkDependencies(team.tasks)
      })
      return describeTeam(caller.team, caller.lead.status.busy)
    },
  })
}

export function waitForTeam(kernel: Kernel): Tool {
  return defineTool({
    name: 'team_wait',
    description: 'Wait, at no cost, until there is news or nobody is working. Call it again to wait on.',
    input: z.object({}),
    access: () => ({ session: true }),
    summary: () => '',
    async run(_, context) {
      const { lead, team, change } = await callerOf(kernel, context)
      // After a halt, this offers the ready tasks again.
      await change(() => {})
      const { busy } = lead.status
      const working = team.members.map(({ session }) => session).filter((session) => session in busy)
      const hasNews = steering(lead.status).length > 0
      return { text: describeTeam(team, busy), parkOn: hasNews ? undefined : working, untilSteered: true }
    },
  })
}
