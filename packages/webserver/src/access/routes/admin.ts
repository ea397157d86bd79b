import { type Context, TIERS, z } from '@cinch/core'
import type { Reply } from '../../http/types'

const Folder = z.string().min(1).max(4096)
const Rights = z.strictObject({
  role: z.enum(['admin', 'member']).optional(),
  workspaces: z.array(Folder).min(1).max(100).optional(),
  ceiling: z.enum(TIERS).optional().describe('The highest tier'),
})
const Named = Rights.extend({ name: z.string().max(200) })

const ok = (result: object): Reply => ({ body: { ok: true, ...result } })

export function addTokenRoutes({ http, access: { tokens } }: Context): void {
  http.route({
    method: 'GET',
    path: 'tokens',
    credential: 'admin',
    summary: 'List the named tokens',
    handle: async () => ok({ tokens: await tokens.list() }),
  })
  http.route({
    method: 'POST',
    path: 'tokens',
    credential: 'admin',
    summary: 'Make a token. Its secret is shown this once',
    body: Named,
    handle: async ({ body: { name, ...rights } }) => ok({ token: await tokens.create(name, rights) }),
  })
  http.route({
    method: 'POST',
    path: 'tokens/:name/rotate',
    credential: 'admin',
    summary: "Replace a token's secret. It keeps its sessions",
    handle: async ({ params: { name = '' } }) => ok({ token: await tokens.rotate(name) }),
  })
  http.route({
    method: 'DELETE',
    path: 'tokens/:name',
    credential: 'admin',
    summary: 'Revoke a token',
    handle: async ({ params: { name = '' } }) => ok({ token: await tokens.revoke(name) }),
  })
}

export function addAccountRoutes({ http, access: { accounts } }: Context): void {
  http.route({
    method: 'GET',
    path: 'users',
    credential: 'admin',
    summary: 'List the accounts',
    handle: async () => ok({ users: await accounts.list() }),
  })
  http.route({
    method: 'POST',
    path: 'users',
    credential: 'admin',
    summary: 'Add an account',
    body: Named.extend({ password: z.string() }),
    handle: async ({ body: { name, password, ...rights } }) => ok({ user: await accounts.add(name, password, rights) }),
  })
  http.route({
    method: 'PUT',
    path: 'users/:name',
    credential: 'admin',
    summary: "Change an account's role, workspaces, highest tier or password. What is left out stays",
    body: Rights.extend({ password: z.string().optional() }),
    handle: async ({ params: { name = '' }, body }) => ok({ user: await accounts.change(name, body) }),
  })
  http.route({
    method: 'DELETE',
    path: 'users/:name',
    credential: 'admin',
    summary: 'Remove an account',
    handle: async ({ params: { name = '' } }) => ok({ user: await accounts.remove(name) }),
  })
}

export function addWorkspaceRoutes({ http, access: { workspaces } }: Context): void {
  const list = async (): Promise<Reply> => ok({ workspaces: await workspaces.list() })
  http.route({
    method: 'GET',
    path: 'workspaces',
    credential: 'admin',
    summary: 'List the registered workspaces',
    handle: list,
  })
  http.route({
    method: 'POST',
    path: 'workspaces',
    credential: 'admin',
    summary: 'Register a workspace',
    body: z.strictObject({ path: Folder }),
    handle: ({ body }) => workspaces.add(body.path).then(list),
  })
  http.route({
    method: 'DELETE',
    path: 'workspaces',
    credential: 'admin',
    summary: 'Take a workspace off the list. Its files and sessions stay',
    query: z.object({ path: Folder }),
    handle: ({ query }) => workspaces.remove(query.path).then(list),
  })
}
