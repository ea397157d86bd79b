import { useSyncExternalStore } from 'react'

/** A value that components follow with `useStore`. */
export class Store<Value> {
  readonly #listeners = new Set<() => void>()

  constructor(private value: Value) {}

  readonly get = (): Value => this.value

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  set(value: Value): void {
    if (Object.is(value, this.value)) return
    this.value = value
    for (const listener of [...this.#listeners]) listener()
  }
}

/** With `select`, the component renders only when that part changes, so it must not make a new object. */
export function useStore<Value>(store: Store<Value>): Value
export function useStore<Value, Part>(store: Store<Value>, select: (value: Value) => Part): Part
export function useStore<Value>(store: Store<Value>, select = (value: Value): unknown => value): unknown {
  return useSyncExternalStore(store.subscribe, () => select(store.get()))
}

/** A store that this browser keeps between visits. */
export function saved<Value>(name: string, initial: Value): Store<Value> {
  const key = `cinch.${name}`
  const store = new Store<Value>(attempt(() => JSON.parse(localStorage.getItem(key) ?? 'null')) ?? initial)
  store.subscribe(() => attempt(() => localStorage.setItem(key, JSON.stringify(store.get()))))
  return store
}

/** Storage may be full or switched off, and the page works without it. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
