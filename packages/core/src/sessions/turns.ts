import { oneLine } from '../text'
import type { TurnOutcome } from './events'
import type { SessionLog } from './log'

const PROMPT_LENGTH = 80

export interface TurnSummary {
  /** From 1, among the turns that stand. */
  number: number
  /** The start of its prompt. */
  prompt: string
  time: number
  /** The `seq` at which the session was last without it. */
  before: number
  /** The `seq` of its `turn/end`. An unfinished turn has neither this nor an outcome. */
  end?: number
  outcome?: TurnOutcome
  /** Whether it started a call that does more than read. */
  hasEffects: boolean
}

/** The turns that stand, and the `seq` of the latest rewind that there is a point in undoing. */
export async function outline(log: SessionLog): Promise<{ turns: TurnSummary[]; lastRewind?: number }> {
  const turns: TurnSummary[] = []
  const prompts = new Map<number, string>()
  let lastRewind: number | undefined
  for await (const { type, data, seq, time } of log.timeline()) {
    const last = turns.at(-1)
    if (type === 'input/queued') prompts.set(seq, oneLine(data.text, PROMPT_LENGTH))
    if (type === 'session/rewound' && data.turns > 0) lastRewind = seq
    if (type === 'tool/start' && last) last.hasEffects ||= !data.readOnly
    if (type === 'checkpoint/taken' && last) last.hasEffects = true
    if (type === 'turn/end' && last) Object.assign(last, { end: seq, outcome: data.outcome })
    if (type !== 'turn/start') continue
    // A prompt that was queued during the turn ahead cannot mark the start, or that turn would lose its end.
    const before = (data.input > (last?.end ?? 0) ? data.input : seq) - 1
    turns.push({ number: turns.length + 1, prompt: prompts.get(data.input) ?? '', time, before, hasEffects: false })
  }
  return { turns, lastRewind }
}
