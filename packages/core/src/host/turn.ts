import { replyText } from '../llm/text'
import type { Usage } from '../llm/types'
import type { Delta, SessionEvent, SessionEvents, TurnOutcome } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import { addUsage, noUsage, usageOf } from '../usage/spending'

export interface TurnResult {
  outcome: TurnOutcome
  /** Why the turn ended, unless it is done. */
  message?: string
  /** The final reply, or the plan that nobody was there to accept. A turn that did not get that far has none. */
  answer: string
  steps: number
  usage: Usage
}

export interface TurnOptions {
  log: SessionLog
  /** The `seq` of the input that the turn answers. */
  input: number
  /** Iteration starts after this event. */
  after: number
  /** It steers or cancels the turn ahead of it, whose events are then part of the story. */
  sharesTurn?: boolean
  closing: AbortSignal
  /** Gives up the claim on the input. */
  release(): Promise<void>
  wake(): Promise<void>
}

/** After these, a session that was waiting may have something to do. */
const WAKING = [
  'approval/asked',
  'approval/decided',
  'turn/cancel',
  'turn/end',
  'session/configured',
  'input/queued',
  'child/progress',
]

/** The turn that answers one input. It runs whether or not anyone iterates it. */
export class Turn implements AsyncIterable<SessionEvent | Delta> {
  /** Rejects only when the host closes or the log cannot be written. A turn that fails has an `outcome`. */
  readonly result: Promise<TurnResult>
  readonly #failure = new AbortController()

  constructor(private readonly options: TurnOptions) {
    const { closing } = options
    const onClose = (): void => this.#failure.abort(closing.reason)
    closing.addEventListener('abort', onClose)
    this.result = this.#await().finally(options.release)
    this.result.catch(() => {}).finally(() => closing.removeEventListener('abort', onClose))
  }

  /** The `seq` of the prompt. */
  get input(): number {
    return this.options.input
  }

  /** The prompt, then the events and deltas of its turn. */
  async *[Symbol.asyncIterator](): AsyncGenerator<SessionEvent | Delta> {
    const { input, after, sharesTurn } = this.options
    const tally = new Tally(input)
    for await (const item of this.#follow()) {
      if (item.type !== 'delta') tally.add(item)
      const seq = item.type === 'delta' ? Infinity : item.seq
      if (seq > after && (sharesTurn || seq <= input || tally.isTaken || tally.result)) yield item
      if (tally.result) return
    }
  }

  /** Stops the turn, or withdraws its input if that is still queued. Another input's turn is never touched. */
  async cancel(): Promise<void> {
    const { log, input } = this.options
    await log.refresh()
    await log.commit(() => {
      const { turn, queue } = log.status
      const isOpen = turn?.inputs.includes(input) || queue.some((queued) => queued.input === input)
      return isOpen ? [{ type: 'turn/cancel', data: { input } }] : []
    })
  }

  #follow(isWatching = true): AsyncGenerator<SessionEvent | Delta> {
    const { log, input, after } = this.options
    return log.follow(Math.min(input, after), this.#failure.signal, isWatching)
  }

  async #await(): Promise<TurnResult> {
    const tally = new Tally(this.options.input)
    let running: Promise<void> | undefined
    const wake = (): void => {
      running = this.options.wake().catch((error) => this.#failure.abort(error))
    }
    wake()
    for await (const item of this.#follow(false)) {
      if (item.type !== 'delta') tally.add(item)
      if (tally.result) break
      if (WAKING.includes(item.type)) wake()
    }
    // With nothing else to do, the session is free for others by the time that the caller hears of the end.
    const { turn, queue } = this.options.log.status
    if (!turn && queue.length === 0) await running
    return tally.result as TurnResult
  }
}

export async function resultOf(log: SessionLog, input: number, after: number): Promise<TurnResult | undefined> {
  const tally = new Tally(input)
  for await (const event of log.read(after)) {
    tally.add(event)
    if (tally.result) break
  }
  return tally.result
}

/** Picks one input's turn out of a session's events, and sums it up. */
class Tally {
  /** Whether a turn has taken the input, at its start or as steering. */
  isTaken = false
  result?: TurnResult
  #answer = ''
  #proposed?: string
  #plan?: string
  #isCut = false
  #steps = 0
  readonly #usage = noUsage()

  constructor(private readonly input: number) {}

  add(event: SessionEvent): void {
    const { type, data } = event
    if (this.result) return
    if (type === 'turn/start' && data.input === this.input) this.isTaken = true
    if (type === 'step/start' && data.inputs?.includes(this.input)) this.isTaken = true
    if (this.isTaken) addUsage(this.#usage, usageOf(event))
    if (!this.isTaken) {
      const isWithdrawn = type === 'session/rewound' && (data.to < this.input || data.withdrawn.includes(this.input))
      if (isWithdrawn || (type === 'turn/cancel' && (data.all || data.input === this.input)))
        this.#end({ outcome: 'cancelled' })
    } else if (type === 'model/reply') this.#addReply(data)
    else if (type === 'approval/asked') this.#proposed = data.kind === 'plan' ? data.detail : undefined
    else if (type === 'approval/decided' && data.by === 'nobody') this.#plan = this.#proposed ?? this.#plan
    else if (type === 'turn/end') this.#end(data)
    else if (type === 'session/rewound') this.#end({ outcome: 'cancelled' })
  }

  #addReply({ parts, stop }: SessionEvents['model/reply']): void {
    const text = replyText(parts)
    const hasCalls = parts.some((part) => part.type === 'call')
    // A reply that reached the output limit goes on in the next one.
    this.#answer = hasCalls ? '' : (this.#isCut ? this.#answer : '') + text
    this.#isCut = stop === 'length' || stop === 'pause'
    this.#steps++
  }

  #end({ outcome, message }: SessionEvents['turn/end']): void {
    this.result = { outcome, message, answer: this.#plan ?? this.#answer, steps: this.#steps, usage: this.#usage }
  }
}
