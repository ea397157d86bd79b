import { CinchError, type Context, poll, type Session, type SessionEvent, todoList, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { standingOf } from './standing'
import { gather, type TurnFacts } from './turn'

export const inject = ['gui', 'rpc', 'http']
export const needs = ['access']

/** A process that dies commits nothing, so only polling notices it. */
const POLL_MS = 500
const PAGE_SIZE = 200
const InSession = z.strictObject({ session: z.string().min(1).max(200) })

export function apply(ctx: Context): void {
  const { kernel, rpc } = ctx
  const open = (principal: Principal, id: string): Promise<Session> =>
    kernel.whenOpen(() => kernel.need('access').session(principal, id, 'watch'))
  const reads = { credential: 'token', whileDraining: true } as const

  ctx.gui.register({ name: 'chat' })
  rpc.method({
    ...reads,
    name: 'chat/watch',
    summary: 'Subscribe to who runs a session, and to whether the caller may change it',
    params: InSession,
    handle({ principal, params, connection }) {
      const look = async (): Promise<unknown> => standingOf(principal, await open(principal, params.session))
      return connection.subscribe({ items: (signal) => poll(POLL_MS, signal, look) })
    },
  })
  rpc.method({
    ...reads,
    name: 'chat/todos',
    summary: "A session's to-do list",
    params: InSession,
    handle: async ({ principal, params }) => (await open(principal, params.session)).log.view(todoList),
  })
  rpc.method({
    ...reads,
    name: 'chat/turn',
    summary: 'The start, cost and answer of the turn that ends at a seq',
    params: InSession.extend({ end: z.int().min(1) }),
    handle: async ({ principal, params }) => turnBefore(await open(principal, params.session), params.end),
  })
  ctx.http.route({
    method: 'GET',
    path: 'sessions/:id/images/:blob',
    credential: 'token',
    summary: 'An image of a prompt or a tool result',
    query: z.object({ type: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']) }),
    async handle({ principal, params: { id = '', blob = '' }, query }) {
      const bytes = await (await open(principal, id)).log.store.readBlob(id, blob)
      if (!bytes) throw new CinchError('NOT_FOUND', 'The session has no such image. Take its `blob` from an event.')
      return new Response(new Uint8Array(bytes), { headers: { 'content-type': query.type } })
    },
  })
}

async function turnBefore({ log }: Session, end: number): Promise<TurnFacts> {
  let facts = gather([])
  for (let last = Math.min(end, log.head.seq); last > 0 && !facts.start; last -= PAGE_SIZE) {
    const page: SessionEvent[] = []
    for await (const event of log.read(Math.max(0, last - PAGE_SIZE))) {
      page.push(event)
      if (event.seq >= last) break
    }
    facts = gather(page, facts)
  }
  return facts
}
