import { EventEmitter } from 'node:events'
import { CinchError, messageOf } from '../errors'
import type { Environment } from '../host/environment'
import type { Head, Lease, NewRecord, Store } from '../store/types'
import { type Planned, planBatches } from './batches'
import { EMPTY_HEAD, hashOf } from './chain'
import { Claims } from './claims'
import type { Delta, Draft, SessionEvent } from './events'
import type { Projection } from './projection'
import { type Status, status } from './status'
import { readEvents, Timeline } from './timeline'
import { Views } from './views'

export interface CommitOptions extends Pick<Lease, 'outlast'> {
  fence?: number
  sync?: boolean
  blobs?: ReadonlyMap<string, Uint8Array>
  records?: readonly NewRecord[]
}

/** A function is called on the latest state, and again if another process got in first. It may return nothing. */
export type Drafts = readonly Draft[] | (() => readonly Draft[])

/** What a log needs of the host's other sessions. */
export interface Surroundings {
  announce(item: SessionEvent | Delta): void
  /** Brought up to date. One that does not exist yet is empty. */
  load(id: string): Promise<SessionLog>
  /** Sees the session's open work to its end. */
  carryOn(id: string): void
  /** Somebody here begins or ceases to want the session's deltas. */
  watched(log: SessionLog, isWatched: boolean): void
}

const GIVES_WORK = ['input/queued', 'turn/cancel']

/** One session's log as this process sees it: the way to add events, fold them and follow them. */
export class SessionLog {
  readonly claims: Claims
  #head = EMPTY_HEAD
  #status = status.init()
  #deleted?: CinchError
  #watchers = 0
  #isNotified = false
  #lastTask: Promise<unknown> = Promise.resolve()
  readonly #views: Views
  readonly #live = new EventEmitter<{ item: [SessionEvent | Delta]; deleted: [] }>().setMaxListeners(0)

  constructor(
    readonly id: string,
    readonly store: Store,
    private readonly host: Environment,
    private readonly others: Surroundings,
  ) {
    this.#views = new Views(store, id)
    this.claims = new Claims(store, id)
    this.#live.on('item', others.announce)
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

  /** Resolves to its own new events, or to none when there were no drafts or a draft's or a record's key is taken. */
  async commit(
    drafts: Drafts,
    { outlast = (read) => read(), ...options }: CommitOptions = {},
  ): Promise<SessionEvent[]> {
    const logs = new Map([[this.id, this as SessionLog]])
    for (;;) {
      const outcome = await this.#inTurn(() => this.#tryCommit(drafts, logs, options, outlast))
      if (typeof outcome !== 'string' && logs.size === 1) return outcome[0]?.events ?? []
      // Other logs are read between the tries, or two sessions that write to each other would wait for ever.
      const others = new Set([...logs.keys(), ...(typeof outcome === 'string' ? [outcome] : [])].slice(1))
      others.delete(this.id)
      if (typeof outcome === 'string') {
        for (const id of others) logs.set(id, await outlast(() => this.others.load(id)))
        continue
      }
      // It is stored, so a failure to read must not make it look as if it were not.
      for (const id of others) await outlast(() => this.others.load(id)).catch(() => {})
      for (const { session, events } of outcome) {
        if (session !== this.id && events.some(({ type }) => GIVES_WORK.includes(type))) this.others.carryOn(session)
      }
      return outcome.find(({ session }) => session === this.id)?.events ?? []
    }
  }

  /** Resolves to what was committed, or to the id of a session that has to be read before the next try. */
  async #tryCommit(
    drafts: Drafts,
    logs: ReadonlyMap<string, SessionLog>,
    { sync, ...options }: CommitOptions,
    outlast: NonNullable<Lease['outlast']>,
  ): Promise<Planned[] | string> {
    for (;;) {
      const planned = planBatches(this.id, typeof drafts === 'function' ? drafts() : drafts, logs, this.host.secrets)
      if (typeof planned === 'string' || planned.length === 0) return planned
      const own = planned.find(({ session }) => session === this.id)
      // Even with no rows of its own, the commit depends on this log's head and lease.
      const first = { session: this.id, after: this.#head, rows: [], ...own, ...options }
      const outcome = await this.store.commit([first, ...planned.filter((batch) => batch !== own)], { sync })
      if (outcome === 'duplicate') return []
      if (outcome === 'fenced') throw new CinchError('LEASE_LOST', `Another process took over session ${this.id}.`)
      await (outcome === 'committed' ? this.#accept(own?.events ?? []) : outlast(() => this.#catchUp()))
      if (outcome === 'committed') return planned
      if (logs.size > 1) return this.id
    }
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
  async *follow(after: number, signal?: AbortSignal, isWatching = true): AsyncGenerator<SessionEvent | Delta> {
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
    if (isWatching && ++this.#watchers === 1) this.others.watched(this, true)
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
      if (isWatching && --this.#watchers === 0) this.others.watched(this, false)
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
    const catchUp = (): Promise<void> => {
      this.#isNotified = false
      return this.#catchUp()
    }
    // Each follower is notified, and one read serves them all.
    return this.store.watch(this.id, () => {
      if (!this.#isNotified) this.#inTurn(catchUp).catch(warn)
      this.#isNotified = true
    })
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

  async #accept(events: SessionEvent[]): Promise<void> {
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
  }
}
