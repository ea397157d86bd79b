import type { Store } from '../store/types'
import type { SessionEvent } from './events'
import type { Projection } from './projection'
import { status } from './status'
import { Timeline } from './timeline'

const EVENTS_PER_SNAPSHOT = 200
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
    return view.state
  }

  /**
   * A fold cannot run backwards, so each view is folded again over the events that stand. Resolves to the function
   * that puts the new states in place, all at once and in the objects that callers already hold.
   */
  async refold(upTo: number): Promise<() => void> {
    const folded = new Map<View, View>()
    for (const [name, view] of this.#views) {
      try {
        folded.set(view, await this.#fold(view.projection, upTo))
      } catch (error) {
        if (view.projection === status) throw error
        this.#views.delete(name)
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
    const { store, session } = this
    const timeline = await Timeline.of(store, session, upTo)
    const snapshot = await store.readSnapshot(session, projection.name)
    const usable =
      snapshot?.version === projection.version && snapshot.seq <= upTo && timeline.continuesFrom(snapshot.seq)
    const [state, savedAt]: [State, number] = usable
      ? [JSON.parse(snapshot.state), snapshot.seq]
      : [projection.init(), 0]
    for await (const event of timeline.read(store, session, savedAt)) projection.apply(state, event)
    return { projection, state, savedAt }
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
    for (const [name, view] of this.#views) {
      if (seq - view.savedAt < EVENTS_PER_SNAPSHOT) continue
      const snapshot = { version: view.projection.version, seq, state: JSON.stringify(view.state) }
      await this.store.saveSnapshot(this.session, name, snapshot)
      view.savedAt = seq
    }
  }
}

function replaceContents(target: object, source: object): void {
  if (Array.isArray(target)) target.length = 0
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key)
  Object.assign(target, source)
}
