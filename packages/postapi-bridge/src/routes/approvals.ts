import { CinchError, type Context, type SessionSummary, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { approvalId, describeApprovals, sessionOfApproval } from '../tasks/approvals'
import { visible } from '../tasks/names'
import { PendingApproval } from '../tasks/schemas'

const PAGE = 200

const Answer = z.object({
  decision: z.enum(['allow', 'always', 'deny']),
  note: z.string().max(100_000).optional().describe('The answer to a question, or the reason for a refusal'),
  mode: z.enum(['auto', 'ask']).optional().describe('The mode in which an accepted plan is carried out'),
})

export function approvalRoutes({ http, access }: Context): void {
  async function pending(principal: Principal, after?: SessionSummary): Promise<PendingApproval[]> {
    const page = await access.sessions(principal, { state: 'waiting', after, limit: PAGE })
    const approvals: PendingApproval[] = []
    for (const { id } of page) {
      const session = await visible(access, principal, id, 'watch')
      if (session) approvals.push(...(await describeApprovals(session, principal.id)))
    }
    return page.length < PAGE ? approvals : [...approvals, ...(await pending(principal, page.at(-1)))]
  }

  http.route({
    method: 'GET',
    path: 'approvals',
    credential: 'token',
    summary: 'What waits for a person, in every session that the caller may see',
    replies: {
      200: {
        description: 'The latest first',
        schema: z.object({ ok: z.boolean(), approvals: z.array(PendingApproval) }),
      },
    },
    handle: async ({ principal }) => ({ body: { ok: true, approvals: await pending(principal) } }),
  })

  http.route({
    method: 'POST',
    path: 'approvals/:id',
    credential: 'person',
    whileDraining: true,
    summary: 'Decide an approval, answer a question or accept a plan',
    body: Answer,
    replies: {
      200: { description: 'The answer is stored', schema: z.object({ ok: z.boolean() }) },
      409: { description: 'It was answered or cancelled already' },
    },
    async handle({ principal, params: { id = '' }, body }) {
      const session = await visible(access, principal, sessionOfApproval(id), 'watch')
      if (!session) throw new CinchError('NOT_FOUND', 'There is no such approval. `GET approvals` lists the ids.')
      const approval = session.approvals().find((asked) => approvalId(session.id, asked) === id)
      if (!approval)
        throw new CinchError('NOT_PENDING', 'This request is no longer waiting: it was answered or cancelled.')
      await access.decide(principal, session, approval, body)
      return { body: { ok: true } }
    },
  })
}
