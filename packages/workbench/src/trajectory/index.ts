import { CinchError, type Context, type SessionLog, verifySession, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { detailOf } from './detail'
import { find, KINDS, linesOf } from './list'
import { overviewOf } from './overview'
import { bodyAt, requestAt } from './request'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'sessions']

const Seq = z.int().min(1)
const Query = z.string().max(200).default('')
const InSession = z.strictObject({ session: z.string().min(1).max(200) })
const AtEvent = InSession.extend({ seq: Seq })

export function apply(ctx: Context): void {
  const { rpc, kernel } = ctx
  const reads = { credential: 'token', whileDraining: true } as const
  const open = async (principal: Principal, id: string): Promise<SessionLog> =>
    (await kernel.need('access').session(principal, id, 'watch')).log
  ctx.gui.register({ name: 'trajectory' })

  rpc.method({
    ...reads,
    name: 'trajectory/overview',
    summary: "A session's totals, and a stretch of its timeline and charts",
    params: InSession.extend({
      range: z
        .strictObject({ from: z.number().min(0), to: z.number() })
        .refine(({ from, to }) => from < to, 'must end after it starts')
        .optional(),
    }),
    handle: async ({ principal, params }) => overviewOf(await open(principal, params.session), params.range),
  })
  rpc.method({
    ...reads,
    name: 'trajectory/find',
    summary: 'Which of the next 5,000 events match',
    params: InSession.extend({
      after: z.int().min(0).default(0),
      filter: z.enum(['all', 'problems', ...KINDS]).default('all'),
      query: Query,
    }),
    handle: async ({ principal, params: { session, after, filter, query } }) =>
      find(await open(principal, session), after, filter, query),
  })
  rpc.method({
    ...reads,
    name: 'trajectory/lines',
    summary: 'A line for each of up to 200 events',
    params: InSession.extend({ seqs: z.array(Seq).max(200), query: Query }),
    handle: async ({ principal, params }) => linesOf(await open(principal, params.session), params.seqs, params.query),
  })
  rpc.method({
    ...reads,
    name: 'trajectory/event',
    summary: 'An event, with the others of its call or step',
    params: AtEvent,
    handle: async ({ principal, params }) => detailOf(await open(principal, params.session), params.seq),
  })
  rpc.method({
    ...reads,
    name: 'trajectory/request',
    summary: 'The request of the step that began at an event',
    params: AtEvent,
    handle: async ({ principal, params }) => requestAt(await open(principal, params.session), params.seq),
  })
  rpc.method({
    ...reads,
    name: 'trajectory/body',
    summary: 'For an admin, that request as its provider takes it',
    params: AtEvent,
    async handle({ principal, params }) {
      const log = await open(principal, params.session)
      if (principal.isAdmin) return { body: await bodyAt(kernel, log, params.seq) }
      throw new CinchError('FORBIDDEN', "The body holds the provider's settings, so only an admin may see it.")
    },
  })
  rpc.method({
    ...reads,
    name: 'trajectory/verify',
    summary: "Check a session's hash chain",
    params: InSession,
    async handle({ principal, params }) {
      const { store, id } = await open(principal, params.session)
      return verifySession(store, id)
    },
  })
}
