import type { Approval, Delta, SessionEvent, SessionSummary, Status, UsageReport } from '@cinch/core'
import { useEffect, useMemo } from 'react'
import { Store, useStore } from '../api/store'
import { connection } from './connection'
import type { ServerError } from './errors'

export interface SessionInfo extends SessionSummary {
  status: Status
  approvals: Approval[]
  hasChildren: boolean
  usage?: UsageReport
}

/** What has streamed and no event holds yet. `output` is by call. */
export interface Live {
  text: string
  reasoning: string
  output: Record<string, string>
}

export interface FeedState {
  /** Missing until the session has loaded. */
  info?: SessionInfo
  /** The end of the log, with no gap. Events that a rewind undid are among them. */
  events: SessionEvent[]
  hasEarlier: boolean
  live: Live
  error?: ServerError
}

interface Page {
  events: SessionEvent[]
  hasMore: boolean
}

const QUIET: Live = { text: '', reasoning: '', output: {} }
const EMPTY: FeedState = { events: [], hasEarlier: false, live: QUIET }
const ENDS_STREAM = ['step/start', 'model/reply', 'model/failed', 'turn/end']
const MAX_OUTPUT = 16_000
const FRAME_MS = 25

/** One session, as every component on the page shares it. */
export class Feed extends Store<FeedState> {
  #users = 0
  /** Aborts when the feed closes or starts afresh, so that a late answer is dropped. */
  #run?: AbortController
  #next = EMPTY
  #arrived: SessionEvent[] = []
  #head = 0
  #frame?: number
  #asking?: 'once' | 'again'
  #paging?: Promise<void>

  constructor(readonly id: string) {
    super(EMPTY)
  }

  /** Keeps it live until the returned function is called. */
  hold(): () => void {
    this.#users++
    if (!this.#run) void this.#open()
    return () => {
      this.#users--
      // The next page, which is about to render, often shows the same session.
      setTimeout(() => this.#users === 0 && this.#close())
    }
  }

  async loadEarlier(limit = 300): Promise<void> {
    const [first] = this.#next.events
    if (!first || !this.#next.hasEarlier) return
    this.#paging ??= this.#read<Page>('session/events', { before: first.seq, limit })
      .then(({ events, hasMore }) => {
        if (this.#next.events[0] === first)
          this.#show({ events: [...events, ...this.#next.events], hasEarlier: hasMore })
      })
      .finally(() => (this.#paging = undefined))
    return this.#paging
  }

  /** Reading twice does no harm, so a lost connection only delays the answer. */
  #read<Answer>(method: string, params?: object): Promise<Answer> {
    return connection
      .call<Answer>(method, { session: this.id, ...params })
      .catch((error) => (error.code === 'DISCONNECTED' ? this.#read(method, params) : Promise.reject(error)))
  }

  async #open(): Promise<void> {
    this.#run?.abort()
    this.#run = new AbortController()
    const { signal } = this.#run
    try {
      const [info, { events, hasMore }] = await Promise.all([
        this.#read<SessionInfo>('session/get'),
        this.#read<Page>('session/events', { limit: 300 }),
      ])
      if (signal.aborted) return
      this.#arrived = []
      this.#head = events.at(-1)?.seq ?? 0
      this.#show({ info, events, hasEarlier: hasMore, live: QUIET, error: undefined })
      signal.addEventListener('abort', this.#follow())
    } catch (error) {
      if (!signal.aborted) this.#show({ error: error as ServerError })
    }
  }

  #follow(): () => void {
    return connection.subscribe('session/subscribe', {
      params: () => {
        // The server sends again whatever is still streaming.
        this.#next = { ...this.#next, live: QUIET }
        return { session: this.id, after: this.#head }
      },
      onItem: (item: SessionEvent | Delta | { type: 'caught-up' }) => this.#take(item),
      // The log is shorter than the page knows it, as after a backup was restored.
      onError: (error) => (error.code === 'CONFLICT' ? this.#open() : this.#show({ error })),
    })
  }

  #close(): void {
    this.#run?.abort()
    this.#run = undefined
    if (feeds.get(this.id) === this) feeds.delete(this.id)
  }

  #take(item: SessionEvent | Delta | { type: 'caught-up' }): void {
    if (item.type === 'delta') this.#next = { ...this.#next, live: withDelta(this.#next.live, item) }
    else {
      if (item.type !== 'caught-up') this.#add(item)
      this.#ask().catch(() => {})
    }
    this.#frame ??= window.setTimeout(() => this.#show({}), FRAME_MS)
  }

  #add(event: SessionEvent): void {
    this.#head = event.seq
    this.#arrived.push(event)
    if (ENDS_STREAM.includes(event.type)) this.#next = { ...this.#next, live: QUIET }
  }

  /** However many events arrive, one question is under way and at most one more follows it. */
  async #ask(): Promise<void> {
    if (this.#asking) {
      this.#asking = 'again'
      return
    }
    try {
      do {
        this.#asking = 'once'
        const info = await this.#read<SessionInfo>('session/get')
        // While the page was away, the session was deleted and its id was used again.
        if (info.createdAt !== this.#next.info?.createdAt) return await this.#open()
        this.#show({ info })
        if (this.#asking !== 'once') await new Promise((resolve) => setTimeout(resolve, 4 * FRAME_MS))
      } while (this.#asking !== 'once')
    } finally {
      this.#asking = undefined
    }
  }

  #show(change: Partial<FeedState>): void {
    clearTimeout(this.#frame)
    this.#frame = undefined
    const next = { ...this.#next, ...change }
    this.#next = this.#arrived.length > 0 ? { ...next, events: [...next.events, ...this.#arrived.splice(0)] } : next
    this.set(this.#next)
  }
}

function withDelta(live: Live, { kind, text, call = '' }: Delta): Live {
  if (kind === 'reset') return QUIET
  if (kind !== 'output') return { ...live, [kind]: live[kind] + text }
  return { ...live, output: { ...live.output, [call]: ((live.output[call] ?? '') + text).slice(-MAX_OUTPUT) } }
}

const feeds = new Map<string, Feed>()
const NO_FEED = new Feed('')

export function useFeed(session: string | undefined): Feed {
  const feed = useMemo(() => {
    if (!session) return NO_FEED
    if (!feeds.has(session)) feeds.set(session, new Feed(session))
    return feeds.get(session) as Feed
  }, [session])
  useEffect(() => (feed === NO_FEED ? undefined : feed.hold()), [feed])
  return feed
}

/** One part of a session's feed, live. */
export function useSession<Part extends keyof FeedState>(session: string | undefined, part: Part): FeedState[Part] {
  return useStore(useFeed(session), (state) => state[part])
}

/** Those of `events` that no rewind has undone. */
export function standing(events: readonly SessionEvent[]): SessionEvent[] {
  let upTo = Infinity
  const stands = (event: SessionEvent): boolean => {
    if (event.seq > upTo) return false
    if (event.type === 'session/rewound') upTo = event.data.to
    return true
  }
  return events.toReversed().filter(stands).reverse()
}
