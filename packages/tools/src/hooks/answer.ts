import { headOf, type Json, messageOf, oneLine, z } from '@cinch/core'
import type { Exit } from './process'
import type { Hook } from './settings'

const MAX_TEXT = 10_000

/** What hooks said, in Cinch's terms. Nothing stands for "allow", which lifts no question or denial. */
export interface Answer {
  block?: string
  ask?: string
  /** Why the whole turn is to end. */
  stop?: string
  /** For the model. */
  context?: string
  /** For the user. */
  message?: string
  updatedInput?: Record<string, Json>
}

// A field of the wrong type must not cost the decision beside it.
const text = z.string().optional().catch(undefined)
const Output = z.object({
  continue: z.unknown().optional(),
  stopReason: text,
  systemMessage: text,
  decision: text,
  reason: text,
  hookSpecificOutput: z
    .object({
      additionalContext: text,
      permissionDecision: text,
      permissionDecisionReason: text,
      updatedInput: z.record(z.string(), z.json()).optional().catch(undefined),
    })
    .catch({}),
})

export function answerOf({ event, command }: Hook, { code, stdout, stderr }: Exit, isRemote = false): Answer {
  const name = `The ${event} hook \`${oneLine(command, 80)}\``
  const isJson = stdout.startsWith('{')
  const isContext = code === 0 && !isJson && ['SessionStart', 'UserPromptSubmit'].includes(event)
  const answer = isJson ? readJson(stdout, name) : { context: isContext ? stdout : undefined }
  if (code === 2) return { ...answer, block: stderr || answer.block || `${name} gave no reason.` }
  if (code === 0 || isJson) return answer
  // A guard that needs the project's files fails at every call there, and must not wave them all through.
  if (isRemote && event === 'PreToolUse')
    return { ask: `${name} failed. It runs on this machine, without the remote workspace's files. ${stderr}`.trim() }
  return { message: `${name} failed${code ? ` with exit code ${code}` : ''}, and blocks nothing. ${stderr}`.trim() }
}

/** Hooks run side by side, so every objection counts. Of several rewrites, the last in the settings does. */
export function combine(answers: Answer[]): Answer {
  const all = (key: Exclude<keyof Answer, 'updatedInput'>): string | undefined =>
    answers.flatMap((answer) => headOf(answer[key] ?? '', MAX_TEXT) || []).join('\n') || undefined
  const updatedInput = answers.findLast((answer) => answer.updatedInput)?.updatedInput
  return {
    block: all('block'),
    ask: all('ask'),
    stop: all('stop'),
    context: all('context'),
    message: all('message'),
    updatedInput,
  }
}

function readJson(stdout: string, name: string): Answer {
  try {
    const { hookSpecificOutput: specific, ...output } = Output.parse(JSON.parse(stdout))
    const decisions = [specific.permissionDecision, output.decision]
    const reason = specific.permissionDecisionReason || output.reason || `${name} gave no reason.`
    return {
      block: decisions.includes('deny') || decisions.includes('block') ? reason : undefined,
      // A call that waits for a person is what Cinch has for "defer".
      ask: decisions.includes('ask') || decisions.includes('defer') ? reason : undefined,
      stop: output.continue === false ? output.stopReason || `${name} gave no reason.` : undefined,
      context: specific.additionalContext,
      message: output.systemMessage,
      updatedInput: specific.updatedInput,
    }
  } catch (error) {
    return { message: `${name} printed broken JSON, which is ignored: ${messageOf(error)}` }
  }
}
