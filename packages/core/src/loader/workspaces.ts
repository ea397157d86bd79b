import type { Context } from 'cordis'
import type { z } from 'zod'
import { SettingsError } from '../errors'
import type { Environment } from '../host/environment'
import type { Kernel } from '../kernel/kernel'
import { ownerOf } from '../kernel/owner'
import { remoteOf } from '../sandbox/remote'
import { newNotices } from '../sessions/notices'
import { configure, type RowConfig } from '../settings/config'
import { projectOf } from '../settings/origin'
import { REMOTE_LIMITS } from '../settings/place'
import type { ProjectFile } from '../settings/project'
import { Scan } from '../settings/scan'
import type { Trust } from '../settings/trust'
import { differingRows, haveSameConfig, readWorkspace, type WorkspaceSettings } from '../settings/workspace'
import type { Bundles } from './bundles'
import { findCode, isBuiltIn } from './code'
import type { Plan, PlannedRow, PlanOptions } from './plan'
import { isPolicyRow } from './states'

/** Each one's files are watched. Past this, the first that was read is read again when it is next needed. */
const MAX_WORKSPACES = 256

/** What a project's settings ask for that this host cannot give. */
interface Unapplied {
  notices: string[]
  /** Why nothing may run there. */
  refusal?: string
}

/** Rows are mounted once, for the host's folder. This gives a session in another folder its own project's settings. */
export class Workspaces {
  readonly #host: Environment
  readonly #kernel: Kernel
  readonly #known = new Map<string, WorkspaceSettings & { unapplied?: Promise<Unapplied> }>()
  readonly #following = new Map<string, { madeFor(cwd: string): unknown; keys?: string[] }>()

