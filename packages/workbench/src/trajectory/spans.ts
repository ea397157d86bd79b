import { oneLine, printable, type SessionEvent } from '@cinch/core'

export type Lane = 'turn' | 'input' | 'model' | 'tools' | 'person'

export interface Span {
  lane: Lane
  /** Calls that run together take different tracks of their lane. */
  track: number
  /** The event that began it. */
  seq: number
  label: string
  /** On the timeline's clock, which stands still between turns. An open span has no `to`. */
  from: number
  to?: number
  time: number
  /** How long it really took. That is unknown while it runs, and when a crash ended it. */
  ms?: number
  failed?: boolean
}

/** The most of the timeline that a stretch takes in which nothing ran, such as a wait for a person. */
const LONGEST_LULL_MS = 5000
const LABEL_LENGTH = 60
const MAX_TRACKS = 6

/** Where a session's time went. */
export class Spans {
  readonly all: Span[] = []
  /** By the wall clock, so calls that ran together count once. */
  readonly spent = { model: 0, tools: 0, person: 0 }
  clock = 0
  #time = 0
  readonly #open = new Map<string, Span>()
  readonly #parked = new Set<string>()

  /** What the clock would say now, if the session is running. */
  get now(): number {
    return this.clock + (this.#isOpen('model') || this.#isOpen('tools') ? Math.max(0, Date.now() - this.#time) : 0)
  }

  add(event: SessionEvent): void {
    const { type, data } = event
    if (type === 'tool/parked') this.#parked.add(data.id)
    // A call that starts again after its children's work has been under way all along.
    if (type === 'tool/start' && this.#parked.delete(data.id)) return void this.#advance(event.time)
    if (type === 'step/start') this.#abandon('step')
    if (type === 'tool/start' || (type === 'tool/result' && data.error === 'OUTCOME_UNKNOWN')) this.#abandon(data.id)
    // A summary has no event for its start. Within a turn, it was asked for right after the event before.
    if (type === 'context/summarized' && this.#isOpen('turn'))
      this.#begin('step', 'model', { seq: event.seq, time: this.#time })
    this.#advance(event.time)
    this.#mark(event)
  }

  #mark(event: SessionEvent): void {
    const { type, data } = event
    if (type === 'input/queued') this.#begin('input', 'input', event, data.text)
    if (type === 'input/queued') this.#end('input')
    if (type === 'turn/start') this.#begin('turn', 'turn', event)
    if (type === 'step/start') this.#begin('step', 'model', event)
    if (type === 'model/reply' || type === 'context/summarized') this.#end('step')
    if (type === 'model/failed') this.#end('step', true)
    if (type === 'approval/asked') this.#begin(`ask ${data.call}`, 'person', event, data.summary)
    if (type === 'approval/decided') this.#end(`ask ${data.call}`, data.decision === 'deny')
    if (type === 'tool/start') this.#begin(data.id, 'tools', event, data.summary)
    if (type === 'tool/result') for (const key of [data.id, `ask ${data.id}`]) this.#end(key, Boolean(data.error))
    if (type === 'turn/end' || type === 'session/rewound') for (const key of this.#open.keys()) this.#end(key)
  }

  #advance(time: number): void {
    const passed = Math.max(0, time - this.#time)
    this.#time = time
    for (const lane of ['model', 'tools', 'person'] as const) if (this.#isOpen(lane)) this.spent[lane] += passed
    if (this.#isOpen('model') || this.#isOpen('tools')) this.clock += passed
    else if (this.#open.size > 0) this.clock += Math.min(passed, LONGEST_LULL_MS)
  }

  #isOpen(lane: Lane, track?: number): boolean {
    for (const span of this.#open.values()) if (span.lane === lane && span.track === (track ?? span.track)) return true
    return false
  }

  #begin(key: string, lane: Lane, { seq, time }: { seq: number; time: number }, text = ''): void {
    this.#end(key)
    let track = 0
    while (track < MAX_TRACKS - 1 && this.#isOpen(lane, track)) track++
    const span = { lane, track, seq, time, label: printable(oneLine(text, LABEL_LENGTH)), from: this.clock }
    this.#open.set(key, span)
    this.all.push(span)
  }

  #end(key: string, failed = false): void {
    const span = this.#open.get(key)
    if (span) Object.assign(span, { to: this.clock, ms: Math.max(0, this.#time - span.time), failed })
    this.#open.delete(key)
  }

  /** Its process died, and the time until another took over was nobody's work. */
  #abandon(key: string): void {
    const span = this.#open.get(key)
    if (span) Object.assign(span, { to: this.clock, failed: true })
    this.#open.delete(key)
  }
}
