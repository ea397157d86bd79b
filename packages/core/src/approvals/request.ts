import { ToolError } from '../errors'
import { digestOf } from '../json'
import type { Boundary } from '../sandbox/types'
import type { Approval, Decision } from '../sessions/events'
import { wrappedFs } from '../tools/fs'
import type { Pipeline } from '../tools/pipeline'
import type { CheckedCall, Tool } from '../tools/types'
import type { Question } from '../tools/verdict'

interface Subject {
  tool: Tool
  call: CheckedCall
  boundary: Boundary
  summary: string
}

/** What to put to a person before the call runs, if anything. */
export async function approvalFor(
  { tool, call, boundary, summary }: Subject,
  raised: Question[],
  pipeline: Pipeline,
): Promise<Approval | undefined> {
  const own = tool.asks?.(call.args, call)
  const questions: Question[] = own ? [{ reason: own.reason }, ...raised] : raised
  if (questions.length === 0) return undefined

  const { exec } = call.access
  const fs = await wrappedFs(pipeline, call, call.fs)
  const preview = await tool.preview?.(call.args, { fs, view: (projection) => pipeline.log.view(projection) })
  const detail = preview ?? (typeof exec === 'string' ? exec : JSON.stringify(call.args, null, 2))
  const rules = [...new Set(questions.flatMap(({ rules = [] }) => rules))]
  return {
    kind: own?.kind ?? 'permission',
    call: call.id,
    tool: call.name,
    summary,
    detail,
    questions,
    always: questions.every((question) => question.rules?.length) ? rules : undefined,
    choices: own?.choices,
    digest: digestOf([call.name, call.args, call.access, boundary, questions, detail]),
  }
}

export function refusal({ by, note }: Decision, questions: Question[]): ToolError {
  const advice = 'Do not work around this: go on without it, or tell the user what you need.'
  if (by === 'person')
    return new ToolError('DENIED', `The user refused this call. ${note ? `They said: ${note}` : advice}`)
  const reasons = questions.map(({ reason, flag }) => (flag ? `${reason} (${flag} would allow it.)` : reason)).join(' ')
  return new ToolError('DENIED', `This call needs approval, and nobody is there to give it. ${reasons} ${advice}`)
}
