import { setTimeout as sleep } from 'node:timers/promises'
import {
  CinchError,
  type Context,
  type Kernel,
  type Session,
  type SessionEvent,
  type SessionSummary,
  SettingsError,
  z,
} from '@cinch/core'
import type { Principal } from '../access/types'
import { Id } from './params'
import { Streamed } from './streamed'

export const inject = ['rpc']
export const needs = ['access', 'sessions']

const LIST_POLL_MS = 200
const MAX_PAGE_LENGTH = 2 ** 20

const Filter = z.strictObject({
  cwd: z.string().optional(),
  state: z.enum(['idle', 'working', 'waiting']).optional(),
  after: z.object({ id: z.string(), updatedAt: z.number() }).optional(),
  limit: z.int().min(1).max(500).default(100),
})

/** The methods that only read. */
export async function apply(ctx: Context): Promise<void> {
  const { rpc, kernel } = ctx
  const streamed = await kernel.lifetimes.keep('streamed', () => new Streamed())
  ctx.on('session/delta', (delta) => streamed.add(delta))
  ctx.on('session/event', (event) => streamed.settle(event))
  const open = (principal: Principal, id: string): Promise<Session> =>
    kernel.need('access').session(principal, id, 'watch')
  const reads = { credential: 'token', whileDraining: true } as const

  rpc.method({
    ...reads,
    name: 'sessions/list',
    summary: 'The sessions that the caller may see, the latest first',
    params: Filter,
    handle: async ({ principal, params }) => ({ sessions: await kernel.need('access').sessions(principal, params) }),
  })
  rpc.method({
    ...reads,
    name: 'sessions/watch',
    summary: 'Subscribe to that list',
    params: Filter,
    handle: ({ principal, params, connection }) =>
      connection.subscribe({ items: (signal) => changes(kernel, principal, params, signal) }),
  })
  rpc.method({
    ...reads,
    name: 'session/get',
    summary: 'Where a session stands',
    params: z.strictObject({ session: Id }),
    async handle({ principal, params }) {
      const session = await open(principal, params.session)
      const summary = await kernel.need('sessions').find(session.id)
      // The size of the context needs a model, and a session can be read without one.
      const usage = await session
        .usage()
        .catch((error) => (error instanceof SettingsError ? undefined : Promise.reject(error)))
      const hasChildren = (await kernel.need('sessions').list({ parent: session.id, limit: 1 })).length > 0
      const { log, status } = session
      const now = { head: log.head, status: structuredClone(status), approvals: session.approvals() }
      return { ...summary, usage, hasChildren, ...now }
    },
  })
  rpc.method({
    ...reads,
    name: 'session/events',
    summary: 'A page of the events before a seq, by default the last',
    params: z.strictObject({
      session: Id,
      before: z.int().min(1).optional(),
      limit: z.int().min(1).max(1000).default(200),
    }),
    handle: async ({ principal, params }) => page(await open(principal, params.session), params),
  })
  rpc.method({
    ...reads,
    name: 'session/subscribe',
    summary: 'Subscribe to the events after a seq, and to streaming text',
    params: z.strictObject({ session: Id, after: z.int().min(0).default(0) }),
    async handle({ principal, params: { session: id, after }, connection }) {
      const { log } = await open(principal, id)
      if (after > log.head.seq)
        throw new CinchError('CONFLICT', `The session ends at event ${log.head.seq}. Load it again.`)
      return connection.subscribe({
        items: (signal) => streamed.follow(log, after, signal),
        check: () => open(principal, id),
      })
    },
  })
}

/** Polling sees alike what this process does, what others do, and what is shared or deleted. */
async function* changes(
  kernel: Kernel,
  principal: Principal,
  filter: z.output<typeof Filter>,
  signal: AbortSignal,
): AsyncGenerator<{ changed: SessionSummary[]; removed: string[] }> {
  let known: Map<string, string> | undefined
  for (;;) {
    const sessions = await kernel.need('access').sessions(principal, filter)
    const now = new Map(sessions.map(({ id, head }) => [id, head.hash]))
    const changed = sessions.filter(({ id, head }) => known?.get(id) !== head.hash)
    const removed = [...(known?.keys() ?? [])].filter((id) => !now.has(id))
    if (!known || changed.length + removed.length > 0) yield { changed, removed }
    known = now
    await sleep(LIST_POLL_MS, undefined, { signal })
  }
}

async function page(
  { log }: Session,
  { before = Infinity, limit }: { before?: number; limit: number },
): Promise<{ events: SessionEvent[]; hasMore: boolean }> {
  const last = Math.min(before - 1, log.head.seq)
  const held: { event: SessionEvent; length: number }[] = []
  let total = 0
  for await (const event of log.read(Math.max(0, last - limit))) {
    if (event.seq > last) break
    const { length } = JSON.stringify(event)
    held.push({ event, length })
    total += length
    while (total > MAX_PAGE_LENGTH && held.length > 1) total -= held.shift()?.length ?? 0
  }
  return { events: held.map(({ event }) => event), hasMore: (held[0]?.event.seq ?? 1) > 1 }
}
