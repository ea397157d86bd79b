import { addUsage, noUsage, type SessionEvent, type SessionLog, usageOf } from '@cinch/core'
import { paced } from './paced'
import { Spans } from './spans'
import { Steps } from './steps'

/** What holds from `seq` on: the turn's number among those that stood, and the `prompt/epoch` in force. */
interface Mark {
  seq: number
  turn: number
  epoch?: number
}

/**
 * The figures of a whole log, without its text. It is no projection, because it keeps what a rewind undid: that time
 * and money were spent all the same.
 */
export class Outline {
  readonly spans = new Spans()
  readonly steps = new Steps()
  readonly usage = noUsage()
  /** Each call's tool and events. */
  readonly calls = new Map<string, { tool: string; seqs: number[] }>()
  /** Requests whose price is unknown. */
  unpriced = 0
  readonly #marks: Mark[] = []
  #seq = 0
  #reading: Promise<unknown> = Promise.resolve()

  /** It lasts as long as the log does, which is while something watches or runs the session. */
  static readonly #known = new WeakMap<SessionLog, Outline>()

  static async of(log: SessionLog): Promise<Outline> {
    const outline = Outline.#known.get(log) ?? new Outline()
    Outline.#known.set(log, outline)
    const read = outline.#reading.then(async () => {
      for await (const event of paced(log.read(outline.#seq))) outline.#add(event)
    })
    outline.#reading = read.catch(() => {})
    await read
    return outline
  }

  markAt(seq: number): Mark {
    return lastUpTo(this.#marks, seq) ?? { seq: 0, turn: 0 }
  }

  #add(event: SessionEvent): void {
    const { type, data, seq } = event
    const usage = usageOf(event)
    this.#seq = seq
    addUsage(this.usage, usage)
    if ((usage || type === 'model/reply') && usage?.cost === undefined) this.unpriced++
    this.spans.add(event)
    this.steps.add(event, this.spans.clock, this.usage.cost)

    if (type === 'turn/start') this.#marks.push({ ...this.markAt(seq), seq, turn: this.markAt(seq).turn + 1 })
    if (type === 'prompt/epoch') this.#marks.push({ ...this.markAt(seq), seq, epoch: seq })
    if (type === 'session/rewound') this.#marks.push({ ...this.markAt(data.to), seq })
    if (type === 'tool/call') this.calls.set(data.id, { tool: data.name, seqs: [] })
    this.calls.get(callOf(event))?.seqs.push(seq)
  }
}

/** The id of the call that an event belongs to, or else an empty string. */
export function callOf({ type, data }: SessionEvent): string {
  if (type === 'tool/call' || type === 'tool/start' || type === 'tool/parked' || type === 'tool/result') return data.id
  return type === 'approval/asked' || type === 'approval/decided' ? data.call : ''
}

/** `items` are in the order of their `seq`. */
export function lastUpTo<Item extends { seq: number }>(items: readonly Item[], seq: number): Item | undefined {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((items[middle] as Item).seq <= seq) low = middle + 1
    else high = middle
  }
  return items[low - 1]
}
