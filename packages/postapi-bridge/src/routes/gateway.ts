import { type Context, z } from '@cinch/core'
import { approvalRoutes } from './approvals'
import { eventRoutes } from './events'
import { taskRoutes } from './tasks'

export const name = 'gateway'
export const inject = ['http', 'access', 'tasks']

export const Config = z.strictObject({
  // Node's fetch gives up on a reply after 300 seconds.
  waitSeconds: z.number().positive().max(86_400).default(240).describe('After this, an awaited task answers `running`'),
})

export function apply(ctx: Context, { waitSeconds }: z.infer<typeof Config>) {
  taskRoutes(ctx, waitSeconds * 1000)
  eventRoutes(ctx)
  approvalRoutes(ctx)
}
