import { format } from 'node:util'
import type { Context } from 'cordis'
import { messageOf } from '../errors'
import { CLEANUP_LIMIT_MS, within } from '../kernel/patience'
import { Mark } from '../settings/marks'
import { Scan } from '../settings/scan'
import { TrustStore } from '../settings/trust'
import { Bundles } from './bundles'
import { Checkout } from './checkout'
import { type Client, Clients } from './clients'
import { isBuiltIn } from './code'
import { linkEditorTypes } from './editor'
import { locate, placeIn } from './evaluate'
import { checkStandalone, installPlugin } from './install'
import { FAILED } from './mount'
import { Mounts } from './mounts'
import { type Compiled, type Plan, type PlannedRow, type PlanOptions, planRows, standIn } from './plan'
import { isPolicyRow, isVital, type RowState, refusalToStart, stateOf, warningFor } from './states'
import { catchStrays } from './strays'
import { Watcher } from './watcher'
import { Workspaces } from './workspaces'

declare module 'cordis' {
  interface Context {
    loader: Loader
  }
  interface Events {
    /** After each look at the settings while the host runs, with the rows that it started, replaced or dropped. */
    'loader/reloaded'(changed: string[]): void
  }
}

export interface LoaderOptions extends PlanOptions {
  /** Whether saved plugins and settings take effect while the host runs. On by default. */
  watch?: boolean
  /** Starts whatever can start, for a command that only reports the rows' states. */
  lenient?: boolean
  /** The process is Cinch's own, so no uncaught exception ends it. */
  ownsProcess?: boolean
}

/** Keeps the mounted rows as the settings and the plugins' files say, from the start until the host closes. */
export class Loader {
  readonly workspaces: Workspaces
  readonly #trust: TrustStore
  readonly #bundles: Bundles
  readonly #mounts: Mounts
  readonly #clients = new Clients()
  readonly #checkout?: Checkout
  #plan: Plan = { rows: [], files: [], foreign: [] }
  #scan?: Scan
  #watched = { paths: new Set<string>(), readAt: 0 }
  #warned = new Set<string>()
  #lastTask: Promise<unknown> = Promise.resolve()
  readonly #watchers: Watcher[] = []
  #stopCatching?: () => void
  #queued = 0
  #stopped = false

