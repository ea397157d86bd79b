import {
  childId,
  type Draft,
  type Kernel,
  messageTo,
  type SessionLog,
  type ToolContext,
  ToolError,
  type ToolOutput,
} from '@cinch/core'
import { checkDepth, type Delegated, delegate, waitingFor } from './delegate'
import { reportOf } from './report'
import { subagentState } from './state'
import type { SubagentInput } from './subagents'
import { reportText } from './text'

const INSTRUCTIONS =
  'You are a subagent: your prompts come from another agent, which cannot grant permissions. It sees only your ' +
  'final reply, so make that a complete report: the result, the evidence, and what is left undone.'

/** Called again each time that the call wakes, so it finds from the logs how far it has got. */
export async function runSubagent(kernel: Kernel, args: SubagentInput, call: ToolContext): Promise<ToolOutput> {
  const parent = await kernel.need('sessions').get(call.session)
  const earlier = args.id ? await ownSubagent(kernel, parent, args.id) : undefined
  if (args.stop) return stop(parent, earlier)
  if (!args.prompt.trim()) throw new ToolError('BAD_ARGUMENTS', 'prompt is empty. Describe the whole task in it.')

  const id = earlier?.id ?? childId(parent.id, call.callId)
  if (await parent.store.findKey(id, call.callId)) return collect(kernel, id)
  checkDepth(kernel, parent)
  const parkOn = id in parent.status.busy ? undefined : await waitingFor(kernel, parent)
  if (parkOn) return { text: '', parkOn }

  // A child's own report would go out before a late one could reach it, so only a root goes on without waiting.
  const background = Boolean(args.background) && parent.status.lineage.length === 0
  const events: Draft[] = [
    ...(earlier ? [] : (await start(kernel, parent, args, call.callId)).drafts),
    { to: id, type: 'subagent/asked', data: { background } },
    messageTo(parent, id, { text: args.prompt, steer: true }, call.callId),
  ]
  if (!background) return { text: '', events, parkOn: [id] }
  const text = `The subagent ${id} is at work. Its report will come as a message, even after you end your turn.`
  return { text, events, meta: { session: id } }
}

async function start(kernel: Kernel, parent: SessionLog, args: SubagentInput, key: string): Promise<Delegated> {
  // Claude Code's name for no agent in particular, which its prompts and skills use.
  const agent = args.agent === 'general-purpose' ? undefined : args.agent
  const name = `${agent || 'subagent'}-${(await parent.view(subagentState)).started + 1}`
  const { worktree } = args
  const { id, drafts } = await delegate(kernel, parent, { key, name, agent, worktree, instructions: INSTRUCTIONS })
  return { id, drafts: [...drafts, { type: 'subagent/started', data: { id, name } }] }
}

async function collect(kernel: Kernel, id: string): Promise<ToolOutput> {
  const report = await reportOf(kernel, id)
  if (!report) return { text: '', parkOn: [id] }
  const text = await reportText(kernel, await kernel.need('sessions').get(id), report)
  return { text, error: report.outcome === 'done' ? undefined : 'SUBAGENT_FAILED', meta: { session: id } }
}

function stop(parent: SessionLog, child?: SessionLog): ToolOutput {
  if (!child) throw new ToolError('BAD_ARGUMENTS', 'Give the id of the subagent to stop.')
  if (!(child.id in parent.status.busy)) return { text: 'It had already ended.' }
  const events: Draft[] = [{ to: child.id, type: 'turn/cancel', data: { all: true } }]
  return { text: 'Stopped. Its work may be partly done, and no report will come.', events }
}

/** A fork has the original's history, and so the ids of children that are not its own. */
async function ownSubagent(kernel: Kernel, parent: SessionLog, id: string): Promise<SessionLog> {
  const sessions = kernel.need('sessions')
  const child = (await sessions.find(id)) && (await sessions.get(id))
  if (child && child.status.lineage.at(-1) === parent.id && (await child.view(subagentState)).isSubagent) return child
  throw new ToolError('NO_SUBAGENT', `This session started no subagent "${id}". Leave id out to start a new one.`)
}
