// Both halves use this file, so it imports only types.
import type { SessionEvent } from '@cinch/core'

/** What the line at a turn's end says. */
export interface TurnFacts {
  /** Its `turn/start`. */
  start?: { seq: number; time: number }
  cost?: number
  /** The last thing that the model said. */
  answer: string
  hasEffects: boolean
}

export function textOf({ parts }: Extract<SessionEvent, { type: 'model/reply' }>['data'], kind = 'text'): string {
  return parts.map((part) => (part.type === kind && 'text' in part ? part.text : '')).join('')
}

/** Goes on backwards through `events`, which come just before those already `known`, as far as the turn's start. */
export function gather(events: readonly SessionEvent[], known?: TurnFacts): TurnFacts {
  const facts = { answer: '', hasEffects: false, ...known }
  for (let at = events.length - 1; at >= 0 && !facts.start; at--) {
    const { type, data, seq, time } = events[at] as SessionEvent
    const cost = 'usage' in data ? data.usage?.cost : undefined
    if (cost !== undefined) facts.cost = (facts.cost ?? 0) + cost
    if (type === 'model/reply') facts.answer ||= textOf(data)
    if (type === 'checkpoint/taken') facts.hasEffects = true
    if (type === 'turn/start') facts.start = { seq, time }
  }
  return facts
}
