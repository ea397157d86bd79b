import { setMaxListeners } from 'node:events'
import { Context } from 'cordis'
import { CinchError, codeOf } from '../errors'
import { Kernel } from '../kernel/kernel'
import { Loader, type LoaderOptions } from '../loader/loader'
import { remoteOf } from '../sandbox/remote'
import type { ProfileChange } from '../sessions/events'
import { newSessionId } from '../sessions/sessions'
import { type Verification, verifySession } from '../sessions/verify'
import type { SessionSummary } from '../store/types'
import { type EnvironmentOptions, environmentOf, realFolder } from './environment'
import { check, ProfileInput } from './inputs'
import { Session } from './session'

declare module 'cordis' {
  interface Context {
    /** What `startHost` resolves to, for a plugin that is itself a front end. */
    cinch: Host
  }
}

export interface HostOptions extends EnvironmentOptions, LoaderOptions {}

export interface SessionOptions extends ProfileChange {
  /** The session is made if it is new. */
  id?: string
  /** A new session's workspace: a folder or an `ssh://` URL. The default is the host's. */
  cwd?: string
  /** The token or account whose a new session is. */
  owner?: string
  /** A new session's driver. The default is the agent loop. */
  driver?: string
}

/**
 * ```ts
 * const host = await startHost({ preset: 'coding' })
 * const session = await host.openSession()
 * const turn = await session.prompt('Fix the failing test.')
 * for await (const event of turn) console.log(event.type)
 * console.log((await turn.result).answer)
 * await host.close()
 * ```
 */
export async function startHost(options: HostOptions = {}): Promise<Host> {
  const ctx = new Context()
  ctx.provide('host', environmentOf(options))
  ctx.provide('kernel', new Kernel(ctx))
  ctx.provide('loader', new Loader(ctx, options))
  const host = new Host(ctx)
  ctx.provide('cinch', host)
  try {
    await ctx.loader.start()
    const { remote } = ctx.host
    // Stored sessions can be read while their machine is away.
    const isKnown = remote && options.only && (await ctx.kernel.find('store')?.list({ cwd: remote, limit: 1 }))?.length
    if (remote && !isKnown) host.workspace = await host.locate(remote)
    return host
  } catch (error) {
    await host.close()
    throw error
  }
}

export class Host {
  /** Where a session works unless it names a place: the host's folder, or a remote workspace's canonical URL. */
  workspace: string
  readonly #closing = new AbortController()
  /** For each session that is being carried on, whether it has been given more work since the last look. */
  readonly #carried = new Map<string, boolean>()
  #closed?: Promise<void>

  constructor(readonly ctx: Context) {
    this.workspace = ctx.host.remote ?? ctx.host.cwd
    // Every turn that is being followed listens to it.
    setMaxListeners(0, this.#closing.signal)
  }

  /** The real path of a folder, or the canonical URL of a remote one, for which it connects. */
  async locate(cwd: string): Promise<string> {
    const { kernel } = this.ctx
    if (kernel.find('pool')?.isElsewhere(cwd)) return cwd
    return remoteOf(cwd) ? kernel.need('sandbox').locate(cwd) : realFolder(cwd)
  }

  /** An existing session keeps its own choices, apart from those given here. */
  async openSession({
    id = newSessionId(),
    cwd,
    owner,
    driver = 'loop',
    ...choices
  }: SessionOptions = {}): Promise<Session> {
    check(ProfileInput, choices, 'choice')
    const profile = { cwd: cwd ? await this.locate(cwd) : this.workspace, owner }
    const log = await this.ctx.kernel.need('sessions').open(id, { driver, profile })
    const session = new Session(this.ctx.kernel, log, this.#closing.signal)
    await session.configure(choices)
    return session
  }

  /** Rejects with `NO_SESSION` in place of making one. */
  async getSession(id: string): Promise<Session> {
    return new Session(this.ctx.kernel, await this.ctx.kernel.need('sessions').get(id), this.#closing.signal)
  }

  /** Sees a session's open turn and queued prompts to their end, for work that no front end waits for. */
  carryOn(id: string): void {
    const isCarried = this.#carried.has(id)
    this.#carried.set(id, true)
    if (!isCarried) void this.#carry(id)
  }

  async #carry(id: string): Promise<void> {
    const { signal } = this.#closing
    try {
      while (this.#carried.get(id) && !signal.aborted) {
        this.#carried.set(id, false)
        if (await (await (await this.getSession(id)).resume())?.result) this.#carried.set(id, true)
      }
    } catch (error) {
      if (!signal.aborted && codeOf(error) !== 'NO_SESSION') this.ctx.kernel.report(`Session ${id} stopped`, error)
    } finally {
      this.#carried.delete(id)
    }
  }

  /** The latest first. By default, those of the host's workspace. */
  listSessions({ all = false, limit = 100 } = {}): Promise<SessionSummary[]> {
    return this.ctx.kernel.need('sessions').list({ cwd: all ? undefined : this.workspace, kind: null, limit })
  }

  /** Checks a stored session's hash chain. `verifyExport` checks a file's. */
  verifySession(id: string): Promise<Verification> {
    return verifySession(this.ctx.kernel.need('store'), id)
  }

  /** Running commands are stopped. An unfinished turn stays in the log, and `session.resume()` continues it. */
  close(): Promise<void> {
    this.#closing.abort(new CinchError('HOST_CLOSED', 'The host was closed. Resume the session to finish its turn.'))
    this.#closed ??= this.ctx.loader.stop()
    return this.#closed
  }
}
