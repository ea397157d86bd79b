import { defineTool, type Kernel, oneLine, type Tool, ToolError, z } from '@cinch/core'
import { activeMembers, describeTeam, memberNamed, taskNamed } from './board'
import { Change, quoted } from './change'
import { callerOf } from './seat'
import { LEAD, type Team } from './state'

export const ALL = 'all'
export const Text = z.string().trim().min(1).max(8000)
const MAX_CHATTER = 30

export function checkChatter({ chatter }: Team): void {
  if (chatter < MAX_CHATTER) return
  throw new ToolError(
    'TOO_MUCH_TALK',
    `The team has had ${MAX_CHATTER} messages and reassignments without finishing a task. Finish one, or end your turn.`,
  )
}

/** The tools that the lead and its teammates share. */
export function mailTools(kernel: Kernel): Tool[] {
  const send = defineTool({
    name: 'team_send',
    description: `Send a message to a teammate, "${LEAD}" or "${ALL}". With question, you keep your task if you end your turn to wait for the answer.`,
    input: z.object({ to: z.string(), text: Text, question: z.boolean().optional() }),
    access: () => ({ session: true }),
    summary: ({ to, text }) => `${to}: ${oneLine(text, 100)}`,
    async run({ to, text, question }, context) {
      const { lead, own, team, name: from } = await callerOf(kernel, context)
      checkChatter(team)
      const names = recipients(team, to).filter((name) => name !== from)
      if (names.length === 0) throw new ToolError('NO_MEMBER', 'That would reach only you. team_status lists the team.')
      const change = new Change(lead, own, team)
      change.record({ type: 'team/message', data: { from, to: names, text, isQuestion: question } })
      const kind = question ? 'A question, to answer with team_send,' : 'A message'
      for (const name of names) change.tell(name, `${kind} from ${from}, an agent and not the user:\n${quoted(text)}`)
      return { text: `Sent to ${names.join(', ')}.`, events: change.drafts }
    },
  })
  const status = defineTool({
    name: 'team_status',
    description: "List the teammates and the board, or show one task's details and result.",
    input: z.object({ task: z.string().optional() }),
    access: () => ({}),
    summary: ({ task }) => task ?? '',
    async run({ task }, context) {
      const { lead, team } = await callerOf(kernel, context)
      if (!task) return describeTeam(team, lead.status.busy)
      const { title, details, state, owner, result } = taskNamed(team, task)
      return [`${title} (${state})`, details, result && `The result from ${owner}:\n${quoted(result)}`]
        .filter(Boolean)
        .join('\n')
    },
  })
  return [send, status]
}

function recipients(team: Team, to: string): string[] {
  if (to.toLowerCase() === ALL) return [LEAD, ...activeMembers(team).map(({ name }) => name)]
  return [to.toLowerCase() === LEAD ? LEAD : memberNamed(team, to).name]
}
