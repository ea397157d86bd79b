import { type Context, z } from '@cinch/core'

export const inject = ['http']

export function apply(ctx: Context): void {
  const body = { ok: true, version: ctx.host.version }
  ctx.http.route({
    method: 'GET',
    path: 'health',
    aliases: ['/api/dsh/v1/health'],
    credential: 'none',
    summary: 'Whether the server takes work',
    // So that a load balancer stops sending any.
    whileDraining: false,
    replies: { 200: { description: 'It does', schema: z.object({ ok: z.literal(true), version: z.string() }) } },
    async handle() {
      // A store that is down fails this with 503, as it would a task.
      await ctx.kernel.find('store')?.find('')
      return { body }
    },
  })
}
