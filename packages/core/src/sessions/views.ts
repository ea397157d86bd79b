import type { Store } from '../store/types'
import type { SessionEvent } from './events'
import type { Projection } from './projection'
import { status } from './status'
import { Timeline } from './timeline'

const EVENTS_PER_SNAPSHOT = 200
const LONG_FOLD = 2000
const OPENING_EVENTS = 50

interface View<State = unknown> {
  projection: Projection<State>
  state: State
  savedAt: number
}

/** The projections that are in use for one session. Each is loaded once and then costs only the new events. */
export class Views {
  readonly #views = new Map<string, View>()
  /** A new session's events. Its first steps load most of its views, and each would read and parse them again. */
  readonly #opening: SessionEvent[] = []

  constructor(
    private readonly store: Store,
    private readonly session: string,
  ) {}

  get<State>(projection: Projection<State>): State | undefined {
    const view = this.#views.get(projection.name)
    return view?.projection === projection ? (view.state as State) : undefined
  }

  async load<State>(projection: Projection<State>, upTo: number): Promise<State> {
    const view = upTo === this.#opening.length ? this.#foldOpening(projection) : await this.#fold(projection, upTo)
    this.#views.set(projection.name, view)
    // Only the views that are loaded when a turn ends get a snapshot then, and this one may never be among them.
    if (upTo - view.savedAt >= LONG_FOLD) await this.#save(view, upTo).catch(() => {})
    return view.state
  }

  /**
   * A fold cannot run backwards, so each view is folded again over the events that stand. Resolves to the function
   * that puts the new states in place, all at once and in the objects that callers already hold.
   */
  async refold(upTo: number): Promise<() => void> {
    const timeline = await Timeline.of(this.store, this.session, upTo)
    const folded = new Map<View, View>()
    for (const view of this.#views.values()) folded.set(view, await this.#start(view.projection, timeline, upTo))
    const after = Math.min(upTo, ...Array.from(folded.values(), ({ savedAt }) => savedAt))
    for await (const event of timeline.read(this.store, this.session, after)) {
      for (const [view, { projection, state, savedAt }] of folded) {
        try {
          if (event.seq > savedAt) projection.apply(state, event)
        } catch (error) {
          if (projection === status) throw error
          this.#views.delete(projection.name)
          folded.delete(view)
        }
      }
    }
    return () => {
      for (const [view, { state, savedAt }] of folded) {
        replaceContents(view.state as object, state as object)
        view.savedAt = savedAt
      }
    }
  }

  #foldOpening<State>(projection: Projection<State>): View<State> {
    const state = projection.init()
    for (const event of this.#opening) projection.apply(state, event)
    return { projection, state, savedAt: 0 }
  }

  async #fold<State>(projection: Projection<State>, upTo: number): Promise<View<State>> {
    const timeline = await Timeline.of(this.store, this.session, upTo)
    const view = await this.#start(projection, timeline, upTo)
    for await (const event of timeline.read(this.store, this.session, view.savedAt)) projection.apply(view.state, event)
    return view
  }

  /** Where a fold begins: at the snapshot, if that still holds. */
  async #start<State>(projection: Projection<State>, timeline: Timeline, upTo: number): Promise<View<State>> {
    const snapshot = await this.store.readSnapshot(this.session, projection.name)
    return snapshot?.version === projection.version && snapshot.seq <= upTo && timeline.continuesFrom(snapshot.seq)
      ? { projection, state: JSON.parse(snapshot.state), savedAt: snapshot.seq }
      : { projection, state: projection.init(), savedAt: 0 }
  }

  apply(event: SessionEvent): void {
    // A rewind does not come through here, so it leaves a gap and ends the opening too.
    if (event.seq === this.#opening.length + 1 && event.seq <= OPENING_EVENTS) this.#opening.push(event)
    else this.#opening.length = 0
    for (const { projection, state } of this.#views.values()) {
      try {
        projection.apply(state, event)
      } catch {
        // The event is committed, so the other views must get it. This one fails again for whoever next loads it.
        this.#views.delete(projection.name)
      }
    }
  }

  async saveSnapshots(seq: number): Promise<void> {
    for (const view of this.#views.values()) if (seq - view.savedAt >= EVENTS_PER_SNAPSHOT) await this.#save(view, seq)
  }

  async #save(view: View, seq: number): Promise<void> {
    const { name, version } = view.projection
    await this.store.saveSnapshot(this.session, name, { version, seq, state: JSON.stringify(view.state) })
    view.savedAt = seq
  }
}

function replaceContents(target: object, source: object): void {
  if (Array.isArray(target)) target.length = 0
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key)
  Object.assign(target, source)
}
