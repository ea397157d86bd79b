import { realpath } from 'node:fs/promises'
import { type Context, codeOf, z } from '@cinch/core'
import { visibleCase, visibleTo } from '../case/rights'
import { getKnowledge, listKnowledge, noKnowledge, reviewKnowledge } from './knowledge'
import { DECISIONS, STATUSES } from './types'

export function addKnowledgeRoutes(ctx: Context): void {
  const { http, kernel } = ctx
  http.route({
    method: 'GET',
    path: 'knowledge',
    credential: 'token',
    summary: 'What the cases that the caller may see have taught, the latest first',
    query: z.object({
      status: z.enum(STATUSES).optional(),
      repository_ref: z.string().max(1000).optional(),
      case_id: z.string().max(200).optional(),
      limit: z.coerce.number().int().min(1).max(1000).default(100),
    }),
    async handle({ principal, query: { repository_ref: path, ...filter } }) {
      const repository_ref = path && (await realpath(path).catch(() => path))
      const records = await listKnowledge(kernel, { ...filter, repository_ref, admits: visibleTo(ctx, principal) })
      return { body: { ok: true, records, count: records.length } }
    },
  })
  http.route({
    method: 'POST',
    path: 'knowledge/:id/review',
    credential: 'person',
    summary: "Let an entry into the project's memory and later cases, or keep it out",
    body: z.object({ decision: z.enum(DECISIONS), note: z.string().max(4000).optional() }),
    async handle({ principal, params: { id = '' }, body }) {
      await visibleCase(ctx, principal, (await getKnowledge(kernel, id)).case_id, 'manage').catch((error) =>
        Promise.reject(codeOf(error) === 'NOT_FOUND' ? noKnowledge(id) : error),
      )
      return { body: { ok: true, record: await reviewKnowledge(kernel, id, body, principal.id) } }
    },
  })
}
