import pg from 'pg'
import { unescaped } from './text'

const RECONNECT_MS = 250
const HEARTBEAT_MS = 5000

export interface Subscriber {
  channel: string
  onMessage(payload: string): void
  /** The connection is back, and messages may have been missed. */
  onGap(): void
}

/** The one connection on which a host listens. */
export class Listener {
  readonly #subscribers = new Set<Subscriber>()
  #client?: pg.Client
  #ready: Promise<unknown> = Promise.resolve()
  #hasGap = false
  #timer?: NodeJS.Timeout

  constructor(private readonly config: pg.ClientConfig) {}

  async add(subscriber: Subscriber): Promise<() => void> {
    this.#subscribers.add(subscriber)
    // Once it has been connected, a failure here is made good by the next connection.
    if (this.#client) await this.#listen(this.#client).catch(() => {})
    else await this.#connect()
    return () => void this.#subscribers.delete(subscriber)
  }

  /** Subscribers hear of it after the next heartbeat that is answered. */
  noteGap(): void {
    this.#hasGap = true
  }

  async close(): Promise<void> {
    const client = this.#client
    this.#client = undefined
    clearTimeout(this.#timer)
    // Not `end`, which waits for a server that may be hanging.
    client?.connection.stream.destroy()
  }

  async #connect(): Promise<void> {
    const client = new pg.Client(this.config)
    this.#client = client
    client.on('error', () => this.#replace(client))
    client.on('notification', ({ channel, payload = '' }) => {
      for (const one of this.#subscribers) if (one.channel === channel) one.onMessage(unescaped(payload))
    })
    this.#ready = client.connect()
    await this.#listen(client)
  }

  /** Also the heartbeat, since a connection that only listens would never notice a server that vanished. */
  async #listen(client: pg.Client): Promise<void> {
    const channels = (): string[] =>
      [...this.#subscribers].map(({ channel }) => `LISTEN ${pg.escapeIdentifier(channel)}`)
    this.#ready = this.#ready.then(() => client.query(channels().join(';')))
    try {
      await this.#ready
      if (client === this.#client) this.#after(HEARTBEAT_MS, () => this.#listen(client))
    } catch (error) {
      this.#replace(client)
      throw error
    }
    if (!this.#hasGap) return
    this.#hasGap = false
    for (const { onGap } of this.#subscribers) onGap()
  }

  #replace(client: pg.Client): void {
    client.connection.stream.destroy()
    if (client !== this.#client) return
    this.noteGap()
    this.#after(RECONNECT_MS, () => this.#connect())
  }

  #after(ms: number, task: () => Promise<void>): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => task().catch(() => {}), ms)
  }
}
