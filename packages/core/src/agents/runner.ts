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
  readonly #moves = new Set<AbortController>()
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
    for (const move of this.#moves) move.abort()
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
    const unsubscribe = log.subscribe((item) => {
      // Each prompt of a burst overtakes the chosen move, which is no plugin's fault.
      if (PROGRESS.includes(item.type) || (item.type === 'input/queued' && item.data.claim)) idle = 0
    })
    try {
      for (let moves = 1; !lease.lost?.aborted && (await mayGoOn()); moves++) {
        if (!(await this.kernel.whenOpen(() => this.#move(log, lease, commit, ++idle > MAX_IDLE_MOVES)))) return
        if (moves % MOVES_PER_BREATH === 0) await breathe()
      }
    } catch (error) {
      if (codeOf(error) !== 'LEASE_LOST') throw error
    } finally {
      unsubscribe()
    }
  }

  /** Resolves to whether there may be more to do. A failure ends the turn, where the log can still be written. */
  async #move(log: SessionLog, lease: Lease, commit: Work['commit'], isStuck: boolean): Promise<boolean> {
    if (this.#stopped) return false
    const { kernel } = this
    const { generation } = kernel
    const abort = new AbortController()
    const work = { log, lease, commit, signal: abort.signal, isStale: () => kernel.generation !== generation }
    const onLost = (): void => abort.abort()
    lease.lost?.addEventListener('abort', onLost)
    const unsubscribe = log.subscribe(
      ({ type }) => type === 'turn/cancel' && log.status.turn?.cancelled && abort.abort(),
    )
    this.#moves.add(abort)
    try {
      if (isStuck) throw new CinchError('STUCK', 'The driver or a hook keeps the turn from going on. Mend that plugin.')
      return await kernel.lifetimes.track(makeMove(kernel, work))
    } catch (error) {
      if (['LEASE_LOST', 'STORE_FAILED'].includes(codeOf(error) ?? '')) throw error
      if (abort.signal.aborted || work.isStale()) return true
      if (!log.status.turn) throw error
      await commitMove(kernel, work, endTurn(log.status, 'failed', kernel.explain(error)))
      return true
    } finally {
      unsubscribe()
      lease.lost?.removeEventListener('abort', onLost)
      this.#moves.delete(abort)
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
