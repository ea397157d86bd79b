import { EventEmitter } from 'node:events'
import { CinchError, messageOf } from '../errors'
import type { Environment } from '../host/environment'
import type { Batch, Head, NewRecord, Store } from '../store/types'
import { oneLine } from '../text'
import { chain, EMPTY_HEAD, eventOf, hashOf } from './chain'
import { Claims } from './claims'
import type { Delta, Draft, SessionEvent } from './events'
import type { Projection } from './projection'
import { type Status, stateAfter, status } from './status'
import { readEvents, Timeline } from './timeline'
import { Views } from './views'

export interface CommitOptions {
  fence?: number
  sync?: boolean
  blobs?: ReadonlyMap<string, Uint8Array>
  records?: readonly NewRecord[]
}

/** A function is called on the latest state, and again if another process got in first. It may return nothing. */
export type Drafts = readonly Draft[] | (() => readonly Draft[])

const TITLE_LENGTH = 80

/** One session's log as this process sees it: the way to add events, fold them and follow them. */
export class SessionLog {
  readonly claims: Claims
  #head = EMPTY_HEAD
  #status = status.init()
  #deleted?: CinchError
  #lastTask: Promise<unknown> = Promise.resolve()
  readonly #views: Views
  readonly #live = new EventEmitter<{ item: [SessionEvent | Delta]; deleted: [] }>().setMaxListeners(0)

  constructor(
    readonly id: string,
    readonly store: Store,
    private readonly host: Environment,
    announce: (item: SessionEvent | Delta) => void,
  ) {
    this.#views = new Views(store, id)
    this.claims = new Claims(store, id)
    this.#live.on('item', announce)
  }

  get head(): Head {
    return this.#head
  }

  get status(): Readonly<Status> {
    return this.#status
  }

  /** Takes in what other processes have committed. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#catchUp())
  }

  /** The state stays current: it is the same object after the next commit. */
  async view<State>(projection: Projection<State>): Promise<Readonly<State>> {
    const load = async (): Promise<State> => this.#views.get(projection) ?? this.#views.load(projection, this.#head.seq)
    return this.#views.get(projection) ?? this.#inTurn(load)
  }

  /** Resolves to the new events, or to none when there were no drafts or a draft's or a record's key is taken. */
  commit(drafts: Drafts, { sync, ...options }: CommitOptions = {}): Promise<SessionEvent[]> {
    return this.#inTurn(async () => {
      for (;;) {
        const after = this.#head
        const rows = chain(this.id, after, typeof drafts === 'function' ? drafts() : drafts, this.host.secrets)
        if (rows.length === 0) return []
        const events = rows.map((row) => eventOf(this.id, row))
        const batch = { session: this.id, after, rows, listing: this.#listing(events), ...options }
        const outcome = await this.store.commit([batch], { sync })
        if (outcome === 'duplicate') return []
        if (outcome === 'fenced') throw new CinchError('LEASE_LOST', `Another process took over session ${this.id}.`)
        if (outcome === 'committed') return this.#accept(events)
        await this.#catchUp()
      }
    })
  }

  /** The events so far, undone ones included. */
  read(after = 0): AsyncGenerator<SessionEvent> {
    return readEvents(this.store, this.id, after, this.#head.seq)
  }

  /** The events that stand: those that no rewind has undone. With `upTo`, those that stood then. */
  async *timeline({ after = 0, upTo = this.#head.seq } = {}): AsyncGenerator<SessionEvent> {
    yield* (await Timeline.of(this.store, this.id, upTo)).read(this.store, this.id, after)
  }

  /** The events so far, then live events and deltas, with no gap and no repeat, until `signal` aborts or the session is deleted. */
  async *follow(after: number, signal?: AbortSignal): AsyncGenerator<SessionEvent | Delta> {
    signal?.throwIfAborted()
    // Node's `events.on` would do, but it sets 32 kB aside for each follower.
    const live: (SessionEvent | Delta)[] = []
    let wake = (): void => {}
    const onEnd = (): void => wake()
    const unsubscribe = this.subscribe((item) => {
      if (!signal?.aborted) live.push(item)
      wake()
    })
    signal?.addEventListener('abort', onEnd)
    this.#live.on('deleted', onEnd)
    try {
      yield* this.read(after)
      for (;;) {
        while (live.length > 0) for (const item of live.splice(0)) yield item
        signal?.throwIfAborted()
        if (this.#deleted) throw this.#deleted
        await new Promise<void>((resolve) => (wake = resolve))
      }
    } catch (error) {
      throw signal?.aborted ? signal.reason : error
    } finally {
      unsubscribe()
      signal?.removeEventListener('abort', onEnd)
      this.#live.off('deleted', onEnd)
    }
  }

  subscribe(listener: (item: SessionEvent | Delta) => void): () => void {
    const stopWatching = this.#watch()
    this.#live.on('item', listener)
    return () => {
      stopWatching()
      this.#live.off('item', listener)
    }
  }

  publish(delta: Omit<Delta, 'type' | 'session'>): void {
    this.#live.emit('item', { type: 'delta', session: this.id, ...delta })
  }

  blob(hash: string): Promise<Buffer | undefined> {
    return this.store.readBlob(this.id, hash)
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#lastTask.then(task)
    this.#lastTask = result.catch(() => {})
    return result
  }

  #watch(): () => void {
    const warn = (error: unknown): unknown => error === this.#deleted || this.host.warn(messageOf(error))
    return this.store.watch(this.id, () => this.refresh().catch(warn))
  }

  async #catchUp(): Promise<void> {
    const head = (await this.store.find(this.id))?.head ?? EMPTY_HEAD
    if (!this.#views.get(status)) {
      this.#status = await this.#views.load(status, head.seq)
      this.#head = head
    }
    if (head.hash === this.#head.hash) return
    const [row] = await this.store.read(this.id, this.#head.seq, 1)
    // A new session may have taken the id, and its events must never be joined to these.
    if (!row || row.hash !== hashOf(this.id, this.#head.hash, row)) {
      this.#deleted ??= new CinchError('NO_SESSION', `Session ${this.id} was deleted. Start a new one.`)
      this.#live.emit('deleted')
      throw this.#deleted
    }
    const events: SessionEvent[] = []
    for await (const event of readEvents(this.store, this.id, this.#head.seq)) events.push(event)
    await this.#accept(events)
  }

  async #accept(events: SessionEvent[]): Promise<SessionEvent[]> {
    for (const event of events) {
      const goBack = event.type === 'session/rewound' ? await this.#views.refold(event.seq) : undefined
      this.#head = { seq: event.seq, hash: event.hash }
      if (goBack) goBack()
      else this.#views.apply(event)
      this.#live.emit('item', event)
    }
    // A snapshot only saves time, so failing to write one must not fail the commit.
    if (events.some(({ type }) => type === 'turn/end' || type === 'session/rewound'))
      await this.#views.saveSnapshots(this.#head.seq).catch(() => {})
    return events
  }

  #listing(events: SessionEvent[]): Batch['listing'] {
    const created = events.find((event) => event.type === 'session/created')?.data
    const { hasInput, isTitled } = this.#status
    const input = hasInput || isTitled ? undefined : events.find((event) => event.type === 'input/queued')?.data
    const title = events.findLast((event) => event.type === 'session/titled')?.data.title ?? input?.text
    return {
      cwd: created?.profile.cwd,
      owner: created?.profile.owner,
      parent: created?.parent,
      title: title && oneLine(title, TITLE_LENGTH),
      state: stateAfter(this.#status, events),
    }
  }
}
