import { type Context, codeOf, every } from '@cinch/core'
import type { Actor } from '../case/types'
import type { Pending } from './types'

const SWEEP_MS = 60_000

/** While the server runs, a pending observation opens its own case once its deadline has passed. */
export function promoteWhenDue(ctx: Context, vouch: (pending: Pending) => Promise<Actor>): void {
  const { intake, kernel } = ctx
  let isStopped = false

  async function promoteDue(): Promise<void> {
    for (const { observation_id, deadline } of await intake.pending()) {
      if (isStopped || Date.parse(deadline) > Date.now()) continue
      await intake.promote(observation_id, vouch).catch((error) => codeOf(error) === 'NOT_FOUND' || report(error))
    }
  }

  const report = (error: unknown): unknown => isStopped || kernel.report('A pending observation opened no case', error)
  const sweep = (): void => void (isStopped || kernel.whenOpen(promoteDue).catch(report))
  const stop = (): void => {
    isStopped = true
  }
  every(ctx, SWEEP_MS, sweep)
  ctx.on('server/listening', sweep)
  ctx.on('server/draining', stop)
  ctx.effect(() => stop)
}
