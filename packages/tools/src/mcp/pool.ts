import { type Context, digestOf, type Environment } from '@cinch/core'
import type { ServerConfig } from './config'
import { Server } from './server'

export type Configs = Record<string, ServerConfig>

/** Nothing says when a workspace other than the host's is left, so its servers end after this long unused. */
const IDLE_MS = 30 * 60_000

/**
 * The host's servers: those that settings give a workspace, and those that a client lends a session. Equal ones are
 * shared. It outlives each version of the plugin, so a reload restarts only a server that has changed.
 */
export class Pool {
  readonly workspaces = new Map<string, { configs: Configs; servers: Server[]; idle?: NodeJS.Timeout }>()
  readonly lent = new Map<string, Server[]>()
  readonly #byDigest = new Map<string, Server>()
  #users = 0

  private constructor(
    private readonly host: Environment,
    private readonly lifetimes: Context['kernel']['lifetimes'],
  ) {}

  static async of(ctx: Context): Promise<Pool> {
    const { host, kernel } = ctx
    const { lifetimes } = kernel
    const create = (): Pool => new Pool(host, lifetimes)
    const pool = await lifetimes.keep('mcp', create, (kept) => closeAll(kept.all))
    const closeIfUnused = async (): Promise<void> => {
      if (pool.#users > 0) return
      pool.lent.clear()
      for (const cwd of pool.workspaces.keys()) pool.#leave(cwd)
    }
    ctx.effect(() => {
      pool.#users++
      return () => {
        pool.#users--
        // By the time that the gate opens, the next version is there, if there is one.
        void kernel.whenOpen(closeIfUnused)
      }
    })
    return pool
  }

  get all(): Server[] {
    return [...this.#byDigest.values()]
  }

  /** The same list for as long as `configs` is the same object. */
  configure(cwd: string, configs: Configs): Server[] {
    const before = this.workspaces.get(cwd)
    before?.idle?.refresh()
    if (before?.configs === configs) return before.servers
    const servers = this.#serversFor(configs, false)
    const idle =
      cwd === this.host.cwd ? undefined : (before?.idle ?? setTimeout(() => this.#leave(cwd), IDLE_MS).unref())
    this.workspaces.set(cwd, { configs, servers, idle })
    this.#closeUnusedLater()
    return servers
  }

  /** They take the place of any that the session had. The returned function takes them back. */
  lend(session: string, configs: Configs): () => Promise<void> {
    const servers = this.#serversFor(configs, true)
    this.lent.set(session, servers)
    this.#closeUnusedLater()
    return async () => {
      if (this.lent.get(session) === servers) this.lent.delete(session)
      await closeAll(this.#takeUnused())
    }
  }

  #leave(cwd: string): void {
    clearTimeout(this.workspaces.get(cwd)?.idle)
    this.workspaces.delete(cwd)
    this.#closeUnusedLater()
  }

  #serversFor(configs: Configs, isLent: boolean): Server[] {
    return Object.entries(configs).map(([name, config]) => {
      const digest = digestOf([name, config, isLent])
      const server = this.#byDigest.get(digest) ?? new Server(name, config, this.host, isLent)
      this.#byDigest.set(digest, server)
      return server
    })
  }

  #takeUnused(): Server[] {
    const used = new Set([...[...this.workspaces.values()].map(({ servers }) => servers), ...this.lent.values()].flat())
    const unused = [...this.#byDigest].filter(([, server]) => !used.has(server))
    for (const [digest] of unused) this.#byDigest.delete(digest)
    return unused.map(([, server]) => server)
  }

  #closeUnusedLater(): void {
    const unused = this.#takeUnused()
    if (unused.length > 0) this.lifetimes.afterMoves(() => closeAll(unused))
  }
}

function closeAll(servers: Server[]): Promise<unknown> {
  return Promise.all(servers.map((server) => server.close()))
}
