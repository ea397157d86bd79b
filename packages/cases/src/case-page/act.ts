import { CinchError, type Context, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { gateOf } from '../case/gate'
import { actorOf, visibleCase } from '../case/rights'
import { ACTIONS, needsGrant } from '../case/transitions'
import type { Case } from '../case/types'

export const Act = z.strictObject({
  id: z.string().min(1).max(200),
  action: z.enum(ACTIONS),
  shown: z.string().max(200).optional().describe("At a gate, the `shown` of the case's screen"),
  reason: z.string().max(4000).optional(),
})

export async function act(ctx: Context, principal: Principal, request: z.infer<typeof Act>): Promise<Case> {
  const { id, action, shown, reason } = request
  const [cases, actor] = [ctx.kernel.need('cases'), actorOf(principal)]
  await visibleCase(ctx, principal, id, 'manage')
  if (!needsGrant(action)) return cases.act(id, { action, reason }, actor)

  async function targetShown(): Promise<string> {
    const gate = gateOf((await cases.read(id)).state)
    if (gate && gate.binding === shown) return gate.target
    throw new CinchError('CONFLICT', 'The case has changed since this was shown. Review it again as it is now.')
  }
  const { approval_token } = await cases.grant(
    id,
    { action, target_ref: await targetShown(), approver: actor.id },
    actor,
  )
  // A binding never returns, so one that holds before and after the grant is the grant's own.
  return cases.act(id, { action, reason, approval_token, target_ref: await targetShown() }, actor)
}
