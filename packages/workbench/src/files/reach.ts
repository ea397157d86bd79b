import { basename, dirname, join, relative } from 'node:path'
import {
  type CheckedCall,
  CinchError,
  type Fs,
  isInside,
  type Kernel,
  pathOf,
  remoteOf,
  type Screen,
  SettingsError,
  Verdict,
  z,
} from '@cinch/core'
import type { Principal } from '@cinch/webserver'

export const Place = z.strictObject({ session: z.string().max(200).optional(), cwd: z.string().max(4096).optional() })
export type Place = z.output<typeof Place>

/** The sandbox protects those of these that exist. Only an admin may make one, too. */
const RUNS_UNCONFINED = /(^|\/)((\.git|\.cinch|\.mcp\.json|\.claude\/(hooks|settings[^/]*\.json))(\/|$)|\.claude$)/i

/** One workspace's files, as far as one caller may reach them. */
export class Reach {
  private constructor(
    private readonly kernel: Kernel,
    private readonly principal: Principal,
    /** As a path on the workspace's own machine. */
    readonly cwd: string,
    /** The folder, and each workspace around it. All their rules hold, so choosing a subfolder sheds none. */
    private readonly views: [CheckedCall, ...CheckedCall[]],
    readonly screen: Screen,
  ) {}

  static async open(kernel: Kernel, principal: Principal, place: Place): Promise<Reach> {
    const [access, policy] = [kernel.need('access'), kernel.need('policy')]
    const own = place.session && (await access.session(principal, place.session, 'watch')).status.profile.cwd
    const isUnlimited = principal.isAdmin && !principal.workspaces
    const cwd = own && isUnlimited ? own : await access.workspace(principal, own || place.cwd)
    const around = (await access.workspaces.of(principal)).filter((root) => root !== cwd && isInside(cwd, root))
    const view = (folder: string): Promise<CheckedCall> => viewOf(kernel, principal, folder)
    const views: Reach['views'] = [await view(cwd), ...(await Promise.all(around.map(view)))]
    const screens = await Promise.all(views.map((call) => policy.screen(call)))
    const [top, data] = [pathOf(cwd), !remoteOf(cwd) && (await views[0].fs.resolve(kernel.host.home))]
    const reach = new Reach(kernel, principal, top, views, (path) => {
      if (!isInside(path, top) || (data && isInside(path, data)) || views.some(({ fs }) => fs.refusal(path, 'read')))
        return 'deny'
      const answers = screens.map((screen) => screen(path))
      if (answers.every((answer) => answer === 'allow')) return 'allow'
      return answers.includes('deny') || !principal.isPerson ? 'deny' : 'ask'
    })
    if (!principal.isAdmin) await reach.#judge('read', reach.fs, [])
    return reach
  }

  get fs(): Fs {
    return this.views[0].fs
  }

  /** The real path of something that may be read. */
  async find(path: string): Promise<string> {
    const [named, real] = [join(this.cwd, path), await this.fs.resolve(join(this.cwd, path))]
    return this.#visible(named, path) && this.#visible(real, path)
  }

  /** The same for a name in a folder, which may be a link that leads anywhere. */
  async entry(path: string): Promise<string> {
    const entry = join(await this.find(dirname(path)), basename(path))
    if (entry === this.cwd) throw new SettingsError('BAD_INPUT', 'Name a file or a folder inside the workspace.')
    return this.#visible(entry, path)
  }

  /** Rejects unless every one of these real paths may be changed, and resolves to the `Fs` that can do it. */
  async writer(paths: string[]): Promise<Fs> {
    const { ceiling, isAdmin } = this.principal
    if (ceiling === 'read-only')
      throw new SettingsError('READ_ONLY', 'Your highest tier is read-only. Ask an admin for more.')
    for (const path of paths) this.#visible(path, relative(this.cwd, path))
    const { session, boundary } = this.views[0]
    const { fs } = await this.kernel.need('sandbox').open(session, { ...boundary, tier: 'danger-full-access' })
    // With no sandbox in the way, only the rules and the blocklist deny.
    await this.#judge('write', fs, paths)
    const isProtected = paths.some((path) =>
      this.views.some((view) => RUNS_UNCONFINED.test(relative(view.fs.cwd, path)) || view.fs.refusal(path, 'write')),
    )
    if (!isProtected) return this.fs
    if (isAdmin) return fs
    throw new SettingsError('PATH_PROTECTED', 'A change here would run code outside the sandbox. Ask an admin.')
  }

  /** Anyone but an admin gets no further than their agent would with this tool, and only a person past a question. */
  async #judge(tool: 'read' | 'write', fs: Fs, writes: string[]): Promise<void> {
    const { isAdmin, isPerson } = this.principal
    if (!isAdmin && !this.kernel.need('tools').names().includes(tool))
      throw new CinchError('FORBIDDEN', `The preset has no ${tool} tool, so only an admin can ${tool} files here.`)
    const verdict = new Verdict()
    for (const call of this.views) {
      const [name, access] = [isAdmin ? call.name : tool, { ...call.access, writes }]
      await this.kernel.need('policy').judge({ ...call, name, fs, access }, verdict)
    }
    const refusal = verdict.denials[0] ?? (isPerson ? undefined : verdict.questions[0]?.reason)
    if (refusal) throw new SettingsError('PATH_DENIED', refusal)
  }

  #visible(path: string, shown: string): string {
    if (!isInside(path, this.cwd)) throw new SettingsError('OUTSIDE_WORKSPACE', `${shown} leads outside the workspace.`)
    if (this.screen(path) === 'deny')
      throw new SettingsError('PATH_HIDDEN', `${shown} is hidden by the sandbox or a deny rule.`)
    return path
  }
}

/** Never above workspace-write, so that what the sandbox hides is hidden from admins too. */
async function viewOf(kernel: Kernel, { id, ceiling }: Principal, cwd: string): Promise<CheckedCall> {
  const profile = { cwd, ceiling, mode: 'auto', tier: 'workspace-write' } as const
  const boundary = { ...kernel.need('policy').boundary(profile), writable: [] }
  const session = `files ${id}`
  const { fs } = await kernel.need('sandbox').open(session, boundary)
  const access = { reads: [], writes: [], exec: false, net: false, session: false }
  return { session, id: 'files', name: 'files', args: {}, access, profile, boundary, fs }
}
