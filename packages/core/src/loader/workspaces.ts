import type { Context } from 'cordis'
import type { z } from 'zod'
import type { Environment } from '../host/environment'
import type { Kernel } from '../kernel/kernel'
import { ownerOf } from '../kernel/owner'
import { newNotices } from '../sessions/notices'
import { configure } from '../settings/config'
import type { ProjectFile } from '../settings/project'
import { Scan } from '../settings/scan'
import type { Trust } from '../settings/trust'
import { differingRows, haveSameConfig, readWorkspace, type WorkspaceSettings } from '../settings/workspace'
import type { Plan, PlanOptions } from './plan'

/** Each one's files are watched. Past this, the first that was read is read again when it is next needed. */
const MAX_WORKSPACES = 256

/** Rows are mounted once, for the host's folder. This gives a session in another folder its own project's settings. */
export class Workspaces {
  readonly #host: Environment
  readonly #kernel: Kernel
  readonly #known = new Map<string, WorkspaceSettings & { notices?: string[] }>()
  readonly #following = new Map<string, { madeFor(cwd: string): unknown; keys?: string[] }>()

  constructor(
    ctx: Context,
    private readonly trust: Trust,
    private readonly options: PlanOptions,
    private readonly plan: () => Plan,
    /** About the host's own project. An editor shows nobody its agent's standard error. */
    private readonly warnings: () => string[],
  ) {
    this.#host = ctx.host
    this.#kernel = ctx.kernel
    ctx.on('step/prepare', (log) => {
      const { cwd } = log.status.profile
      // A mistake in the settings fails the turn, as it would have stopped a start there.
      for (const { madeFor } of this.#following.values()) madeFor(cwd)
      return newNotices(log, this.#noticesFor(cwd))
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
    const madeFor = (cwd: string): Made => {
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
  #at(cwd: string) {
    if (cwd === this.#host.cwd || this.#host.isReplay) return undefined
    if (!this.#known.has(cwd)) remember(this.#known, cwd, this.#read(cwd))
    return this.#known.get(cwd)
  }

  #read(cwd: string, inUse?: Set<string>): WorkspaceSettings {
    return readWorkspace(new Scan({ ...this.#host, cwd }, this.trust, inUse), this.#host, this.plan(), this.options)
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

  #noticesFor(cwd: string): string[] {
    const settings = this.#at(cwd)
    if (!settings) return this.warnings()
    if (settings.notices) return settings.notices
    const ids = settings.rows ? differingRows(settings.rows, this.plan(), this.#following) : []
    const unapplied =
      `Cinch was started in ${this.#host.cwd}, so these rows follow the settings there and not those of ${cwd}: ` +
      `${ids.join(', ')}. To change that, start Cinch in ${cwd}.`
    settings.notices = [...settings.scan.warnings(), ...(ids.length > 0 ? [unapplied] : [])]
    return settings.notices
  }
}

function remember<Value>(byWorkspace: Map<string, Value>, cwd: string, value: Value): void {
  byWorkspace.set(cwd, value)
  for (const old of [...byWorkspace.keys()].slice(0, -MAX_WORKSPACES)) byWorkspace.delete(old)
}
