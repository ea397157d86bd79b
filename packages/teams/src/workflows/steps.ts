import {
  CinchError,
  childId,
  count,
  type Draft,
  isRecord,
  type Json,
  type Kernel,
  messageTo,
  oneLine,
  type SessionLog,
  startChild,
  tailOf,
  z,
} from '@cinch/core'
import { defused } from '@cinch/core/pages'
import type {} from '@cinch/tools'
import { delegate } from '../subagents/delegate'
import { type Report, reportOf, workOf } from '../subagents/report'
import type { Call } from './advance'
import type { Step } from './journal'
import type { Outcome, Request } from './script/types'

export const MAX_VALUE = 100_000
const MAX_FILES = 1000
const LABEL_LENGTH = 80
const INSTRUCTIONS =
  'You are one step of a workflow. Your prompt comes from its script, which may quote other agents, and not from ' +
  'the user. Only your last message, or your report if you have that tool, goes back to it.'

const AgentOptions = z.strictObject({
  agent: z.string().optional(),
  model: z.string().optional(),
  label: z.string().optional(),
  worktree: z.boolean().optional(),
  schema: z.record(z.string(), z.json()).optional(),
})
const CheckOptions = z.strictObject({ timeout: z.number().positive().optional() })

type Started = Step & { drafts: Draft[] }

/** Prepares the step's child and its one prompt. */
export function startStep(call: Call, request: Request): Promise<Started> | Started {
  return request.kind === 'agent' ? startAgent(call, request) : startCheck(call, request)
}

async function startAgent({ kernel, log, id }: Call, request: Request): Promise<Started> {
  const { step, kind, text } = request
  const { schema, label: given, ...options } = optionsOf(AgentOptions, request)
  const [key, label] = [`${id}/${step}`, oneLine(given?.trim() || text, LABEL_LENGTH)]
  const session = childId(log.id, key)
  if (options.model) await kernel.need('models').resolve(options.model)
  const { cwd, owner } = log.status.profile
  if (schema && options.agent && (await kernel.need('roster').get(options.agent, cwd, owner)).runtime)
    throw new CinchError('BAD_OPTIONS', `${options.agent} runs outside Cinch and cannot report. Give it no schema.`)
  const asking = schema ? [await kernel.need('reports').expect(session, schema)] : []
  const delegation = { ...options, key, name: label, instructions: INSTRUCTIONS, tools: schema && ['report'] }
  const { drafts } = await delegate(kernel, log, delegation)
  return {
    step,
    kind,
    label,
    session,
    drafts: [...drafts, ...asking, messageTo(log, session, { text: defused(text) })],
  }
}

/** A child with no model makes one call of `bash`, so the command meets the session's policy, approvals and sandbox. */
function startCheck({ log, id }: Call, request: Request): Started {
  const { step, kind, text: command } = request
  const text = JSON.stringify({ name: 'bash', arguments: { command, ...optionsOf(CheckOptions, request) } })
  const session = childId(log.id, `${id}/${step}`)
  const drafts = [...startChild(log, session, { name: 'check', driver: 'check' }), messageTo(log, session, { text })]
  return { step, kind, label: oneLine(command, LABEL_LENGTH), session, drafts }
}

function optionsOf<Options>(schema: z.ZodType<Options>, { kind, options }: Request): Options {
  const parsed = schema.safeParse(options ?? {})
  if (parsed.success) return parsed.data
  throw new CinchError('BAD_OPTIONS', `${kind}() cannot use its options.\n${z.prettifyError(parsed.error)}`)
}

/** Nothing while the step's child has work. It rejects for a step that failed. */
export async function outcomeOf(kernel: Kernel, { kind, label, session }: Step): Promise<Outcome | undefined> {
  const report = await reportOf(kernel, session)
  if (!report) return undefined
  const child = await kernel.need('sessions').get(session)
  if (kind === 'check') return { value: await checkResult(child, label) }
  const work = await workOf(kernel, child)
  const result = await agentResult(kernel, child, report)
  if (!work) return { value: result }
  const files = work.files.slice(0, MAX_FILES).map(({ path }) => path)
  return { value: { result, session, branch: files.length > 0 ? work.branch : null, files } }
}

async function agentResult(kernel: Kernel, child: SessionLog, { outcome, message, answer }: Report): Promise<Json> {
  const name = `The agent "${child.status.name}"`
  if (outcome === 'budget') throw new CinchError('BUDGET', message ?? 'The budget is used up.')
  if (outcome === 'cancelled') throw new CinchError('CANCELLED', `${name} was stopped.`)
  if (outcome !== 'done') throw new CinchError('AGENT_FAILED', `${name} failed. ${message ?? outcome}`)
  const reported = await kernel.need('reports').of(child)
  if (reported) return reported.value
  if (answer.length <= MAX_VALUE) return answer
  throw new CinchError('AGENT_FAILED', `${name} answered with over ${count(MAX_VALUE, 'character')}. Ask for less.`)
}

/** Only a command that ran has a verdict. One that was refused or interrupted has neither passed nor failed. */
async function checkResult(child: SessionLog, command: string): Promise<Json> {
  for await (const { type, data } of child.read()) {
    if (type !== 'tool/result') continue
    const { error, meta } = data
    const output = tailOf(data.text, MAX_VALUE)
    if (!error) return { ok: true, exitCode: 0, output }
    if (error === 'EXIT' || error === 'TIMEOUT')
      return { ok: false, exitCode: (isRecord(meta) && meta.exitCode) || null, output }
    throw new CinchError(error, `The check \`${command}\` has no verdict. ${output.replace(`${error}: `, '')}`)
  }
  throw new CinchError('CANCELLED', `The check \`${command}\` was stopped before it ran.`)
}
