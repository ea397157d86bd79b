import { type Context, oneLine, PerTurn, type SessionLog, z } from '@cinch/core'
import { placesOf } from '../agents/places'
import type {} from '../agents/types'

export const name = 'subagents'
export const inject = ['tools', 'prompt', 'roster']
export const needs = ['sessions']

const Input = z.object({
  prompt: z.string().default(''),
  agent: z.string().optional().describe('explorer, planner, reviewer (all read-only), or one that a note lists'),
  worktree: z.boolean().optional().describe('It edits its own git worktree, for you to merge'),
  background: z.boolean().optional().describe('Go on; its report comes later as a message'),
  id: z.string().optional().describe('An earlier subagent, to follow up or stop'),
  stop: z.boolean().optional(),
})
export type SubagentInput = z.infer<typeof Input>

export function apply(ctx: Context): void {
  const { kernel, host, roster } = ctx
  const mayDelegate = ({ status }: SessionLog): boolean => status.lineage.length < roster.limits.maxDepth

  ctx.tools.register({
    name: 'subagent',
    description:
      'Hand a large, self-contained task to an agent that sees only your prompt, and get its report. ' +
      'Calls in one reply run in parallel.',
    input: Input,
    listed: mayDelegate,
    access: () => ({ session: true }),
    summary: ({ prompt, agent, id, stop }) => oneLine(stop ? `stop ${id}` : `${id || agent || 'new'}: ${prompt}`, 200),
    run: async (args, call) => (await import('./tool')).runSubagent(kernel, args, call),
  })

  const notes = new PerTurn<string | undefined>()
  async function index(log: SessionLog): Promise<string | undefined> {
    const { cwd, owner } = log.status.profile
    if (!mayDelegate(log) || placesOf(host, cwd, owner).length === 0) return undefined
    return (await import('./index-note')).indexNote(kernel, log)
  }
  ctx.prompt.register({ name: 'agents', place: 'note', order: 25, text: (log) => notes.get(log, () => index(log)) })

  ctx.on('turn/settle', async (log, end) => {
    if (log.status.lineage.length > 0) return (await import('./background')).reportBack(kernel, log, end)
    return end.outcome === 'cancelled' ? (await import('./background')).holdReports(log) : undefined
  })
}
