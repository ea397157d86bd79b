import { basename } from 'node:path'
import {
  type Context,
  type Environment,
  type Kernel,
  type ProjectFile,
  projectOf,
  type Tool,
  type Workspaces,
} from '@cinch/core'
import { Config, readyToStart } from './config'
import type { Offer } from './connection'
import type { Configs, Pool } from './pool'
import { serversIn } from './project-file'
import { withinBudget } from './search'
import type { Server } from './server'
import { toolsOf } from './tools'

/** Which servers and tools a session has: its workspace's, and those that its client lent it. */
export class Catalogue {
  readonly #host: Environment
  readonly #kernel: Kernel
  readonly #workspaces: Workspaces
  readonly #configAt: (cwd: string) => Config | undefined
  /** A workspace's list of files is new after each reload. */
  readonly #configs = new WeakMap<ProjectFile[], Promise<Configs>>()
  readonly #tools = new WeakMap<Server[], { config: Config; offers: Offer[]; tools: Tool[] }>()
  readonly #warned = new Set<string>()

  constructor(
    ctx: Context,
    private readonly pool: Pool,
    private readonly config: Config,
  ) {
    this.#host = ctx.host
    this.#kernel = ctx.kernel
    this.#workspaces = ctx.loader.workspaces
    this.#configAt = this.#workspaces.follow(ctx, Config, config, (found) => found)
  }

  async servers(folder: string, session = ''): Promise<Server[]> {
    // A server runs unconfined, so none starts from the files of an agent's worktree.
    const cwd = projectOf(this.#host, folder)
    const files = this.#workspaces.projectFiles(cwd)
    const configs = this.#configs.get(files) ?? this.#read(cwd, files).catch((error) => this.#lastGood(cwd, error))
    this.#configs.set(files, configs)
    const configured = this.pool.configure(cwd, await configs)
    const lent = this.pool.lent.get(session)
    if (!lent) return configured
    return [...configured.filter(({ name }) => !lent.some((server) => server.name === name)), ...lent]
  }

  /** The same objects until a server's offer changes. */
  async tools(cwd: string, session: string): Promise<Tool[]> {
    const servers = await this.servers(cwd, session)
    if (servers.length === 0) return []
    const config = this.#configAt(cwd) ?? this.config
    const key = this.pool.lent.get(session) ?? servers
    const offers = servers.map(({ offer }) => offer)
    const last = this.#tools.get(key)
    const isSame = last?.offers.length === offers.length && offers.every((offer, at) => offer === last.offers[at])
    if (isSame && last.config === config) return last.tools
    const all = servers.flatMap((server) => toolsOf(server, config, (message) => this.#warn(message)))
    const tools = withinBudget(all, servers, config.schemaTokens)
    this.#tools.set(key, { config, offers, tools })
    return tools
  }

  /** The row's own come last, so that a project cannot take the name of a server that the user's rules trust. */
  async #read(cwd: string, files: ProjectFile[]): Promise<Configs> {
    const config = this.#configAt(cwd)
    // A server would act on the real world, from which a replay is kept away.
    if (this.#host.isReplay || !config) return {}
    const servers: Configs = {}
    for (const { file, text } of files) {
      if (basename(file) === '.mcp.json') Object.assign(servers, await serversIn(file, text, this.#host))
    }
    return readyToStart({ ...servers, ...config.servers }, cwd, this.#host)
  }

  #lastGood(cwd: string, error: unknown): Configs {
    const last = this.pool.workspaces.get(cwd)
    if (!last) throw error
    this.#kernel.report('The last good MCP servers stay in use', error)
    return last.configs
  }

  #warn(message: string): void {
    if (!this.#warned.has(message)) this.#host.warn(message)
    this.#warned.add(message)
  }
}
