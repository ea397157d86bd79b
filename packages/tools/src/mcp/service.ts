import { CinchError, type Environment, messageOf, SettingsError, suggest, type z } from '@cinch/core'
import { type Config, readyToStart, type ServerConfig, ServerEntry, urlOf } from './config'
import { forgetLogin } from './logins'
import type { Pool } from './pool'
import { commandsOf } from './prompts'
import type { Server } from './server'
import { toolsOf } from './tools'

declare module '@cinch/core' {
  interface Context {
    mcp: Mcp
  }
}

/** As in `.mcp.json`, but nothing in it expands. */
export type ServerInput = z.input<typeof ServerEntry>

export interface ServerReport {
  name: string
  problem?: string
  tools: string[]
  prompts: string[]
  resources: number
}

/** For front ends. */
export class Mcp {
  constructor(
    private readonly pool: Pool,
    private readonly config: Config,
    private readonly host: Environment,
  ) {}

  /** Starts servers for one session alone, until the returned function is called. They hide any of the same name. */
  lend(session: string, cwd: string, servers: Record<string, ServerInput>): () => Promise<void> {
    const configs = Object.entries(servers).map(([name, server]) => [name, ServerEntry.parse(server)])
    const takeBack = this.pool.lend(session, readyToStart(Object.fromEntries(configs), cwd, this.host))
    for (const server of this.pool.lent.get(session) ?? []) void server.prepare()
    return takeBack
  }

  /** It really starts the servers, since only that shows whether they do. */
  async list(): Promise<ServerReport[]> {
    const { servers } = this
    await Promise.allSettled(servers.map((server) => server.connect()))
    return servers.map((server) => ({
      name: server.name,
      problem: server.problem,
      tools: toolsOf(server, this.config, this.host.warn).map(({ name }) => name),
      prompts: commandsOf(server).map(({ name }) => name),
      resources: server.offer.resources.length,
    }))
  }

  async login(name: string, visit: (page: URL) => void): Promise<void> {
    const { url, config } = this.hosted(name)
    const { signIn } = await import('./sign-in')
    await signIn(url, config, this.host, visit).catch((error) => {
      const advice = 'Try again, or give the server a token in its headers.'
      throw new CinchError('MCP_LOGIN', `The login to "${name}" failed (${messageOf(error)}). ${advice}`)
    })
  }

  /** Returns whether there was a login. */
  logout(name: string): boolean {
    return forgetLogin(this.hosted(name).url, this.host)
  }

  private get servers(): Server[] {
    return this.pool.workspaces.get(this.host.remote ?? this.host.cwd)?.servers ?? []
  }

  private hosted(name: string): { url: string; config: ServerConfig } {
    const { servers } = this
    const config = servers.find((server) => server.name === name)?.config
    const names = servers.map((server) => server.name)
    const advice = names.length > 0 ? suggest(name, names) : 'Add it to .mcp.json, and run `cinch trust`.'
    if (!config) throw new SettingsError('NO_SERVER', `There is no MCP server "${name}". ${advice}`)
    const url = urlOf(config)
    if (url) return { url, config }
    throw new SettingsError('NO_SERVER', `"${name}" is a program, and has no login. Give it a key in its env.`)
  }
}
