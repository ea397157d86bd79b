import type { SessionLog } from '../sessions/log'

/** A cache that lasts for one turn of a session, so that a step does not look at the disk. */
export class PerTurn<Value> {
  readonly #entries = new WeakMap<SessionLog, { key: string; value: Promise<Value> }>()

  /** A new `version` ends the cached value early. A failure, such as a lost connection, is not kept. */
  get(session: SessionLog, make: () => Promise<Value>, version = 0): Promise<Value> {
    const key = `${session.status.turn?.input ?? `after ${session.head.seq}`} ${version}`
    const cached = this.#entries.get(session)
    if (cached?.key === key) return cached.value
    const value = make()
    this.#entries.set(session, { key, value })
    value.catch(() => this.#entries.delete(session))
    return value
  }
}
