import type { Row, Store } from '../store/types'
import { eventOf } from './chain'
import type { SessionEvent, SessionEvents } from './events'

const PAGE_SIZE = 200

/** A page at a time, so that no caller ever holds a whole log. */
export async function* readRows(
  store: Pick<Store, 'read'>,
  session: string,
  after: number,
  upTo = Infinity,
): AsyncGenerator<Row> {
  for (let seq = after; seq < upTo; ) {
    const rows = await store.read(session, seq, Math.min(PAGE_SIZE, upTo - seq))
    for (const row of rows) if (row.seq <= upTo) yield row
    if (rows.length < PAGE_SIZE) return
    seq = rows.at(-1)?.seq ?? upTo
  }
}

export async function* readEvents(
  store: Store,
  session: string,
  after: number,
  upTo?: number,
): AsyncGenerator<SessionEvent> {
  for await (const row of readRows(store, session, after, upTo)) yield eventOf(session, row)
}

type Rewind = { seq: number; data: Pick<SessionEvents['session/rewound'], 'to' | 'withdrawn'> }

/** Which events stand at one point of a log, once its rewinds have had their way. */
export class Timeline {
  /** Oldest first, and both ends count. Each but the first starts with a rewind. */
  readonly #spans: { first: number; last: number }[] = []
  readonly #withdrawn = new Set<number>()

  constructor(rewinds: readonly Rewind[], upTo: number) {
    let last = upTo
    for (const { seq, data } of rewinds.toReversed()) {
      if (seq > last) continue
      this.#spans.unshift({ first: seq, last })
      for (const input of data.withdrawn) this.#withdrawn.add(input)
      last = data.to
    }
    this.#spans.unshift({ first: 1, last })
  }

  static async of(store: Store, session: string, upTo: number): Promise<Timeline> {
    const rows = await store.readRewinds(session)
    return new Timeline(
      rows.map(({ seq, data }) => ({ seq, data: JSON.parse(data) })),
      upTo,
    )
  }

  /** Whether nothing was rewound after `seq`, so that what was true then need only be added to. */
  continuesFrom(seq: number): boolean {
    return this.#spans.every(({ first }) => first <= seq)
  }

  has(seq: number): boolean {
    return !this.#withdrawn.has(seq) && this.#spans.some(({ first, last }) => first <= seq && seq <= last)
  }

  async *read(store: Store, session: string, after: number): AsyncGenerator<SessionEvent> {
    for (const { first, last } of this.#spans) {
      for await (const row of readRows(store, session, Math.max(after, first - 1), last)) {
        if (!this.#withdrawn.has(row.seq)) yield eventOf(session, row)
      }
    }
  }
}
