import { CinchError, type SessionEvent, type SessionLog, Timeline, type ToolSchema } from '@cinch/core'
import { eventsAt } from './list'
import { callOf, lastUpTo, Outline } from './outline'
import type { Span } from './spans'
import type { Step } from './steps'

export interface Detail {
  event: SessionEvent
  previousHash?: string
  isUndone: boolean
  turn: number
  /** Every event of its call or its step, itself included. */
  related: SessionEvent[]
  spans: Span[]
  /** Its own step, or the one whose reply made its call. */
  step?: Step
  /** As the model was told of the tool then. */
  schema?: ToolSchema
}

export async function eventAt(log: SessionLog, seq: number): Promise<SessionEvent> {
  for await (const event of eventsAt(log, [seq])) return event
  throw new CinchError('NOT_FOUND', `There is no event ${seq}. The session ends at event ${log.head.seq}.`)
}

export async function detailOf(log: SessionLog, seq: number): Promise<Detail> {
  const event = await eventAt(log, seq)
  const outline = await Outline.of(log)
  const call = outline.calls.get(callOf(event))
  const latest = lastUpTo(outline.steps.all, seq)
  const step = call || latest?.seq === seq || latest?.end?.seq === seq ? latest : undefined
  const seqs = call?.seqs ?? (step?.end ? [step.seq, step.end.seq] : [seq])
  const { turn, epoch: epochSeq } = outline.markAt(seq)
  const epoch = call && epochSeq ? await eventAt(log, epochSeq) : undefined
  return {
    event,
    previousHash: seq > 1 ? (await log.store.read(log.id, seq - 2, 1))[0]?.hash : undefined,
    isUndone: !(await Timeline.of(log.store, log.id, Infinity)).has(seq),
    turn,
    related: await Promise.all(seqs.map((other) => eventAt(log, other))),
    spans: outline.spans.all.filter((span) => seqs.includes(span.seq)),
    step: step && { ...step, miss: outline.steps.missOf(step) },
    schema: epoch?.type === 'prompt/epoch' ? epoch.data.tools.find(({ name }) => name === call?.tool) : undefined,
  }
}
