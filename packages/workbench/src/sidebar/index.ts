import { type Context, poll, type Session, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { addExportRoute } from './export'
import { overview, Wanted } from './overview'
import { search } from './search'

export const inject = ['gui', 'rpc', 'http']
export const needs = ['access', 'sessions', 'store']

/** Polling sees alike what any process does, a process that dies, and a share that ends. */
const POLL_MS = 300

const Target = z.strictObject({ session: z.string().min(1).max(200) })
const Title = z.string().trim().min(1).max(1000)

export function apply(ctx: Context): void {
  const { rpc, kernel } = ctx
  const open = (principal: Principal, id: string): Promise<Session> => kernel.need('access').session(principal, id)
  ctx.gui.register({ name: 'sidebar' })
  addExportRoute(ctx)

  rpc.method({
    name: 'sidebar/watch',
    credential: 'token',
    summary: 'Subscribe to the workspaces and their latest sessions',
    params: Wanted,
    whileDraining: true,
    handle: ({ principal, params, connection }) =>
      connection.subscribe({
        items: (signal) => poll(POLL_MS, signal, () => kernel.whenOpen(() => overview(kernel, principal, params))),
      }),
  })
  rpc.method({
    name: 'sidebar/search',
    credential: 'token',
    summary: 'Search the titles and the text of the sessions that the caller may see',
    params: z.strictObject({ query: z.string().trim().max(1000) }),
    handle: ({ principal, params }) => search(kernel, principal, params.query),
  })
  rpc.method({
    name: 'sidebar/rename',
    credential: 'token',
    summary: 'Give a session a title',
    params: Target.extend({ title: Title }),
    handle: async ({ principal, params }) => (await open(principal, params.session)).rename(params.title),
  })
  rpc.method({
    name: 'sidebar/fork',
    credential: 'token',
    summary: "Copy a session's finished turns into a new one, which the caller owns",
    params: Target.extend({ title: Title }),
    async handle({ principal, params: { session, title } }) {
      const owner = principal.id === 'local' ? undefined : principal.id
      const copy = await (await open(principal, session)).fork({ owner })
      await copy.rename(title)
      return { session: copy.id }
    },
  })
  rpc.method({
    name: 'sidebar/delete',
    credential: 'token',
    summary: 'Delete a session that is not running',
    params: Target,
    handle: async ({ principal, params }) => kernel.need('sessions').remove((await open(principal, params.session)).id),
  })
}
