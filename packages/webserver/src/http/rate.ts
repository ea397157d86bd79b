import { CinchError } from '@cinch/core'

const MAX_KEYS = 10_000
const MINUTE_MS = 60_000

/** A bucket for each key, which holds a minute's allowance and refills evenly. */
export class Rate {
  /** When each bucket will be full again, the least recently used first. */
  readonly #fullAt = new Map<string, number>()
  readonly #costMs: number

  constructor(
    private readonly perMinute: number,
    private readonly what: string,
  ) {
    this.#costMs = MINUTE_MS / perMinute
  }

  /** Throws when the bucket is empty. */
  check(key: string): void {
    const waitMs = (this.#fullAt.get(key) ?? 0) + this.#costMs - MINUTE_MS - performance.now()
    if (waitMs <= 0) return
    const message = `The limit of ${this.perMinute} ${this.what} a minute is reached. Wait, and try again.`
    throw Object.assign(new CinchError('RATE_LIMITED', message), { retryAfterSeconds: waitMs / 1000 })
  }

  take(key: string): void {
    this.check(key)
    const fullAt = Math.max(this.#fullAt.get(key) ?? 0, performance.now()) + this.#costMs
    this.#fullAt.delete(key)
    this.#fullAt.set(key, fullAt)
    const [oldest = ''] = this.#fullAt.keys()
    if (this.#fullAt.size > MAX_KEYS) this.#fullAt.delete(oldest)
  }
}
