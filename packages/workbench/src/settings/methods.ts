import { type Context, z } from '@cinch/core'
import type {} from '@cinch/memory'
import type {} from '@cinch/tools'
import type { Call } from '@cinch/webserver'
import { viewOf } from './config-methods'
import type { Origin } from './view'

const InWorkspace = z.strictObject({ cwd: z.string().max(4096).optional() })
const RuleText = z.string().max(10_000)
const KEYS = ['CINCH_TOKEN', 'CINCH_APPROVAL_KEY'] as const

export interface RuleLists {
  /** Those that the user's own file does not give. */
  others: { list: 'allow' | 'ask' | 'deny'; text: string; origin: Origin }[]
  always: string[]
}

function cwdOf({ kernel }: Context, { principal, params }: Call<{ cwd?: string }>): Promise<string> {
  return kernel.need('access').workspace(principal, params.cwd)
}

export function addRuleMethods(ctx: Context): void {
  const { rpc, kernel, loader } = ctx
  rpc.method({
    name: 'settings/rules',
    credential: 'admin',
    summary: "The rules that other layers add in a workspace, and those saved by an 'always'",
    params: InWorkspace,
    async handle(call): Promise<RuleLists> {
      const [cwd, view] = [await cwdOf(ctx, call), await viewOf(ctx)]
      const [{ effective }, config] = [view.row('policy', cwd), loader.workspaces.configAt('policy', cwd)]
      const rules = (['allow', 'ask', 'deny'] as const).flatMap((list) =>
        [effective[list] ?? []]
          .flat()
          .map((text, at) => ({ list, text: String(text), origin: view.originOf(config?.sourceOf([list, at])) })),
      )
      const always = new Set(kernel.need('policy').remembered?.(cwd))
      return { others: rules.filter(({ origin }) => origin.layer !== 'own' || view.refused), always: [...always] }
    },
  })
  rpc.method({
    name: 'settings/check-rule',
    credential: 'admin',
    summary: 'What the policy finds wrong with a rule',
    params: z.strictObject({ rule: RuleText }),
    handle({ params }) {
      const result = loader.plan.rows.find(({ id }) => id === 'policy')?.Config?.safeParse({ allow: [params.rule] })
      return { problem: result?.error?.issues[0]?.message }
    },
  })
  rpc.method({
    name: 'settings/forget-rule',
    credential: 'admin',
    summary: "Remove a rule that an 'always' saved",
    params: InWorkspace.extend({ rule: RuleText.min(1) }),
    handle: async (call) => kernel.need('policy').forget?.(await cwdOf(ctx, call), call.params.rule),
  })
}

export function addMemoryMethods(ctx: Context): void {
  const { rpc, kernel } = ctx
  const open = async (call: Call<{ cwd?: string }>) => kernel.need('memory').open(await cwdOf(ctx, call))
  rpc.method({
    name: 'settings/memories',
    credential: 'admin',
    summary: "List or search the user's memories and the project's",
    params: InWorkspace.extend({ query: z.string().max(500).default('') }),
    async handle(call) {
      const [memories, query] = [await open(call), call.params.query.trim()]
      return query ? memories.search(query) : memories.list()
    },
  })
  rpc.method({
    name: 'settings/remember',
    credential: 'admin',
    summary: 'Add a memory, or replace one',
    params: InWorkspace.extend({
      id: z.string().max(300).optional(),
      text: z.string().max(100_000),
      kind: z.enum(['preference', 'feedback', 'project', 'reference']),
      scope: z.enum(['project', 'user']),
    }),
    async handle(call) {
      const [memories, { id, cwd, ...fact }] = [await open(call), call.params]
      return id ? memories.replace(id, fact) : memories.add(fact)
    },
  })
  rpc.method({
    name: 'settings/forget',
    credential: 'admin',
    summary: 'Delete a memory',
    params: InWorkspace.extend({ id: z.string().max(300) }),
    handle: async (call) => (await open(call)).remove(call.params.id),
  })
}

export function addExtensionMethods(ctx: Context): void {
  const { rpc, kernel } = ctx
  rpc.method({
    name: 'settings/skills',
    credential: 'admin',
    summary: "A workspace's skills, and what is wrong with their files",
    params: InWorkspace,
    handle: async (call) => kernel.need('skills').list(await cwdOf(ctx, call)),
  })
  rpc.method({
    name: 'settings/mcp',
    credential: 'admin',
    summary: 'Start the MCP servers, and say what each offers or why it failed',
    async handle() {
      const [servers, { mask }] = [await kernel.need('mcp').list(), await viewOf(ctx)]
      return servers.map(({ problem, ...server }) => ({ ...server, problem: problem && mask.scrub(problem) }))
    },
  })
}

export function addKeyMethods({ rpc, kernel, host }: Context): void {
  rpc.method({
    name: 'settings/keys',
    credential: 'admin',
    summary: 'Where the service token and the approval key come from',
    async handle() {
      const missing = await kernel.need('access').keys.missing()
      const stateOf = (name: (typeof KEYS)[number]): string =>
        host.env[name]?.trim() ? 'variable' : missing.includes(name) ? 'missing' : 'stored'
      return Object.fromEntries(KEYS.map((name) => [name, stateOf(name)]))
    },
  })
  rpc.method({
    name: 'settings/rotate-key',
    credential: 'admin',
    summary: 'Replace the service token or the approval key. The secret is shown this once',
    params: z.strictObject({ name: z.enum(KEYS) }),
    handle: async ({ params }) => ({ secret: await kernel.need('access').keys.rotate(params.name) }),
  })
}
