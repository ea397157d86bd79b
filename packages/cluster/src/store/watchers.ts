const MAX_UNSEEN = 10_000

/** Who in this host wants to hear of other hosts' commits. */
export class Watchers {
  readonly #bySession = new Map<string | undefined, Set<() => void>>()
  /** Changed while nobody watched. A watcher that comes now may have read the session just before that. */
  readonly #unseen = new Set<string>()

  add(session: string | undefined, listener: () => void): () => void {
    const listeners = this.#bySession.get(session) ?? new Set()
    const own = (): void => listener()
    this.#bySession.set(session, listeners.add(own))
    if (session !== undefined && this.#unseen.delete(session)) queueMicrotask(() => this.tell(session))
    return () => {
      if (listeners.delete(own) && listeners.size === 0) this.#bySession.delete(session)
    }
  }

  tell(session: string): void {
    if (!this.#bySession.has(session)) this.#unseen.add(session)
    const [oldest] = this.#unseen
    if (oldest !== undefined && this.#unseen.size > MAX_UNSEEN) this.#unseen.delete(oldest)
    for (const key of [session, undefined]) for (const listener of [...(this.#bySession.get(key) ?? [])]) listener()
  }

  tellAll(): void {
    for (const listeners of [...this.#bySession.values()]) for (const listener of [...listeners]) listener()
  }
}
