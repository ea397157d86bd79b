import { type Context, z } from '@cinch/core'
import type {} from '@cinch/workbench'
import type { Agent } from '../agents/types'
import { Channels } from './channels'
import { Text } from './routes'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'roster']

/** An agent that could be a member. */
export type Candidate = Pick<Agent, 'name' | 'icon' | 'description'>

const LIMIT = 500
const InChannel = z.strictObject({ id: z.string().min(1).max(200) })

/** What a page does often goes over its socket, where it does not count against the limit on requests. */
export function apply({ gui, rpc, kernel }: Context): void {
  const reads = { credential: 'token', whileDraining: true } as const

  gui.register({ name: 'channels' })
  rpc.method({
    ...reads,
    name: 'channels/list',
    summary: 'The channels that the caller may see',
    params: z.strictObject({}),
    handle: ({ principal }) => new Channels(kernel, principal).list(LIMIT),
  })
  rpc.method({
    ...reads,
    name: 'channels/get',
    summary: 'A channel or a thread',
    params: InChannel,
    handle: ({ principal, params }) => new Channels(kernel, principal).describe(params.id),
  })
  rpc.method({
    ...reads,
    name: 'channels/threads',
    summary: "A channel's threads",
    params: InChannel,
    handle: ({ principal, params }) => new Channels(kernel, principal).threads(params.id, LIMIT),
  })
  rpc.method({
    ...reads,
    name: 'channels/agents',
    summary: 'The agents that a channel in a workspace can have',
    params: z.strictObject({ cwd: z.string() }),
    async handle({ principal, params }): Promise<Candidate[]> {
      const cwd = await kernel.need('access').workspace(principal, params.cwd)
      const agents = await kernel.need('roster').list(cwd, new Channels(kernel, principal).owner)
      return agents.map(({ name, icon, description }) => ({ name, icon, description }))
    },
  })
  rpc.method({
    name: 'channels/post',
    credential: 'token',
    summary: 'Post a message. A repeated key gets the first answer',
    params: InChannel.extend({ text: Text, key: z.string().min(1).max(200) }),
    handle: ({ principal, params: { id, text, key } }) => new Channels(kernel, principal).post(id, text, key),
  })
}
