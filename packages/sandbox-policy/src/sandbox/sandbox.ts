import { join } from 'node:path'
import {
  type Boundary,
  type Context,
  originOf,
  type Sandbox,
  type SandboxReport,
  type Spawn,
  type Workspace,
} from '@cinch/core'
import type { Backend } from '../backends/backend'
import { chooseBackend, requireSupportedPlatform, UNCONFINED } from '../backends/choose'
import { ConfinedFs } from '../fs/fs'
import { Layout, type Site } from '../layout/layout'
import { absolute, realPathOrSelf } from '../paths'
import { Shells } from '../process/shells'
import { Variables } from '../process/variables'
import type { Machines } from '../ssh/machines'
import { Config } from './config'
import { TempFolders } from './temp'

export const name = 'sandbox'
export const inject = ['loader']
export { Config }

const REUSE_MS = 500

class LocalSandbox implements Sandbox {
  private readonly temp: TempFolders
  private readonly shells: Shells
  private readonly layouts = new Map<string, Layout>()
  private chosen?: Promise<Backend>
  private machines?: Promise<Machines>

  constructor(
    private readonly config: Config,
    private readonly site: Site,
    private readonly siteAt: (cwd: string) => Site & { settings: Config },
  ) {
    this.temp = new TempFolders(site.host)
    this.shells = new Shells(config, this.temp)
  }

  async open(session: string, boundary: Boundary): Promise<Workspace> {
    requireSupportedPlatform()
    if (boundary.remote) return (await this.remote()).open(session, boundary)
    const tempDir = this.temp.pathFor(session)
    const site = this.siteAt(boundary.cwd)
    const layout = new Layout(boundary, tempDir, site)
    // Not at start: by the first call, every row has named the keys that Cinch itself holds.
    if (layout.confined) this.site.variables.conceal()
    const fs = new ConfinedFs(layout, this.recent(boundary), {
      prepare: () => this.temp.prepare(tempDir),
      replacesTmp: async () => (await this.backend(layout)).enclose !== undefined,
    })
    const spawn: Spawn = async (argv, options = {}) => {
      const backend = layout.confined ? await this.backend(layout) : UNCONFINED
      // An earlier command of the same call may have changed the disk.
      return this.shells.spawn(backend, new Layout(boundary, tempDir, site), argv, options)
    }
    return { fs, spawn }
  }

  async locate(url: string): Promise<string> {
    return (await this.remote()).locate(url)
  }

  async report(of?: Boundary): Promise<SandboxReport> {
    requireSupportedPlatform()
    if (of?.remote) return (await this.remote()).report(of)
    const boundary: Boundary = { cwd: this.site.host.cwd, tier: 'workspace-write', writable: [], network: false }
    return (this.chosen ?? this.backend(new Layout(boundary, this.temp.pathFor(''), this.site))).then(
      ({ report }) => report,
    )
  }

  hidden(cwd: string): string[] {
    const layout = new Layout(
      { cwd, tier: 'read-only', writable: [], network: false, origin: originOf(this.site.host, cwd) },
      this.temp.pathFor(''),
      this.siteAt(cwd),
    )
    return layout.rules.flatMap(({ path, access }) => (access === 'hidden' ? path : []))
  }

  share(name: string): () => void {
    const { host, shared } = this.site
    // If the folder is a link it is not followed, since a command might be able to change where it leads.
    const path = join(realPathOrSelf(host.home), name)
    shared.push(path)
    return () => void shared.splice(shared.indexOf(path), 1)
  }

  protect(pathsIn: (cwd: string) => string[]): () => void {
    this.site.programs.add(pathsIn)
    return () => void this.site.programs.delete(pathsIn)
  }

  userEnvironment(): Record<string, string> {
    return Object.fromEntries(this.site.variables.usable)
  }

  async forget(session: string): Promise<void> {
    const tempDir = this.temp.pathFor(session)
    await this.shells.closeSession(tempDir)
    await this.temp.remove(tempDir)
    await (await this.machines)?.forget(session)
  }

  async close(): Promise<void> {
    await Promise.all([this.shells.closeAll(), this.temp.pruned, this.machines?.then((all) => all.close())])
  }

  private remote(): Promise<Machines> {
    const settingsAt = (url: string): Config => this.siteAt(url).settings
    this.machines ??= import('../ssh/machines').then(({ Machines }) => new Machines(this.site, this.config, settingsAt))
    return this.machines
  }

  /**
   * Finding what is hidden costs more than a read, and no confined call can make less of it. So reads share one look
   * at the disk for a moment; writes and commands always take their own. It shows no session's temporary folder.
   */
  private recent(boundary: Boundary): Layout {
    const key = JSON.stringify(boundary)
    if (this.layouts.size === 0) setTimeout(() => this.layouts.clear(), REUSE_MS).unref()
    const recent = this.layouts.get(key) ?? new Layout(boundary, this.temp.pathFor(''), this.siteAt(boundary.cwd))
    this.layouts.set(key, recent)
    return recent
  }

  private backend(layout: Layout): Promise<Backend> {
    this.chosen ??= chooseBackend(this.config.backend, layout)
    return this.chosen
  }
}

export function apply(ctx: Context, config: Config) {
  const { host, kernel, loader } = ctx
  // Followed once, so that a command cannot point one at something else.
  const followed = new Map<string, string>()
  const follow = (path: string): string => {
    const real = followed.get(path) ?? realPathOrSelf(path)
    followed.set(path, real)
    return real
  }
  const pathsOf = ({ hide, show }: Config, cwd: string): Pick<Site, 'hide' | 'show'> => {
    const named = (path: string): string => absolute(path, cwd, host.userHome)
    return { hide: hide.map(named), show: show.map(named).map(follow) }
  }
  const site: Site = {
    host,
    ...pathsOf(config, host.cwd),
    shared: [],
    programs: new Set(),
    variables: new Variables(host, config.passEnv),
    loadedFiles: () => loader.files(),
    guarded: new Map(),
  }
  const siteFor = (there: Config | undefined, cwd: string): Site & { settings: Config } => ({
    ...site,
    settings: there ?? config,
    ...pathsOf(there ?? config, cwd),
    withheld: config.passEnv.filter((name) => !there?.passEnv.includes(name)),
  })
  const sandbox = new LocalSandbox(
    config,
    site,
    loader.workspaces.follow(ctx, Config, config, siteFor, ['hide', 'show']),
  )
  ctx.provide('sandbox', sandbox)
  ctx.on('session/removed', (session) => sandbox.forget(session))
  // A command that is running when this row reloads finishes in its old sandbox.
  ctx.effect(() => () => kernel.lifetimes.afterMoves(() => sandbox.close()))
}
