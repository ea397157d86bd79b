import { type Context, type Draft, every, type SessionEvents, type SessionLog, z } from '@cinch/core'
import { limitRoles } from './limits'
import { next } from './next'
import { CaseService } from './service'
import { type CaseState, caseState } from './state'
import { mayMove, move } from './transitions'

export const inject = ['agents']
export const needs = ['sessions', 'checks', 'models']

export const Config = z.strictObject({
  maxRoleSteps: z.int().min(1).default(100).describe('Model replies in one run of a role'),
  grantMinutes: z.number().positive().max(1440).default(30).describe('How long an approval token lasts'),
  waitDays: z.number().positive().max(3650).default(14).describe('How long a case waits before it is escalated'),
})

const SWEEP_MS = 10_000

export function apply(ctx: Context, limits: z.infer<typeof Config>): void {
  const { kernel } = ctx
  const desk = { kernel, limits }
  const cases = new CaseService(desk)
  ctx.provide('cases', cases)
  ctx.agents.register({ name: 'case', projection: caseState, next: (status, state) => next(desk, status, state) })
  limitRoles(ctx, limits)

  ctx.on('turn/settle', async (log, end) => {
    if (log.status.driver !== 'case' || end.outcome === 'done') return undefined
    const state = await log.view(caseState)
    return () => afterFault(log, state, end)
  })

  const sweep = (): Promise<void> => cases.sweep().catch((error) => kernel.report('Checking on cases failed', error))
  ctx.on('server/listening', sweep)
  every(ctx, SWEEP_MS, () => ctx.get('server') && sweep())
}

/** However its turn ends, a case is never left standing without a reason. */
function afterFault(log: SessionLog, { status }: Readonly<CaseState>, end: SessionEvents['turn/end']): Draft[] {
  // An action that cancels has moved the case itself, and left an input.
  if (end.outcome === 'cancelled' && log.status.queue.length > 0) return []
  const reason = end.message ?? 'Its turn was cancelled.'
  return [mayMove(status, 'ESCALATED') ? move(status, 'ESCALATED', reason) : { type: 'case/held', data: { reason } }]
}
