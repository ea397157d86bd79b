import { type Delta, type SessionEvent, type SessionLog, tailOf } from '@cinch/core'

const MAX_OUTPUT = 16_000
const ENDS_STREAM = ['step/start', 'model/reply', 'model/failed', 'turn/end']

/** All that was stored has been sent, and what follows is live. */
interface CaughtUp {
  type: 'caught-up'
  seq: number
}

/** The text that this process has streamed and no event holds yet, for whoever joins in the middle. */
export class Streamed {
  readonly #bySession = new Map<string, Delta[]>()

  add(delta: Delta): void {
    const { session, kind, call } = delta
    const deltas = this.#bySession.get(session) ?? []
    const at = deltas.findIndex((other) => other.kind === kind && other.call === call)
    const text = (deltas[at]?.text ?? '') + delta.text
    const joined = { ...delta, text: kind === 'output' ? tailOf(text, MAX_OUTPUT) : text }
    if (kind === 'reset') this.#bySession.delete(session)
    else this.#bySession.set(session, at < 0 ? [...deltas, joined] : deltas.with(at, joined))
  }

  settle({ type, session, data }: SessionEvent): void {
    if (ENDS_STREAM.includes(type)) this.#bySession.delete(session)
    if (type !== 'tool/result') return
    this.#bySession.set(session, this.#bySession.get(session)?.filter(({ call }) => call !== data.id) ?? [])
  }

  /** The stored events after `after`, the text so far, and then both as they come. */
  async *follow(log: SessionLog, after: number, signal: AbortSignal): AsyncGenerator<SessionEvent | Delta | CaughtUp> {
    const { seq } = log.head
    const present = [...(this.#bySession.get(log.id) ?? []), { type: 'caught-up', seq } as const]
    // Starting one event early gives a place for `present`, with no pause in which a delta could be missed.
    for await (const item of log.follow(Math.min(after, seq - 1), signal)) {
      if (item.type === 'delta' || item.seq > after) yield item
      if (item.type !== 'delta' && item.seq === seq) yield* present
    }
  }
}