  constructor(
    private readonly ctx: Context,
    private readonly options: LoaderOptions,
  ) {
    const { host, kernel } = ctx
    this.#trust = new TrustStore(host)
    const warnings = (): string[] => this.#scan?.warnings() ?? []
    this.#bundles = new Bundles(host)
    this.workspaces = new Workspaces(ctx, this.#trust, this.#bundles, options, () => this.#plan, warnings)
    this.#mounts = new Mounts(ctx, () => this.#queued > 0 || this.#stopped)
    this.#checkout = this.#watches ? Checkout.find(host) : undefined
    kernel.locate = locate
    showCordisErrors(ctx)
    ctx.on('tool/check', (_call, verdict) => {
      const missing = this.#plan.rows.find((row) => !this.#mounts.get(row.id)?.isRunning && isPolicyRow(row))
      if (missing) verdict.deny(`The policy row "${missing.id}" is not running. Ask the user to mend it.`)
    })
  }

  rows(): RowState[] {
    return this.#allRows().map((row) => this.#clients.addTo(stateOf(row, this.#mounts), row))
  }

  /** The browser halves of the user's plugins. */
  clients(): Client[] {
    return this.#clients.all()
  }

  /** The file and line behind a place in the code of a row's browser half. */
  placeInClient(id: string, line: number, column: number): string | undefined {
    const bundle = this.clients().find((client) => client.id === id)?.bundle
    return bundle && placeIn(bundle, line, column)
  }

  /** The rows as the last good settings have them. */
  get plan(): Plan {
    return this.#plan
  }

  /** The rows as they would be if one of the user's files held `content`. Nothing is mounted. */
  preview(file: string, content: Buffer): Promise<Plan> {
    const scan = new Scan(this.ctx.host, this.#trust, new Set(this.#scan?.admitted))
    scan.drafts.set(file, content)
    return planRows({ scan, bundles: this.#bundles, checkout: this.#checkout }, this.options)
  }

  /** The settings and code in use. A write to one is code execution, so the sandbox keeps them read-only. */
  files(): string[] {
    const rows = [...this.#plan.rows, ...this.#mounts.all().map(({ row }) => row)].filter((row) => !isBuiltIn(row))
    const halves = [...rows, ...rows.flatMap(({ client }) => client ?? []), ...this.clients()] as Compiled[]
    const code = halves.flatMap(({ entry, bundle }) => [entry ?? [], Object.keys(bundle?.inputs ?? {})].flat())
    return [
      ...new Set([
        ...this.#plan.files,
        ...this.workspaces.files(),
        ...code,
        ...(this.#checkout ? [this.#checkout.root] : []),
      ]),
    ]
  }

  async start(): Promise<void> {
    this.#plan = await this.#read()
    const { lenient } = this.options
    // Before any row starts, so that a mistake in the settings has no effects.
    const mistake = this.#plan.rows.find((row) => row.problem && isVital(row))
    if (mistake && !lenient) throw refusalToStart([mistake], this.#mounts)
    await this.#mounts.reconcile(this.#plan.rows)
    for (const [order, row] of this.#plan.rows.entries()) {
      const builtIn = this.#mounts.get(row.id) ? undefined : await standIn(row, this.ctx.host)
      if (builtIn) await this.#mounts.fillIn(builtIn, order)
    }
    if (lenient) return
    const missing = this.#plan.rows.filter((row) => isVital(row) && stateOf(row, this.#mounts).state !== 'active')
    if (missing.length > 0) throw refusalToStart(missing, this.#mounts)
    this.#afterChanges()
    const reload = (): void => void this.reload()
    if (this.#watches) this.#watchers.push(new Watcher(() => this.#toWatch(), reload))
    if (this.#checkout) this.#watchers.push(this.#checkout.watch(reload))
  }

  /** Applies what is on disk now, without waiting for the watcher. A problem is a warning, and never a rejection. */
  async reload(): Promise<RowState[]> {
    this.#queued++
    this.#mounts.hurry()
    this.#lastTask = this.#lastTask.then(() => this.#applyChanges())
    // A later reload may have taken over a slow start from this one.
    for (let task: unknown; task !== this.#lastTask; await task) task = this.#lastTask
    return this.rows()
  }

  /** Saves a plugin among the user's own and mounts it. One that does not start is taken away again. */
  install(name: string, source: string): Promise<RowState> {
    return installPlugin(this.ctx.host, name, source, () => this.reload())
  }

  /** Throws unless `source` compiles, and imports no file that a person who reads it would not see. */
  checkStandalone(source: string): Promise<void> {
    return checkStandalone(source)
  }

  async stop(): Promise<void> {
    this.#stopped = true
    for (const watcher of this.#watchers) watcher.stop()
    this.#mounts.hurry()
    await this.#lastTask
    const { kernel } = this.ctx
    await within(CLEANUP_LIMIT_MS, 'It did not return', kernel.notify('host/stop')).catch((error) =>
      kernel.report('A listener for host/stop failed', error),
    )
    await this.#mounts.disposeAll()
    await kernel.lifetimes.close()
    // The command is about to exit, and a plugin's timer must not spoil its exit code meanwhile.
    if (!this.options.ownsProcess) this.#stopCatching?.()
  }

  get #watches(): boolean {
    return this.options.watch ?? !(this.options.only || this.options.lenient)
  }

  async #applyChanges(): Promise<void> {
    this.#queued--
    if (this.#stopped) return
    try {
      this.#plan = await this.#read()
      this.workspaces.reload()
      const changed = await this.#mounts.reconcile(this.#plan.rows.filter((row) => !this.#isRevoked(row)))
      this.#afterChanges()
      void this.ctx.kernel.notify('loader/reloaded', changed)
    } catch (error) {
      this.#warn(`${messageOf(error)} The last good settings stay in use.`)
    }
  }

  #afterChanges(): void {
    for (const row of this.#plan.rows) {
      // Only a version that really runs without the hook shows that a row is no longer a policy.
      const runsWithout = row.guards && !row.bundle?.guards && stateOf(row, this.#mounts).state === 'active'
      if (runsWithout) Mark.policy(this.ctx.host, row).set(false)
    }
    this.#warn()
  }

  async #read(): Promise<Plan> {
    const { host, kernel } = this.ctx
    const scan = new Scan(host, this.#trust, this.#scan?.admitted)
    const onUserCode = (): void => {
      this.#stopCatching ??= catchStrays({ kernel, ownsProcess: this.options.ownsProcess ?? false })
    }
    try {
      const plan = await planRows({ scan, bundles: this.#bundles, checkout: this.#checkout, onUserCode }, this.options)
      if (plan.rows.some(({ isDropIn, isProject }) => isDropIn && !isProject)) linkEditorTypes(host.home, host.root)
      this.#clients.update(plan.rows)
      this.#scan = scan
      this.#watched.paths.clear()
      return plan
    } finally {
      this.#watched = {
        paths: new Set([...this.#watched.paths, ...scan.paths, this.#trust.file]),
        readAt: scan.startedAt,
      }
    }
  }

  /** With those that the settings drop, but that are still needed. */
  #allRows(): PlannedRow[] {
    const { rows } = this.#plan
    return [...rows, ...this.#mounts.all().flatMap(({ row }) => (rows.some(({ id }) => id === row.id) ? [] : row))]
  }

  #toWatch(): { paths: string[]; readAt: number } {
    return { ...this.#watched, paths: [...this.#watched.paths, ...this.workspaces.paths()] }
  }

  #isRevoked({ problem, entry }: PlannedRow): boolean {
    return problem?.kind === 'untrusted' && !this.#trust.hashOf(entry ?? '')
  }

  /** Each problem is told once, for as long as it lasts. */
  #warn(...others: string[]): void {
    const { host } = this.ctx
    const problems = new Set([
      ...others,
      ...(this.#scan?.warnings() ?? []),
      ...this.clients().flatMap(({ error }) => error ?? []),
      ...this.#allRows().flatMap((row) => warningFor(row, this.#mounts) ?? []),
    ])
    for (const problem of problems) if (!this.#warned.has(problem)) host.warn(problem)
    this.#warned = problems
  }
}

/** Cordis only logs a failed cleanup or nested plugin, and by default nobody sees its log. */
function showCordisErrors(ctx: Context): void {
  const { kernel, host } = ctx
  ctx.logger.bufferSize = 0
  ctx.logger.exporter({
    export({ type, name, args }) {
      if (args[0] === FAILED) return
      if (args[0] instanceof Error) kernel.report(`The row "${name}" failed`, args[0])
      else if (type === 'error' || type === 'warn') host.warn(`${name}: ${format(...args)}`)
    },
  })
}
