/** An event is timed just before its commit, so it may be stored this long after a later one. */
const LAG_MS = 5000
/** A header has a limit. A log that is left out of the id is read again, so nothing is lost. */
const LOGS_IN_ID = 100

/** A place in many logs at once: after all that is older than `since`, and after the given `seq` in each recent log. */
export class Cursor {
  since: number
  /** The latest last. */
  readonly #recent = new Map<string, { seq: number; time: number }>()

  constructor(id = String(Date.now())) {
    const [since, ...places] = id.split(',')
    this.since = Number(since)
    for (const [session = '', seq] of places.map((place) => place.split(':'))) {
      this.#recent.set(session, { seq: Number(seq), time: this.since + LAG_MS })
    }
  }

  get id(): string {
    const places = [...this.#recent].slice(-LOGS_IN_ID).map(([session, { seq }]) => `${session}:${seq}`)
    return [this.since, ...places].join(',')
  }

  seqIn(session: string): number {
    return this.#recent.get(session)?.seq ?? 0
  }

  pass({ session, seq, time }: { session: string; seq: number; time: number }): void {
    this.#recent.delete(session)
    this.#recent.set(session, { seq, time })
    this.since = Math.max(this.since, time - LAG_MS)
    for (const [other, place] of this.#recent) if (place.time < this.since) this.#recent.delete(other)
  }
}
