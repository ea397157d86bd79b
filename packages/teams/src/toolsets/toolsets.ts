import {
  type Context,
  type Draft,
  type Projection,
  Registry,
  type SessionLog,
  type Tool,
  ToolError,
  z,
} from '@cinch/core'

export const name = 'toolsets'
export const inject = ['tools', 'prompt']

export interface Loaded {
  tools: readonly Tool[]
  /** Joins the system prompt. */
  guidance?: string
}

/** Tools that cost nothing, in the prompt or at start-up, until a session turns them on. */
export interface Toolset {
  name: string
  /** A few words, which every request carries. Without them, only code can turn the set on. */
  description?: string
  /** Called once, when a session first needs the set. */
  load(): Promise<Loaded>
}

declare module '@cinch/core' {
  interface Context {
    toolsets: Toolsets
  }
  interface SessionEvents {
    'toolset/loaded': { name: string }
  }
}

const turnedOn: Projection<{ names: string[] }> = {
  name: 'toolsets',
  version: 1,
  init: () => ({ names: [] }),
  apply({ names }, { type, data }) {
    if (type === 'toolset/loaded' && !names.includes(data.name)) names.push(data.name)
  },
}

/** The event that turns a set on, for a command or a tool to commit. */
export function turnOn(name: string, to?: string): Draft {
  return { to, type: 'toolset/loaded', data: { name } }
}

export class Toolsets extends Registry<Toolset> {
  private readonly loading = new WeakMap<Toolset, Promise<Loaded>>()

  offered(): Toolset[] {
    return this.all().filter(({ description }) => description)
  }

  async of(session: SessionLog): Promise<Loaded[]> {
    const { names } = await session.view(turnedOn)
    return Promise.all(names.flatMap((name) => this.newest(name) ?? []).map((set) => this.load(set)))
  }

  load(set: Toolset): Promise<Loaded> {
    const loaded = this.loading.get(set) ?? set.load()
    this.loading.set(set, loaded)
    return loaded
  }
}

export function apply(ctx: Context): void {
  const toolsets = new Toolsets(ctx, 'toolsets')
  let loader: Tool | undefined
  ctx.on('tools/list', async (session) => {
    const menu = toolsets.offered().map(({ name, description }) => `${name}: ${description}`)
    const description = ['Turn on a set of tools.', ...menu].join('\n')
    if (loader?.description !== description) loader = loaderOf(toolsets, description)
    return [...(menu.length > 0 ? [loader] : []), ...(await toolsets.of(session)).flatMap(({ tools }) => tools)]
  })
  ctx.prompt.register({
    name: 'toolsets',
    place: 'system',
    order: 50,
    text: async (session) => (await toolsets.of(session)).flatMap(({ guidance }) => guidance ?? []).join('\n\n'),
  })
}

const LoaderInput = z.object({ name: z.string() })

function loaderOf(toolsets: Toolsets, description: string): Tool<typeof LoaderInput> {
  return {
    name: 'load_tools',
    description,
    input: LoaderInput,
    access: () => ({ session: true }),
    summary: ({ name }) => name,
    async run({ name }) {
      const offered = toolsets.offered()
      const set = offered.find((one) => one.name === name)
      if (!set) {
        throw new ToolError(
          'NO_TOOLSET',
          `There is no set "${name}". Use one of: ${offered.map((one) => one.name).join(', ')}.`,
        )
      }
      const { tools } = await toolsets.load(set)
      return { text: `You now have: ${tools.map((tool) => tool.name).join(', ')}.`, events: [turnOn(name)] }
    },
  }
}
