import type { SessionEvent } from '../sessions/events'
import type { CommitOptions, Drafts, SessionLog } from '../sessions/log'
import type { Lease } from '../store/types'

/** What a move is performed with. */
export interface Work {
  log: SessionLog
  lease?: Pick<Lease, 'isHeld'>
  /** Aborts when the turn is cancelled, the lease is lost or the host stops. */
  signal: AbortSignal
  /** Whether a service has been replaced since the move began. It must then start nothing more. */
  isStale(): boolean
  /** Commits under the lease, so that it fails for a process that has lost the session. */
  commit(drafts: Drafts, options?: Omit<CommitOptions, 'fence'>): Promise<SessionEvent[]>
}

/** A repeated key would drop its whole batch, so such a draft is left out and the rest, such as a result, goes in. */
export function committer(log: SessionLog, { fence, outlast = (read) => read() }: Lease): Work['commit'] {
  return async (drafts, options) => {
    if (typeof drafts === 'function' || !drafts.some(({ key }) => key))
      return log.commit(drafts, { fence, outlast, ...options })
    const seqs = await Promise.all(
      drafts.map(({ key, to = log.id }) => key && outlast(() => log.store.findKey(to, key))),
    )
    return log.commit(
      drafts.filter((_, index) => !seqs[index]),
      { fence, outlast, ...options },
    )
  }
}

/** Gives `task` `graceMs` to end by itself after an abort, so that a plugin that ignores the signal cannot hang a turn. */
export function abortable<Result>(task: Promise<Result>, signal: AbortSignal, graceMs = 0): Promise<Result> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined
    const giveUp = (): void => {
      timer = setTimeout(() => reject(signal.reason), graceMs)
    }
    const waiting = waitingOn(signal)
    if (signal.aborted) giveUp()
    else waiting.add(giveUp)
    const stopWaiting = (): void => {
      clearTimeout(timer)
      waiting.delete(giveUp)
    }
    task.then(resolve, reject)
    task.then(stopWaiting, stopWaiting)
  })
}

/** A move waits on its signal a dozen times, and Node's own listeners are slow to add and remove. */
const waiters = new WeakMap<AbortSignal, Set<() => void>>()

function waitingOn(signal: AbortSignal): Set<() => void> {
  const known = waiters.get(signal)
  if (known) return known
  const waiting = new Set<() => void>()
  waiters.set(signal, waiting)
  signal.addEventListener('abort', () => {
    for (const giveUp of waiting) giveUp()
  })
  return waiting
}