  constructor(
    ctx: Context,
    private readonly trust: Trust,
    private readonly bundles: Bundles,
    private readonly options: PlanOptions,
    private readonly plan: () => Plan,
    /** About the host's own project. An editor shows nobody its agent's standard error. */
    private readonly warnings: () => string[],
  ) {
    this.#host = ctx.host
    this.#kernel = ctx.kernel
    ctx.on('step/prepare', async (log) => {
      const { cwd } = log.status.profile
      // A mistake in the settings fails the turn, as it would have stopped a start there.
      for (const { madeFor } of this.#following.values()) madeFor(cwd)
      const { notices, refusal } = await this.#unappliedAt(cwd)
      if (refusal) throw new SettingsError('BAD_SETTING', refusal)
      return newNotices(log, notices)
    })
    // A direct call, or one that was waiting for approval, comes with no step.
    ctx.on('tool/check', async ({ profile }, verdict) => {
      const { refusal } = await this.#unappliedAt(profile.cwd)
      if (refusal) verdict.deny(refusal)
    })
  }

  /** The trusted `.mcp.json` and `.claude/settings*.json` for a workspace. The list is the same until a reload. */
  projectFiles(cwd: string): ProjectFile[] {
    return (this.#at(cwd) ?? this.plan()).foreign
  }

  /**
   * For a row whose config follows the session's workspace. `make` gets the config for one, or nothing if the settings
   * there drop the row. What it makes is kept until they change, and for as long as they are then wrong. With `keys`,
   * only those follow, and the person is told when others differ.
   */
  follow<Config, Made>(
    ctx: Context,
    schema: z.ZodType<Config>,
    config: Config,
    make: (config: Config | undefined, cwd: string) => Made,
    keys?: (keyof Config & string)[],
  ): (cwd: string) => Made {
    const { id } = ownerOf(ctx)
    const own = make(config, this.#host.cwd)
    const made = new Map<string, { from: WorkspaceSettings; value: Made }>()
    const configIn = ({ rows }: WorkspaceSettings): Config | undefined => {
      const [row, mounted] = [rows, this.plan().rows].map((list) => list?.find((one) => one.id === id))
      if (!rows || haveSameConfig(row, mounted)) return config
      return row && (configure(row, schema, this.#host).config as Config)
    }
    const madeFor = (folder: string): Made => {
      const cwd = projectOf(this.#host, folder)
      const from = this.#at(cwd)
      if (!from) return own
      const last = made.get(cwd)
      if (last?.from === from) return last.value
      const value = this.#orLast(() => make(configIn(from), cwd), last)
      remember(made, cwd, { from, value })
      return value
    }
    ctx.effect(() => {
      this.#following.set(id, { madeFor, keys })
      return () => void (this.#following.get(id)?.madeFor === madeFor && this.#following.delete(id))
    })
    return madeFor
  }

  /** The config of a row that follows the workspace, with its sources. */
  configAt(id: string, cwd: string): RowConfig | undefined {
    const [row, mounted] = [this.#at(cwd)?.rows, this.plan().rows].map((rows) => rows?.find((one) => one.id === id))
    const { version } = (mounted ?? {}) as Partial<PlannedRow>
    return row ? configure(row, version?.plugin.Config, this.#host) : version
  }

  files(): string[] {
    return [...this.#known.values()].flatMap(({ files }) => files)
  }

  paths(): string[] {
    return [...this.#known.values()].flatMap(({ scan }) => [...scan.paths])
  }

  reload(): void {
    for (const [cwd, value] of this.#known) {
      const read = (): WorkspaceSettings => this.#read(cwd, value.scan.admitted)
      this.#known.set(cwd, this.#orLast(read, { value }))
    }
  }

  /** Nothing for the host's own folder, and in a replay, which works on a copy of it. */
  #at(folder: string) {
    const cwd = projectOf(this.#host, folder)
    if ((cwd === this.#host.cwd && !this.#host.remote) || this.#host.isReplay) return undefined
    if (!this.#known.has(cwd)) remember(this.#known, cwd, this.#read(cwd))
    return this.#known.get(cwd)
  }

  #read(cwd: string, inUse?: Set<string>): WorkspaceSettings {
    const place = remoteOf(cwd) ? { remote: cwd } : { cwd, remote: undefined }
    return readWorkspace(
      new Scan({ ...this.#host, ...place }, this.trust, inUse),
      this.#host,
      this.plan(),
      this.options,
    )
  }

  #orLast<Value>(work: () => Value, last?: { value: Value }): Value {
    try {
      return work()
    } catch (error) {
      if (!last) throw error
      this.#kernel.report('The last good settings stay in use', error)
      return last.value
    }
  }

  #unappliedAt(cwd: string): Unapplied | Promise<Unapplied> {
    const settings = this.#at(cwd)
    if (!settings) return { notices: this.warnings() }
    settings.unapplied ??= this.#compare(settings, projectOf(this.#host, cwd))
    return settings.unapplied
  }

  async #compare({ rows, scan }: WorkspaceSettings, cwd: string): Promise<Unapplied> {
    const ids = rows ? differingRows(rows, this.plan(), this.#following) : []
    const own: PlannedRow[] = (rows ?? [])
      .filter((row) => ids.includes(row.id) && !isBuiltIn(row))
      .map((row) => ({ ...row }))
    for (const row of own) await findCode(row, { scan, bundles: this.bundles })
    const guard = own.find(isPolicyRow)
    const started = `Cinch was started in ${this.#host.cwd}, so`
    const advice = `To change that, start Cinch ${scan.host.remote ? 'with --workspace' : 'in'} ${cwd}.`
    const differing = `${started} these rows follow the settings there and not those of ${cwd}: ${ids.join(', ')}. ${advice}`
    return {
      notices: [
        ...(scan.host.remote ? [REMOTE_LIMITS] : []),
        ...scan.warnings(),
        ...(ids.length > 0 ? [differing] : []),
      ],
      refusal:
        guard &&
        `${started} this project's policy row "${guard.id}" is not in effect, and nothing runs without it. ${advice}`,
    }
  }
}

function remember<Value>(byWorkspace: Map<string, Value>, cwd: string, value: Value): void {
  byWorkspace.set(cwd, value)
  for (const old of [...byWorkspace.keys()].slice(0, -MAX_WORKSPACES)) byWorkspace.delete(old)
}
