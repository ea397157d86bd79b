import { realpath } from 'node:fs/promises'
import { type Context, z } from '@cinch/core'
import type { Reply } from '@cinch/webserver'
import { actorOf, visibleCase, visibleTo } from './rights'
import { ACTIONS, GATE_ACTIONS, STAGES } from './transitions'

export const inject = ['http']
export const needs = ['access', 'cases']

const Target = z.string().min(1).max(200).describe('base_commit for a plan, patch_ref for a release or a rollback')

export function apply(ctx: Context): void {
  const { http, kernel } = ctx
  const ok = (body: object): Reply => ({ body: { ok: true, ...body } })

  http.route({
    method: 'GET',
    path: 'cases',
    credential: 'token',
    summary: 'The cases that the caller may see, the latest change first',
    query: z.object({
      status: z.string().toUpperCase().pipe(z.enum(STAGES)).optional(),
      repository_ref: z.string().max(1000).optional(),
      limit: z.coerce.number().int().min(1).max(500).default(50),
    }),
    async handle({ principal, query: { repository_ref: path, ...filter } }) {
      const repository_ref = path && (await realpath(path).catch(() => path))
      const cases = await kernel.need('cases').list({ ...filter, repository_ref, admits: visibleTo(ctx, principal) })
      return ok({ cases, count: cases.length })
    },
  })
  http.route({
    method: 'GET',
    path: 'cases/:id',
    credential: 'token',
    summary: 'A case',
    async handle({ principal, params: { id = '' } }) {
      await visibleCase(ctx, principal, id)
      return ok({ case: await kernel.need('cases').get(id) })
    },
  })
  http.route({
    method: 'POST',
    path: 'cases/:id/approval-grant',
    credential: 'person',
    summary: 'Make a token that passes or refuses the present gate, once',
    whileDraining: true,
    body: z.object({ action: z.enum(GATE_ACTIONS), target_ref: Target, approver: z.string().trim().min(1).max(200) }),
    async handle({ principal, params: { id = '' }, body }) {
      await visibleCase(ctx, principal, id, 'manage')
      return ok({ grant: await kernel.need('cases').grant(id, body, actorOf(principal)) })
    },
  })
  http.route({
    method: 'POST',
    path: 'cases/:id/actions',
    credential: 'token',
    summary: 'Spend a grant, or cancel, retry or close a case',
    whileDraining: true,
    body: z.object({
      action: z.enum(ACTIONS),
      reason: z.string().max(4000).optional(),
      target_ref: Target.optional(),
      approval_token: z.string().max(200).optional(),
    }),
    async handle({ principal, params: { id = '' }, body }) {
      await visibleCase(ctx, principal, id, 'manage')
      return ok({ case: await kernel.need('cases').act(id, body, actorOf(principal)) })
    },
  })
}
