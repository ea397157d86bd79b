import { CinchError, type Context, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { visibleTo } from '../case/rights'
import type { Actor } from '../case/types'
import { promoteWhenDue } from './deadlines'
import { GitHub, githubRoute } from './github/webhook'
import { Report } from './report'
import { replyTo, submitAs } from './reporter'
import type { Pending } from './types'

export const name = 'case-intake-routes'
export const inject = ['http', 'access', 'intake']

export const Config = z.strictObject({
  github: GitHub.prefault({}).describe('Which events of a GitHub webhook open a case'),
})

export function apply(ctx: Context, { github }: z.infer<typeof Config>): void {
  const { http, access, intake } = ctx

  async function pendingFor(principal: Principal): Promise<Pending[]> {
    const all = await intake.pending()
    const seen = await Promise.all(
      all.map((held) =>
        visibleTo(ctx, principal)({ id: held.observation_id, owner: held.owner, cwd: held.repository_ref }),
      ),
    )
    return all.filter((_, at) => seen[at])
  }

  async function checkVisible(principal: Principal, id = ''): Promise<string> {
    if ((await pendingFor(principal)).some(({ observation_id }) => observation_id === id)) return id
    throw new CinchError('NOT_FOUND', `No observation "${id}" is pending. It may have become a case.`)
  }

  async function vouch({ owner, repository_ref }: Pending): Promise<Actor> {
    const principal = await access.principal(owner)
    if (principal && (principal.id === 'local' || (await access.workspaces.hold(principal, repository_ref))))
      return { id: owner, ceiling: principal.ceiling }
    throw new CinchError('FORBIDDEN', `${owner} may no longer work in ${repository_ref}. Drop the observation.`)
  }

  http.route({
    method: 'POST',
    path: 'cases',
    credential: 'token',
    summary: 'Report a failure, which opens or joins a case',
    body: Report,
    replies: {
      201: { description: 'The case that it opened or joined' },
      202: { description: 'Its signals are incomplete, so it is pending' },
      409: { description: 'It was delivered before' },
    },
    handle: async ({ principal, body }) => replyTo(intake, await submitAs(ctx, principal, body)),
  })

  http.route({
    method: 'GET',
    path: 'observations',
    credential: 'token',
    summary: 'List the pending observations',
    async handle({ principal }) {
      const observations = await pendingFor(principal)
      return { body: { ok: true, observations, count: observations.length } }
    },
  })

  http.route({
    method: 'POST',
    path: 'observations/:id/open',
    credential: 'token',
    summary: "Open a pending observation's case now",
    replies: { 201: { description: 'The case that it opened or joined' } },
    handle: async ({ principal, params }) =>
      replyTo(intake, await intake.promote(await checkVisible(principal, params.id), vouch)),
  })

  http.route({
    method: 'DELETE',
    path: 'observations/:id',
    credential: 'token',
    summary: 'Drop a pending observation',
    async handle({ principal, params }) {
      await intake.drop(await checkVisible(principal, params.id))
      return { body: { ok: true } }
    },
  })

  githubRoute(ctx, github)
  promoteWhenDue(ctx, vouch)
}
