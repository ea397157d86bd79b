import { codeOf, ModelError, messageOf, throwIfStoreFailed } from '../errors'
import { isRecord, MAX_NESTING, nestsTooDeep } from '../json'
import type { Kernel } from '../kernel/kernel'
import type { RawCallPart, Reply } from '../llm/types'
import type { Call, Draft } from '../sessions/events'
import { oneLine } from '../text'

/** A reply and its calls commit together, so the log never holds half of one. */
export function replyEvents(
  { parts, model, ...reply }: Reply & { firstTokenMs?: number },
  asked: string,
  callCount: number,
): Draft[] {
  const calls: Draft[] = []
  const kept = reply.stop === 'refusal' ? parts.filter((part) => part.type !== 'call') : parts
  const stored = kept.map((part) => {
    if (part.type !== 'call') return part
    const id = callId(callCount + calls.length + 1)
    const mayBeCut = reply.stop === 'length' && part === kept.at(-1)
    calls.push({ type: 'tool/call', data: { id, name: validName(part.name), ...argumentsOf(part, mayBeCut) } })
    return { type: 'call' as const, id, native: part.native }
  })
  return [{ type: 'model/reply', data: { ...reply, model: model ?? asked, parts: stored } }, ...calls]
}

export function failureEvent(error: unknown, kernel: Kernel): Draft {
  throwIfStoreFailed(error)
  const { retryable = false, retryAfterMs, contextWindow } = error instanceof ModelError ? error.details : {}
  const code = codeOf(error) ?? 'ADAPTER_FAILED'
  return {
    type: 'model/failed',
    data: { code, message: kernel.explain(error), retryable, retryAfterMs, contextWindow },
  }
}

/** Providers' own ids repeat, or are refused by other providers. Mistral is the strictest: nine letters and digits. */
function callId(number: number): string {
  return `call${number.toString(36).padStart(5, '0')}`
}

/** A name that a provider refuses would fail every later request, even though the call was only answered as unknown. */
function validName(name: string): string {
  return (
    name
      .trim()
      .replace(/[^\w-]/g, '_')
      .slice(0, 64) || 'unnamed'
  )
}

/** Broken arguments are never repaired: a prefix of a command or a file is a different command or file. */
function argumentsOf({ json }: RawCallPart, mayBeCut: boolean): Pick<Call, 'args' | 'malformed'> {
  if (!json.trim() && !mayBeCut) return { args: {} }
  try {
    const args = JSON.parse(json) ?? {}
    if (!isRecord(args)) throw new Error('they are not an object')
    if (nestsTooDeep(args)) throw new Error(`they nest deeper than ${MAX_NESTING} levels`)
    return { args: args as Call['args'] }
  } catch (error) {
    const malformed = mayBeCut
      ? 'Your reply reached the output limit in the middle of this call, so it did not run. Do the work in smaller calls.'
      : `The call did not run, because its arguments are not a valid JSON object (${messageOf(error)}). ` +
        `Send it again with valid JSON. You sent: ${oneLine(json, 300)}`
    return { args: {}, malformed }
  }
}
