import { setImmediate as afterReply } from 'node:timers/promises'
import { CinchError } from '@cinch/core'
import type { Connection, Subscription } from './types'

const MAX_SUBSCRIPTIONS = 100

/** Those of one connection. */
export class Subscriptions {
  readonly #open = new Map<number, Subscription & { abort: AbortController }>()
  #lastId = 0

  constructor(
    private readonly connection: Connection,
    private readonly describe: (error: unknown) => object,
  ) {
    connection.signal.addEventListener('abort', () => {
      for (const id of this.#open.keys()) this.end(id)
    })
  }

  add(subscription: Subscription): number {
    this.connection.signal.throwIfAborted()
    if (this.#open.size === MAX_SUBSCRIPTIONS) {
      throw new CinchError('RATE_LIMITED', `A connection has at most ${MAX_SUBSCRIPTIONS} subscriptions. End one.`)
    }
    const [id, abort] = [++this.#lastId, new AbortController()]
    this.#open.set(id, { ...subscription, abort })
    this.#send(id, subscription, abort.signal).then(
      () => this.end(id),
      (error) => this.end(id, error),
    )
    return id
  }

  end(subscription: number, error?: unknown): void {
    this.#open.get(subscription)?.abort.abort()
    if (!this.#open.delete(subscription)) return
    void this.connection.notify('subscription/ended', { subscription, error: error && this.describe(error) })
  }

  async check(): Promise<void> {
    for (const [id, { check }] of this.#open) await check?.().catch((error) => this.end(id, error))
  }

  async #send(subscription: number, { items }: Subscription, signal: AbortSignal): Promise<void> {
    await afterReply(undefined, { signal })
    for await (const item of items(signal)) {
      signal.throwIfAborted()
      await this.connection.notify('subscription/item', { subscription, item })
    }
  }
}
