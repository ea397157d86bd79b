import { type Context, z } from '@cinch/core'
import type { Principal, Reply } from '@cinch/webserver'
import { Channels } from './channels'
import { MAX_MESSAGE_LENGTH } from './events'
import { postsBefore, postsBetween } from './history'

export const inject = ['http']
export const needs = ['access', 'sessions', 'roster']

const Name = z.string().trim().min(1).max(80)
const Members = z.array(z.string().trim().min(1).max(100)).max(20).describe("Agents' names")
const Pinned = z.string().max(MAX_MESSAGE_LENGTH).describe('The pinned context, which every member gets')
const Keyed = z.object({ 'idempotency-key': z.string().min(1).max(200).optional() })
const Limit = z.coerce.number().int().min(1).max(500)
const Id = z.coerce.number().int().min(0)
export const Text = z.string().max(MAX_MESSAGE_LENGTH).regex(/\S/, 'It is empty. Write something')

export function apply({ http, kernel }: Context): void {
  const credential = 'token'
  const as = (principal: Principal): Channels => new Channels(kernel, principal)
  const ok = (body: object = {}): Reply => ({ body: { ok: true, ...body } })

  http.route({
    method: 'GET',
    path: 'channels',
    credential,
    summary: 'The channels that the caller may see, the latest first',
    query: z.object({ limit: Limit.default(100) }),
    handle: async ({ principal, query }) => ok({ channels: await as(principal).list(query.limit) }),
  })
  http.route({
    method: 'POST',
    path: 'channels',
    credential,
    summary: 'Make a channel',
    headers: Keyed,
    body: z.object({ name: Name, members: Members, context: Pinned.default(''), cwd: z.string().optional() }),
    async handle({ principal, body, headers }) {
      const id = await as(principal).create(body, headers['idempotency-key'])
      return ok({ channel: await as(principal).describe(id) })
    },
  })
  http.route({
    method: 'GET',
    path: 'channels/:id',
    credential,
    summary: 'A channel or a thread, and who is working in it',
    handle: async ({ principal, params: { id = '' } }) => ok({ channel: await as(principal).describe(id) }),
  })
  http.route({
    method: 'PUT',
    path: 'channels/:id',
    credential,
    summary: "Change a channel's name, members or pinned context",
    body: z.strictObject({ name: Name, members: Members, context: Pinned }).partial(),
    async handle({ principal, params: { id = '' }, body }) {
      await as(principal).change(id, body)
      return ok({ channel: await as(principal).describe(id) })
    },
  })
  http.route({
    method: 'DELETE',
    path: 'channels/:id',
    credential,
    summary: "Delete an idle channel or thread, with its agents' sessions",
    handle: ({ principal, params: { id = '' } }) =>
      as(principal)
        .remove(id)
        .then(() => ok()),
  })
  http.route({
    method: 'POST',
    path: 'channels/:id/stop',
    credential,
    summary: 'Stop the agents of a channel or a thread',
    whileDraining: true,
    handle: ({ principal, params: { id = '' } }) =>
      as(principal)
        .stop(id)
        .then(() => ok()),
  })
  http.route({
    method: 'POST',
    path: 'channels/:id/messages',
    credential,
    summary: 'Post a message, which wakes the members that it mentions',
    headers: Keyed,
    body: z.object({ text: Text }),
    handle: async ({ principal, params: { id = '' }, body, headers }) =>
      ok({ id: await as(principal).post(id, body.text, headers['idempotency-key']) }),
  })
  http.route({
    method: 'GET',
    path: 'channels/:id/messages',
    credential,
    summary: 'A page of messages, the oldest first. By default the last page',
    query: z.object({ after: Id.optional(), before: Id.optional(), limit: Limit.default(100) }),
    async handle({ principal, params: { id = '' }, query: { after, before = Infinity, limit } }) {
      const { log } = await as(principal).open(id, 'watch')
      const isLast = after === undefined
      const posts = await (isLast ? postsBefore(log, before, limit + 1) : postsBetween(log, after, before, limit + 1))
      return ok({ messages: isLast ? posts.slice(-limit) : posts.slice(0, limit), hasMore: posts.length > limit })
    },
  })
  http.route({
    method: 'GET',
    path: 'channels/:id/threads',
    credential,
    summary: "A channel's threads, the latest first",
    query: z.object({ limit: Limit.default(100) }),
    handle: async ({ principal, params: { id = '' }, query }) =>
      ok({ threads: await as(principal).threads(id, query.limit) }),
  })
  http.route({
    method: 'POST',
    path: 'channels/:id/threads',
    credential,
    summary: "Open the caller's thread about a message, with its author or another member",
    body: z.object({ message: z.int().min(1), agent: z.string().max(100).optional() }),
    async handle({ principal, params: { id = '' }, body }) {
      const thread = await as(principal).startThread(id, body.message, body.agent)
      return ok({ thread: await as(principal).describe(thread) })
    },
  })
}
