import { join } from 'node:path'
import type { RuntimeHealth } from '@cinch/acp-bridge'
import { CinchError, type Context, namesIn, sameName, z } from '@cinch/core'
import type { Call } from '@cinch/webserver'
import type {} from '@cinch/workbench'
import type { Agent, AgentDraft } from '../agents/types'
import { describe, versionOf } from './profile'

export const inject = ['gui', 'rpc', 'roster']
export const needs = ['access', 'store']

export interface Listing {
  agents: Pick<Agent, 'name' | 'description' | 'icon' | 'source' | 'runtime'>[]
  runtimes: Omit<RuntimeHealth, 'command'>[]
  /** The rest is for admins. */
  warnings: { place: string; problem: string }[]
  templates: AgentDraft[]
  models: string[]
}

const Place = z.strictObject({ cwd: z.string().max(4096).optional() })
const Name = z.string().min(1).max(200)

export function apply(ctx: Context): void {
  const { rpc, roster, kernel, host } = ctx
  const cwdOf = ({ principal, params }: Call<{ cwd?: string }>): Promise<string> =>
    kernel.need('access').workspace(principal, params.cwd)
  const ownerOf = ({ principal }: Call<unknown>): string | undefined => (principal.isAdmin ? undefined : principal.id)

  async function save(draft: AgentDraft, version?: string): Promise<{ name: string }> {
    const own = (await roster.list(host.cwd)).filter(({ source }) => source === 'user')
    const taken = [...own.map(({ name }) => name), ...namesIn(join(host.home, 'agents'))]
    const name = sameName(draft.name, taken)
    if (name && !version) throw new CinchError('DUPLICATE', `You have an agent named "${name}". Choose another name.`)
    if (version !== versionOf(own.find((agent) => agent.name === name)))
      throw new CinchError('CONFLICT', 'This agent was changed or deleted since you opened it. Load it again.')
    return { name: (await roster.save(draft)).name }
  }
  let saving: Promise<unknown> = Promise.resolve()

  ctx.gui.register({ name: 'roster' })
  rpc.method({
    name: 'roster/list',
    credential: 'token',
    summary: 'The agents of a workspace, and what an editor offers',
    params: Place,
    async handle(call): Promise<Listing> {
      const [cwd, { isAdmin }] = [await cwdOf(call), call.principal]
      const [agents, runtimes = []] = [await roster.list(cwd, ownerOf(call)), await ctx.get('runtimes')?.list()]
      return {
        agents: agents.map(({ name, description, icon, source, runtime }) => ({
          name,
          description,
          icon,
          source,
          runtime,
        })),
        runtimes: runtimes.map(({ command, ...health }) => health),
        warnings: isAdmin ? await roster.warnings(cwd) : [],
        templates: isAdmin ? await roster.templates() : [],
        models: isAdmin ? kernel.need('models').list() : [],
      }
    },
  })
  rpc.method({
    name: 'roster/get',
    credential: 'token',
    summary: "An agent's profile, with up to 100 memories and files, and 8 of the latest 300 sessions",
    params: Place.extend({ name: Name }),
    async handle(call) {
      const cwd = await cwdOf(call)
      return describe(ctx, call.principal, await roster.get(call.params.name, cwd, ownerOf(call)), cwd)
    },
  })
  rpc.method({
    name: 'roster/save',
    credential: 'admin',
    summary: 'Create an agent, or with its version change it',
    params: z.strictObject({ draft: z.looseObject({ name: Name, identity: z.string() }), version: Name.optional() }),
    handle({ params: { draft, version } }) {
      // One at a time, or two saves could both pass the check of one version.
      const saved = saving.then(() => save(draft, version))
      saving = saved.catch(() => {})
      return saved
    },
  })
  rpc.method({
    name: 'roster/remove',
    credential: 'admin',
    summary: "Delete one of the user's agents, with its files",
    params: z.strictObject({ name: Name }),
    handle: ({ params }) => roster.remove(params.name),
  })
}
