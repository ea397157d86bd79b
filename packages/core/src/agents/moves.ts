import { setTimeout as sleep } from 'node:timers/promises'
import { CinchError, throwIfStoreFailed } from '../errors'
import type { Kernel } from '../kernel/kernel'
import type { Draft, SessionEvents } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import type { Move } from './driver'
import { takeStep } from './step'
import { abortable, type Work } from './work'

type Hook = 'step/prepare' | 'run/prepare' | 'turn/finish' | 'turn/failing'

export async function chooseMove(kernel: Kernel, log: SessionLog): Promise<{ move: Move; seq: number }> {
  const driver = kernel.need('agents').driver(log.status.driver)
  if (!driver) {
    throw new CinchError('NO_DRIVER', `No row provides the "${log.status.driver}" driver. Add one to the preset.`)
  }
  const state = await log.view(driver.projection)
  return { move: driver.next(log.status, state), seq: log.head.seq }
}

/** Asks the driver for one move and performs it. Resolves to false when there is nothing to do. */
export async function makeMove(kernel: Kernel, work: Work): Promise<boolean> {
  const { log, signal } = work
  const { move, seq } = await chooseMove(kernel, log)
  if (move.type === 'wait') return false
  if (move.type === 'model' && move.notBefore) await sleep(Math.max(0, move.notBefore - Date.now()), 0, { signal })
  const hook = hookBefore(move)
  if ((hook && (await amend(kernel, hook, work))) || work.isStale()) return true

  // A choice holds only for the log and the rows that it was made on. Otherwise the driver chooses again.
  const holds = (): boolean => log.head.seq === seq && !work.isStale()
  if (move.type === 'model') await takeStep(kernel, work, move, holds)
  else if (move.type === 'tools') await kernel.need('tools').perform(move.calls, work)
  else if (move.type === 'run') await (holds() && move.run(work))
  else await commitMove(kernel, work, move.events, holds)
  return true
}

export async function commitMove(kernel: Kernel, work: Work, events: Draft[], holds = () => true): Promise<void> {
  const last = events.at(-1)
  const closing = last?.type === 'turn/end' ? await closingOf(kernel, work.log, last.data) : () => []
  await work.commit(() => (holds() ? events.toSpliced(-1, 0, ...closing()) : []))
}

async function closingOf(kernel: Kernel, log: SessionLog, end: SessionEvents['turn/end']): Promise<() => Draft[]> {
  const fixed: Draft[] = []
  for (const listener of kernel.listeners('turn/closing')) {
    fixed.push(...(await draftsFrom(kernel, 'turn/closing', listener(log))))
  }
  const report = (error: unknown): void => {
    throwIfStoreFailed(error)
    kernel.report('A listener for turn/settle failed', error)
  }
  const late = await Promise.all(kernel.listeners('turn/settle').map((listener) => listener(log, end).catch(report)))
  return () => [...fixed, ...late.flatMap((decide) => decide?.() ?? [])]
}

/** Commits the events of the first listener that has new ones, and says whether there was one. */
async function amend(kernel: Kernel, hook: Hook, work: Work): Promise<boolean> {
  const listeners = kernel.listeners(hook)
  const { log, signal } = work
  const nextDrafts = async (): Promise<Draft[]> => {
    for (let listener = listeners.shift(); listener; listener = listeners.shift()) {
      signal.throwIfAborted()
      const events = await draftsFrom(kernel, hook, listener(log, signal))
      if (events.length > 0) return events
    }
    return []
  }
  while (listeners.length > 0) {
    const events = await abortable(nextDrafts(), signal)
    if (events.at(-1)?.type === 'turn/end') return commitMove(kernel, work, events).then(() => true)
    if (events.length > 0 && (await work.commit(events)).length > 0) return true
  }
  return false
}

/** A listener fails the turn by throwing a `CinchError`. Any other error is its own bug, and the turn goes on. */
async function draftsFrom(kernel: Kernel, hook: string, answer: Promise<Draft[] | undefined>): Promise<Draft[]> {
  try {
    const events = await answer
    return Array.isArray(events) ? events : []
  } catch (error) {
    throwIfStoreFailed(error)
    if (error instanceof CinchError && hook !== 'turn/closing') throw error
    kernel.report(`A listener for ${hook} failed`, error)
    return []
  }
}

function hookBefore(move: Move): Hook | undefined {
  if (move.type === 'model') return 'step/prepare'
  if (move.type === 'run' && move.spends) return 'run/prepare'
  const last = move.type === 'commit' && !move.isFinal ? move.events.at(-1) : undefined
  const outcome = last?.type === 'turn/end' && last.data.outcome
  if (outcome === 'failed') return 'turn/failing'
  return outcome === 'done' ? 'turn/finish' : undefined
}
