import { randomBytes } from 'node:crypto'
import type { Context } from 'cordis'
import { CinchError, codeOf, SettingsError } from '../errors'
import type { Kernel } from '../kernel/kernel'
import type { SessionFilter, SessionSummary, Store } from '../store/types'
import { claimOf } from './claims'
import type { Delta, SessionEvent, SessionEvents } from './events'
import { SessionLog, type Surroundings } from './log'
import { refuseIfSealed } from './sealed'
import { stateOf } from './status'

export const inject = ['store']

export async function apply(ctx: Context): Promise<void> {
  const { kernel, store } = ctx
  // A session has one log object in a host, through any reload, so that each event is announced once.
  const byStore = await kernel.lifetimes.keep('sessions', () => new WeakMap<Store, Sessions>())
  byStore.set(store, byStore.get(store) ?? new Sessions(kernel, store))
  ctx.provide('sessions', byStore.get(store))
}

declare module 'cordis' {
  interface Context {
    sessions: Sessions
  }
  interface Events {
    /** The first reader in this host has begun to follow the session's deltas, or the last has left. */
    'session/watched'(log: SessionLog, isWatched: boolean): void
  }
}

const MAX_ID_LENGTH = 200

export function newSessionId(): string {
  return randomBytes(6).toString('hex')
}

export function checkSessionId(id: string): void {
  if (!id || id.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}]/u.test(id)) {
    throw new SettingsError('BAD_SESSION_ID', `A session id is 1 to ${MAX_ID_LENGTH} printable characters.`)
  }
}

export function noSession(id: string): SettingsError {
  return new SettingsError('NO_SESSION', `There is no session "${id}". \`cinch sessions list\` shows the ids.`)
}

export class Sessions {
  /** Weak, so that a session takes memory only while something works on it or watches it. */
  readonly #logs = new Map<string, WeakRef<SessionLog>>()
  readonly #collected = new FinalizationRegistry<string>((id) => {
    if (!this.#logs.get(id)?.deref()) this.#logs.delete(id)
  })

  readonly #surroundings: Surroundings = {
    announce: (item) => this.#announce(item),
    load: (id) => this.load(id),
    carryOn: (id) => this.kernel.need('cinch').carryOn(id),
    watched: (log, isWatched) => void this.kernel.notify('session/watched', log, isWatched),
  }

  constructor(
    private readonly kernel: Kernel,
    private readonly store: Store,
  ) {}

  /** Opens the session, and first makes it from `created` if it is new. */
  async open(id: string, created: SessionEvents['session/created']): Promise<SessionLog> {
    checkSessionId(id)
    const log = await this.load(id)
    await log.commit(() => (log.head.seq === 0 ? [{ type: 'session/created', data: created }] : []))
    return log
  }

  async get(id: string): Promise<SessionLog> {
    if (await this.store.find(id)) return this.load(id)
    throw noSession(id)
  }

  find(id: string): Promise<SessionSummary | undefined> {
    return this.store.find(id)
  }

  /** Children are left out, unless the filter has a `parent`, even an undefined one. */
  list(filter: SessionFilter): Promise<SessionSummary[]> {
    return this.store.list({ parent: null, ...filter })
  }

  /** Whether any process is working on the session now. */
  isRunning(id: string): Promise<boolean> {
    return this.store.isLeased(id)
  }

  /** Whether it or a descendant has open work, which no process is doing or waiting for. */
  async isAbandoned(id: string): Promise<boolean> {
    const { status } = await this.get(id)
    if (stateOf(status) === 'idle') return false
    for (const member of [id, ...Object.keys(status.busy)]) if (await this.#isLookedAfter(member)) return false
    return true
  }

  async #isLookedAfter(id: string): Promise<boolean> {
    const { status, claims } = await this.load(id)
    if (claims.isFollowed || (await this.isRunning(id))) return true
    const next = status.turn ?? status.queue[0]
    return next !== undefined && (await claims.ownerOf(claimOf(next))) !== 'nobody'
  }

  /** With its descendants. A sealed family goes only as a whole, and only with `evenSealed`. */
  async remove(id: string, { evenSealed = false } = {}): Promise<void> {
    const log = await this.get(id)
    const { status } = log
    if (!evenSealed || status.lineage.length > 0) refuseIfSealed(log)
    const isAwaited = status.lineage.length > 0 && stateOf(status) !== 'idle'
    const hasWorkers = Object.keys(status.busy).length > 0 && !(await this.isAbandoned(id))
    if (isAwaited || hasWorkers || (await this.isRunning(id))) throw stillRunning(id)
    await this.#removeFamily(id)
  }

  /** For deleting unasked: a family that has changed since it was read stays whole, with its files. The root is first. */
  async removeUnchanged(family: readonly SessionSummary[]): Promise<boolean> {
    if (!(await this.store.removeUnchanged(family))) return false
    for (const { id } of family.toReversed()) {
      await this.#forget(id)
      await this.kernel.notify('session/removed', id)
    }
    return true
  }

  async #removeFamily(id: string): Promise<void> {
    for (const child of await this.list({ parent: id, limit: Number.MAX_SAFE_INTEGER }))
      await this.#removeFamily(child.id)
    // Plugins delete their files first, which on a full disk makes the room that the store needs.
    await this.kernel.notify('session/removed', id)
    const lease = await this.store.acquire(id)
    if (!lease) throw stillRunning(id)
    try {
      await this.store.remove(id)
    } finally {
      await lease.release()
    }
    await this.#forget(id)
  }

  async #forget(id: string): Promise<void> {
    const log = this.#logs.get(id)?.deref()
    this.#logs.delete(id)
    // It finds that it is deleted, and lets go of whoever follows it.
    await log?.refresh().catch(() => {})
  }

  /** Brought up to date. One that does not exist yet is empty, so that a single commit can make it and fill it. */
  async load(id: string): Promise<SessionLog> {
    let log = this.#logs.get(id)?.deref()
    if (!log) {
      log = new SessionLog(id, this.store, this.kernel.host, this.#surroundings)
      this.#logs.set(id, new WeakRef(log))
      this.#collected.register(log, id)
    }
    try {
      await log.refresh()
      return log
    } catch (error) {
      if (codeOf(error) !== 'NO_SESSION') throw error
      // Another process deleted what this one had open.
      this.#logs.delete(id)
      return this.load(id)
    }
  }

  #announce(item: SessionEvent | Delta): void {
    void (item.type === 'delta' ? this.kernel.notify('session/delta', item) : this.kernel.notify('session/event', item))
  }
}

function stillRunning(id: string): CinchError {
  return new CinchError('SESSION_BUSY', `Session ${id} is running. Stop it, then delete it.`)
}
