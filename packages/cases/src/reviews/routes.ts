import { CinchError, type Context, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { actorOf } from '../case/rights'
import { visibleProject } from '../projects/rights'
import { ScopeInput } from './scope'
import type { ReviewRun } from './types'

export const inject = ['http']
export const needs = ['access', 'projects', 'reviews']

export function apply(ctx: Context): void {
  const { http, kernel } = ctx
  const credential = 'token'
  const runsOf = async (principal: Principal, path = '', limit = 1): Promise<ReviewRun[]> =>
    kernel.need('reviews').list((await visibleProject(ctx, principal, path)).workspace, limit)

  http.route({
    method: 'POST',
    path: 'projects/:path/drive',
    credential,
    summary: 'Start a review of a registered project',
    body: z.object({ scope: ScopeInput.prefault({}) }),
    replies: { 202: { description: 'The run' }, 409: { description: 'Another one is running' } },
    async handle({ principal, params: { path = '' }, body }) {
      const { workspace } = await visibleProject(ctx, principal, path).catch((error) => {
        throw error.code === 'NOT_FOUND' ? new CinchError('FORBIDDEN', error.message) : error
      })
      const run = await kernel.need('reviews').start(workspace, body.scope, actorOf(principal))
      return { status: 202, body: { ok: true, run } }
    },
  })
  http.route({
    method: 'GET',
    path: 'projects/:path/drive',
    credential,
    summary: "A project's latest review, or null",
    handle: async ({ principal, params }) => ({
      body: { ok: true, run: (await runsOf(principal, params.path))[0] ?? null },
    }),
  })
  http.route({
    method: 'POST',
    path: 'projects/:path/drive/cancel',
    credential,
    summary: 'Stop the review that is running',
    whileDraining: true,
    async handle({ principal, params }) {
      const [run] = await runsOf(principal, params.path)
      if (run?.status !== 'running') throw new CinchError('CONFLICT', 'No review of this project is running.')
      return { body: { ok: true, run: await kernel.need('reviews').cancel(run.run_id) } }
    },
  })
  http.route({
    method: 'GET',
    path: 'projects/:path/reviews',
    credential,
    summary: "A project's reviews, the latest first",
    query: z.object({ limit: z.coerce.number().int().min(1).max(500).default(50) }),
    async handle({ principal, params, query }) {
      const runs = await runsOf(principal, params.path, query.limit)
      return { body: { ok: true, runs, count: runs.length } }
    },
  })
}
