import { approvalFor, refusal } from '../approvals/request'
import { codeOf, messageOf, ToolError, throwIfStoreFailed } from '../errors'
import { hasTool, profileInEffect } from '../family/children'
import { isInside } from '../files'
import type { Boundary, Fs, Workspace } from '../sandbox/types'
import type { Decision, Draft } from '../sessions/events'
import { digestOfCall, type OpenCall } from '../sessions/status'
import { oneLine } from '../text'
import { validate } from './arguments'
import type { Pipeline } from './pipeline'
import { failedResult } from './results'
import type { Access, CheckedCall, Tool } from './types'
import { Verdict } from './verdict'

/** A call that may run now. */
export interface Admitted {
  tool: Tool
  call: CheckedCall
  /** The session's boundary, with whatever this call was granted. */
  boundary: Boundary
  workspace: Workspace
  summary: string
  notes?: string[]
  answer?: Decision
  readOnly: boolean
  parallel: boolean
}

/** Resolves to the call ready to run, or to the event that stops it: a failed result, or a question for a person. */
export async function admit(pipeline: Pipeline, open: OpenCall): Promise<Admitted | Draft> {
  try {
    const tool = await pipeline.findTool(open.name)
    if (open.malformed) throw new ToolError('BAD_ARGUMENTS', open.malformed)
    const { call, workspace } = await prepare(pipeline, tool, open)
    const { verdict, boundary } = await judge(pipeline, call, open)
    if (verdict.denials.length > 0) throw new ToolError('DENIED', verdict.denials.join(' '))

    const summary = tool.summary?.(call.args) ?? oneLine(JSON.stringify(call.args), 200)
    const approval = await approvalFor({ tool, call, boundary, summary }, verdict.questions, pipeline)
    const answer = open.decision
    // A refusal stands even if the question has lapsed since. Only a tool that itself asked gets to hear one.
    const isOwnQuestion = tool.asks && verdict.questions.length === 0
    if (answer?.decision === 'deny' && !isOwnQuestion) throw refusal(answer, open.approval?.questions ?? [])
    if (approval && answer?.digest !== approval.digest) {
      return { type: 'approval/asked', data: { ...approval, isConfined: await isConfined(pipeline, call, boundary) } }
    }
    if (approval?.always && answer?.decision === 'always') {
      await pipeline.kernel.need('policy').remember(call.profile.cwd, approval.always)
    }

    const { writes, exec, net, session } = call.access
    const readOnly = writes.length === 0 && exec === false && !net
    const granted = readOnly ? workspace : await pipeline.kernel.need('sandbox').open(call.session, boundary)
    const notes = verdict.notes.length > 0 ? verdict.notes : undefined
    return {
      tool,
      call,
      boundary,
      workspace: granted,
      summary,
      notes,
      answer,
      readOnly,
      parallel: readOnly && !session,
    }
  } catch (error) {
    throwIfStoreFailed(error)
    return failedResult(open.id, codeOf(error) ?? 'TOOL_FAILED', messageOf(error))
  }
}

async function isConfined({ kernel }: Pipeline, call: CheckedCall, granted: Boundary): Promise<boolean> {
  const { reads, exec, net, session } = call.access
  if (net || session || exec === true || granted.writable.length > call.boundary.writable.length) return false
  if (!reads.every((path) => isInside(path, granted.cwd))) return false
  return !exec || (await kernel.need('sandbox').report(granted)).complete
}

async function prepare(
  { kernel, log }: Pipeline,
  tool: Tool,
  { id, name, args }: OpenCall,
): Promise<{ call: CheckedCall; workspace: Workspace }> {
  const proposed = { session: log.id, id, name, args: JSON.parse(JSON.stringify(args)) }
  for (const listener of kernel.listeners('tool/prepare')) await listener(proposed, log)
  const valid = validate(tool, proposed.args)
  const profile = await profileInEffect(kernel, log)
  if (!hasTool(profile, name))
    throw new ToolError('DENIED', `This agent does not have the tool ${name}. Go on without it.`)
  const boundary = kernel.need('policy').boundary(profile)
  const workspace = await kernel.need('sandbox').open(log.id, boundary)
  const { fs } = workspace
  const access = await resolveAccess(tool.access?.(valid) ?? { exec: true }, fs)
  return { call: { session: log.id, id, name, args: valid, access, profile, boundary, fs }, workspace }
}

async function resolveAccess(access: Access, fs: Fs): Promise<Required<Access>> {
  const { exec = false, net = false, session = false } = access
  const resolve = (paths: string[] = []): Promise<string[]> => Promise.all(paths.map((path) => fs.resolve(path)))
  return { reads: await resolve(access.reads), writes: await resolve(access.writes), exec, net, session }
}

async function judge(
  { kernel, log }: Pipeline,
  call: CheckedCall,
  open: OpenCall,
): Promise<{ verdict: Verdict; boundary: Boundary }> {
  const verdict = new Verdict()
  const boundary = await kernel.need('policy').judge(call, verdict)
  for (const listener of kernel.listeners('tool/check')) {
    try {
      await listener(call, verdict)
    } catch (error) {
      throwIfStoreFailed(error)
      verdict.deny(`A policy check failed: ${kernel.explain(error)}`)
    }
  }
  if (log.status.inDoubt.some(({ digest }) => digest === digestOfCall(open))) {
    verdict.ask('The same call was interrupted earlier and may have taken effect. A new prompt can ask for it again.')
  }
  return { verdict, boundary }
}
