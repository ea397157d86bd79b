import { type Context, z } from '@cinch/core'
import { secretOf } from './webhook'

const replies = { 200: { description: 'The secret', schema: z.object({ ok: z.boolean(), secret: z.string() }) } }

export function secretRoutes({ http, store }: Context): void {
  http.route({
    method: 'GET',
    path: 'callbacks/secret',
    credential: 'token',
    summary: "The secret that signs the caller's callbacks",
    replies,
    handle: async ({ principal }) => ({ body: { ok: true, secret: await secretOf(store, principal.id) } }),
  })

  http.route({
    method: 'POST',
    path: 'callbacks/secret',
    credential: 'token',
    summary: 'Replace that secret',
    replies,
    async handle({ principal }) {
      await store.records('callback-secret').remove(principal.id)
      return { body: { ok: true, secret: await secretOf(store, principal.id) } }
    },
  })
}
