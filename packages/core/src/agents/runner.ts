import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import { CinchError, codeOf } from '../errors'
import type { Kernel } from '../kernel/kernel'
import { claimOf } from '../sessions/claims'
import type { SessionLog } from '../sessions/log'
import type { Lease } from '../store/types'
import { endTurn } from './ending'
import { chooseMove, commitMove, makeMove } from './moves'
import type { Pool } from './pool'
import { committer, type Work } from './work'

const LEASE_POLL_MS = 100
/** This many moves in a row without one of these events mean that a plugin is going round in circles. */
const MAX_IDLE_MOVES = 200
const PROGRESS = ['step/start', 'tool/result', 'turn/end', 'child/progress']
/** With a model that answers at once, nothing else would let signals and timers in. */
const MOVES_PER_BREATH = 32

/** Takes a session's lease, then makes its driver's moves until the driver says to wait. */
export class Runner {
  readonly #runs = new Map<string, { woken: boolean; done?: Promise<void> }>()
  /** Each aborts the move that is under way in a session. */
  readonly #aborts = new Set<() => void>()
  readonly #taken = new Set<Promise<void>>()
  #stopped = false

  constructor(private readonly kernel: Kernel) {}

  wake(log: SessionLog): Promise<void> {
    const run = this.#runs.get(log.id) ?? { woken: true }
    this.#runs.set(log.id, run)
    run.woken = true
    run.done ??= (async () => {
      try {
        while (run.woken) {
          run.woken = false
          await this.#drive(log)
        }
      } finally {
        this.#runs.delete(log.id)
      }
    })()
    return run.done
  }

  take(log: SessionLog, mayGoOn: () => Promise<boolean>): Promise<void> {
    const done = (async () => {
      // Whoever found the lease taken had committed first, so a look after each release misses nothing.
      while (!this.#stopped) {
        await log.refresh()
        const lease = (await mayGoOn()) && !(await this.isWaiting(log)) && (await log.store.acquire(log.id))
        if (!lease) return
        await this.#work(log, lease, mayGoOn).finally(lease.release)
      }
    })().finally(() => this.#taken.delete(done))
    this.#taken.add(done)
    return done
  }

  async isWaiting(log: SessionLog): Promise<boolean> {
    return (await this.kernel.whenOpen(() => chooseMove(this.kernel, log))).move.type === 'wait'
  }

  /** Unfinished turns stay open in the log, for whichever process continues them. */
  async stop(): Promise<void> {
    this.#stopped = true
    for (const abort of this.#aborts) abort()
    await Promise.allSettled([...this.#taken, ...[...this.#runs.values()].map((run) => run.done)])
  }

  async #drive(log: SessionLog): Promise<void> {
    const { kernel } = this
    const mayGoOn = async (): Promise<boolean> => !(await poolFor(kernel, log)) && !(await belongsElsewhere(log))
    while (!this.#stopped) {
      if (!(await poolFor(kernel, log))) await log.refresh()
      const pool = await poolFor(kernel, log)
      if (pool) return pool.offer(log)
      const isForeign = await belongsElsewhere(log)
      if (isForeign && !log.claims.isFollowed) return
      if (!isForeign && (await this.isWaiting(log))) return
      const lease = isForeign ? undefined : await log.store.acquire(log.id)
      if (lease) await this.#work(log, lease, mayGoOn).finally(lease.release)
      else await sleep(LEASE_POLL_MS)
    }
  }

  async #work(log: SessionLog, lease: Lease, mayGoOn: () => Promise<boolean>): Promise<void> {
    await log.refresh()
    const commit = committer(log, lease)
    let idle = 0
    let move: AbortController | undefined
    const abort = (): void => move?.abort()
    const unsubscribe = log.subscribe((item) => {
      if (item.type === 'turn/cancel' && log.status.turn?.cancelled) abort()
      // Each prompt of a burst overtakes the chosen move, which is no plugin's fault.
      if (PROGRESS.includes(item.type) || (item.type === 'input/queued' && item.data.claim)) idle = 0
    })
    const next = async (): Promise<boolean> => {
      if (this.#stopped) return false
      const { generation } = this.kernel
      const isStale = (): boolean => this.kernel.generation !== generation
      move = new AbortController()
      const hasMore = await this.#move({ log, lease, commit, signal: move.signal, isStale }, ++idle > MAX_IDLE_MOVES)
      // What a move leaves running, such as a background job, is not stopped with the turn.
      move = undefined
      return hasMore
    }
    lease.lost?.addEventListener('abort', abort)
    this.#aborts.add(abort)
    try {
      for (let moves = 1; !lease.lost?.aborted && (await mayGoOn()); moves++) {
        if (!(await this.kernel.whenOpen(next))) return
        if (moves % MOVES_PER_BREATH === 0) await breathe()
      }
    } catch (error) {
      if (codeOf(error) !== 'LEASE_LOST') throw error
    } finally {
      unsubscribe()
      lease.lost?.removeEventListener('abort', abort)
      this.#aborts.delete(abort)
    }
  }

  /** Resolves to whether there may be more to do. A failure ends the turn, where the log can still be written. */
  async #move(work: Work, isStuck: boolean): Promise<boolean> {
    const { kernel } = this
    const { log, signal } = work
    try {
      if (isStuck) throw new CinchError('STUCK', 'The driver or a hook keeps the turn from going on. Mend that plugin.')
      return await kernel.lifetimes.track(makeMove(kernel, work))
    } catch (error) {
      if (['LEASE_LOST', 'STORE_FAILED'].includes(codeOf(error) ?? '')) throw error
      if (signal.aborted || work.isStale()) return true
      if (!log.status.turn) throw error
      await commitMove(kernel, work, endTurn(log.status, 'failed', kernel.explain(error)))
      return true
    }
  }
}

/** A pool has whatever was sent to a server, and what is ahead of it unless this host waits for that. */
async function poolFor(kernel: Kernel, { status, claims }: SessionLog): Promise<Pool | undefined> {
  const pool = kernel.find('pool')
  const next = status.turn ?? status.queue[0]
  if (!pool || !next || next.sender) return next && pool
  const isBehind = status.queue.some(({ sender }) => sender) && (await claims.ownerOf(claimOf(next))) !== 'this host'
  return isBehind ? pool : undefined
}

async function belongsElsewhere({ status, claims }: SessionLog): Promise<boolean> {
  return (await claims.ownerOf((status.turn ?? status.queue[0])?.claim)) === 'another host'
}
