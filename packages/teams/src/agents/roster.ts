import { type Context, z } from '@cinch/core'
import type { Found } from './find'
import type { Roster } from './types'

export const name = 'roster'
export const inject = ['commands']
export const needs = ['policy', 'sandbox']

export const Config = z.strictObject({
  maxDepth: z.int().min(1).default(3).describe('How many levels of agents there may be under a session'),
  maxRunning: z.int().min(1).default(8).describe('Agents at work under a root, before the next one waits'),
})

export function apply(ctx: Context, limits: z.infer<typeof Config>): void {
  const { kernel, host } = ctx
  const find = async (cwd: string, owner?: string): Promise<Found> =>
    (await import('./find')).findAgents(kernel, cwd, owner)

  ctx.provide('roster', {
    limits,
    list: async (cwd, owner) => (await find(cwd, owner)).agents,
    get: async (name, cwd, owner) => (await import('./find')).pick(name, await find(cwd, owner)),
    warnings: async (cwd, owner) => (await find(cwd, owner)).warnings,
    save: async (draft) => (await import('./save')).saveAgent(host, draft),
    remove: async (name) => (await import('./save')).removeAgent(host, name),
    templates: async () => (await import('./shipped')).TEMPLATES,
  } satisfies Roster)

  ctx.commands.register({
    name: 'agents',
    description: 'List the agents that work can be handed to',
    async run(_, { status: { profile } }) {
      const { agents, warnings } = await find(profile.cwd, profile.owner)
      const lines = agents.map(({ name, source, description = '' }) => `${name} (${source})  ${description}`.trimEnd())
      return { text: [...lines, ...warnings.map(({ place, problem }) => `${place}: ${problem}`)].join('\n') }
    },
  })
}
