import type { Context, Fiber } from 'cordis'
import { CinchError, messageOf } from '../errors'
import { Owner, ownerOf } from '../kernel/owner'
import { CLEANUP_LIMIT_MS, within } from '../kernel/patience'
import { isBuiltIn } from './code'
import { locate } from './evaluate'
import type { PlannedRow, Version } from './plan'

const START_LIMIT_MS = 10_000
/** How long a slow start may hold up the next change. */
const GRACE_MS = 150

/** What Cordis is told in place of an error that the mount has kept. */
export const FAILED = new Error('The row failed to start.')

/** A start that was cut short for a newer change. It is tried again after that. */
export const POSTPONED = new Error('It is still starting.')

/** One version of a row, running or trying to. */
export class Mount {
  readonly owner: Owner
  /** What its `apply` threw. */
  error?: unknown
  readonly #fiber: Fiber
  #isRunning = false
  #postpone?: () => void

  constructor(
    private readonly ctx: Context,
    readonly row: PlannedRow,
    readonly version: Version,
    order: number,
  ) {
    this.owner = new Owner(row.id, order)
    const plugin = {
      name: row.id,
      inject: [...(version.plugin.inject ?? [])],
      apply: (ctx: Context) => this.#apply(ctx),
    }
    this.#fiber = this.owner.scope(ctx).plugin(plugin).ctx.fiber
  }

  get isRunning(): boolean {
    return this.#isRunning
  }

  /** Set while it is starting or unloading. */
  get changing(): Promise<void> | undefined {
    return this.#fiber.inertia
  }

  /** The services that it waits for. Cordis would leave it pending for ever, and say nothing. */
  get lacks(): string[] {
    const { inject = [], needs = [] } = this.version.plugin
    return [...inject, ...needs].filter((name) => !this.ctx.get(name))
  }

  get services(): string[] {
    const { store } = this.ctx.reflect
    const provided = Object.getOwnPropertySymbols(store).flatMap((key) => store[key] ?? [])
    return provided.filter(({ ctx }) => ownerOf(ctx) === this.owner).map(({ name }) => name)
  }

  get failure(): string | undefined {
    if (this.error === undefined) return undefined
    const { id, entry, source } = this.row
    const isOwn = this.error instanceof CinchError && isBuiltIn(this.row)
    return isOwn
      ? messageOf(this.error)
      : `${locate(this.error) ?? entry ?? source}: The row "${id}" failed to start: ${explain(this.error)}`
  }

  /** Gives a slow `apply` a moment more, and then fails it as `POSTPONED`. */
  hurry(): void {
    setTimeout(() => this.#postpone?.(), GRACE_MS).unref()
  }

  async dispose(): Promise<void> {
    const late = `The row "${this.row.id}" did not finish its cleanup`
    await within(CLEANUP_LIMIT_MS, late, this.#fiber.dispose()).catch((error) => this.ctx.host.warn(messageOf(error)))
  }

  #limit(started: Promise<unknown>): Promise<unknown> {
    const postponed = new Promise((_, reject) => {
      this.#postpone = () => reject(POSTPONED)
    })
    return within(START_LIMIT_MS, 'Its `apply` did not return', Promise.race([started, postponed]))
  }

  async #apply(ctx: Context): Promise<() => unknown> {
    const { plugin, config } = this.version
    try {
      const started = plugin.apply(ctx, config as never)
      const isLimited = started instanceof Promise && !isBuiltIn(this.row)
      const cleanup = await (isLimited ? this.#limit(started) : started)
      this.#isRunning = true
      return () => {
        this.#isRunning = false
        return typeof cleanup === 'function' ? cleanup() : undefined
      }
    } catch (error) {
      this.error = error ?? new Error('It threw nothing.')
      throw FAILED
    }
  }
}

/** Cordis names a service that was not injected, and not the fix. */
function explain(error: unknown): string {
  const [, name] = /^cannot get property "(.+)" without inject$/.exec(messageOf(error)) ?? []
  return name ? `It uses ctx.${name}. List '${name}' in its \`export const inject = [...]\`` : messageOf(error)
}
