import { randomUUID } from 'node:crypto'
import type { Delta, SessionEvent, SessionLog } from '@cinch/core'
import type { Postgres } from '../store/connection'
import { ANNOUNCE_MS } from './places'

const CHANNEL = 'cinch_deltas'
/** In JSON a character takes up to 6 bytes and a session's id up to 600, and a notification has 8,000. */
const PIECES = /.{1,1000}/gsu
const ENDS_REPLY = ['model/reply', 'model/failed', 'turn/end']

type Piece = Omit<Delta, 'type' | 'session'> & { after: number }
type Message = { host: string; session: string } & ({ isWatched: boolean } | { piece: Piece })

/** Carries streaming text from the host that runs a session to those that watch it, and only while one does. */
export class Deltas {
  readonly #host = randomUUID()
  /** What is watched here. */
  readonly #watched = new Map<string, Watcher>()
  /** For each session, the other hosts that watch it and when they last said so. */
  readonly #wanted = new Map<string, Map<string, number>>()
  readonly #outbox: Message[] = []
  #isSending = false

  constructor(private readonly postgres: Postgres) {}

  listen(): Promise<() => void> {
    return this.postgres.listen(
      CHANNEL,
      (text) => this.#receive(JSON.parse(text)),
      () => this.renew(),
    )
  }

  watch(log: SessionLog, isWatched: boolean): void {
    this.#watched.get(log.id)?.close()
    if (isWatched) this.#watched.set(log.id, new Watcher(log))
    else this.#watched.delete(log.id)
    this.#send({ host: this.#host, session: log.id, isWatched })
  }

  /** A host that has just started hears of the watchers, and one that has died is forgotten. */
  renew(): void {
    for (const session of this.#watched.keys()) this.#send({ host: this.#host, session, isWatched: true })
    for (const [session, hosts] of this.#wanted) {
      for (const [host, at] of hosts) if (at < performance.now() - 3 * ANNOUNCE_MS) hosts.delete(host)
      if (hosts.size === 0) this.#wanted.delete(session)
    }
  }

  /** Passes a session's deltas on, until the returned function is called. */
  relay(log: SessionLog): () => void {
    return log.subscribe((item) => {
      if (item.type !== 'delta' || !this.#wanted.get(log.id)?.size || this.#watched.get(log.id)?.isPublishing) return
      const { session, kind, call } = item
      const after = log.head.seq
      const last = this.#outbox.at(-1)
      const before = last?.session === session && 'piece' in last ? last.piece : undefined
      const joins = before?.kind === kind && before.call === call && before.after === after
      if (joins) this.#outbox.pop()
      for (const text of ((joins ? before.text : '') + item.text).match(PIECES) ?? [''])
        this.#send({ host: this.#host, session, piece: { kind, call, text, after } })
    })
  }

  #send(message: Message): void {
    this.#outbox.push(message)
    if (!this.#isSending) void this.#flush()
  }

  /** One statement at a time keeps the order, and a slow database gets fewer and larger ones. */
  async #flush(): Promise<void> {
    this.#isSending = true
    while (this.#outbox.length > 0) {
      // PostgreSQL drops a notification that equals another in its transaction.
      const texts = this.#outbox.splice(0).map((message, index) => JSON.stringify({ ...message, index }))
      // What is lost is superseded by the next stored event.
      await this.postgres.query('SELECT pg_notify($1, unnest($2::text[]))', [CHANNEL, texts]).catch(() => {})
    }
    this.#isSending = false
  }

  #receive(message: Message): void {
    const { host, session } = message
    if (host === this.#host) return
    if ('piece' in message) this.#watched.get(session)?.add(message.piece)
    else this.#noteWatcher(host, session, message.isWatched)
  }

  #noteWatcher(host: string, session: string, isWatched: boolean): void {
    const hosts = this.#wanted.get(session) ?? new Map()
    this.#wanted.set(session, hosts)
    if (isWatched) hosts.set(host, performance.now())
    else hosts.delete(host)
  }
}

/** Events and deltas come by different ways, so this puts each delta after its step's start and never after its end. */
class Watcher {
  isPublishing = false
  /** The `seq` at which each call ended, and under no name the latest reply. */
  readonly #ended = new Map<string | undefined, number>()
  readonly #unsubscribe: () => void
  #line?: Promise<void>
  #isClosed = false

  constructor(private readonly log: SessionLog) {
    this.#ended.set(undefined, log.head.seq)
    this.#unsubscribe = log.subscribe((item) => item.type !== 'delta' && this.#note(item))
  }

  add({ after, ...delta }: Piece): void {
    const publish = async (): Promise<void> => {
      if (after > this.log.head.seq) await this.log.refresh()
      const isOver = [undefined, delta.call].some((name) => (this.#ended.get(name) ?? 0) > after)
      if (!isOver && !this.#isClosed) this.#publish(delta)
    }
    this.#line = (this.#line ?? Promise.resolve()).then(publish).catch(() => {})
  }

  close(): void {
    this.#isClosed = true
    this.#unsubscribe()
    // The server keeps the text so far for whoever joins, and would never hear the rest.
    if (this.#line) this.#publish({ kind: 'reset', text: '' })
  }

  #note({ type, seq, data }: SessionEvent): void {
    if (type === 'tool/result') this.#ended.set(data.id, seq)
    if (!ENDS_REPLY.includes(type)) return
    this.#ended.clear()
    this.#ended.set(undefined, seq)
  }

  #publish(delta: Omit<Piece, 'after'>): void {
    this.isPublishing = true
    this.log.publish(delta)
    this.isPublishing = false
  }
}
