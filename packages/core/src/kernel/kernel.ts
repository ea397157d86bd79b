import { type Context, type Events, type Hook, symbols } from 'cordis'
import { CinchError, messageOf } from '../errors'
import type { Environment } from '../host/environment'
import { Lifetimes } from './lifetimes'
import { ownerOf } from './owner'

declare module 'cordis' {
  interface Context {
    kernel: Kernel
  }
}

type ServiceName = string & keyof Context
type EventName = string & keyof Events
type Listener<Name extends EventName> = (
  ...args: Parameters<Events[Name]>
) => Promise<Awaited<ReturnType<Events[Name]>>>

const REMEMBERED_REPORTS = 100

/**
 * The context as the runner uses it. Each lookup is made at the moment of use, so a turn outlives the restart of any
 * row. None goes through Cordis's proxies, which would cost more than all the rest of a step.
 */
export class Kernel {
  readonly host: Environment
  readonly lifetimes = new Lifetimes((error) => this.report('A cleanup failed', error))
  /** Grows each time that the gate closes. What was decided under an earlier one may have missed a row. */
  generation = 0
  /** Set by the loader: the file and line of a plugin that an error came from. */
  locate: (error: unknown) => string | undefined = () => undefined

  readonly #services = new Map<string, unknown>()
  readonly #hooks: Record<string, Hook[] | undefined>
  readonly #reported = new Set<string>()
  /** What waits for the gate, while it is closed. */
  #waiting?: (() => void)[]

  constructor(private readonly ctx: Context) {
    this.host = ctx.host
    this.#hooks = ctx.events._hooks
    ctx.on('internal/service', (name) => void (this.#waiting || this.#services.delete(name)), { global: true })
  }

  /** While a service is being replaced, this is still the old one. */
  need<Name extends ServiceName>(name: Name): Context[Name] {
    const service = this.#services.get(name) ?? this.#lookUp(name)
    if (service) return service as Context[Name]
    throw new CinchError('NO_SERVICE', `No row provides the "${name}" service. \`cinch plugin list\` shows the rows.`)
  }

  /** For a service that a host may well be without. */
  find<Name extends ServiceName>(name: Name): Context[Name] | undefined {
    if (!this.#services.has(name) && !this.#lookUp(name)) this.#services.set(name, undefined)
    return this.#services.get(name) as Context[Name] | undefined
  }

  /** In the order of their rows, so that a reload does not change it. */
  listeners<Name extends EventName>(name: Name): Listener<Name>[] {
    return (this.#hooks[name] ?? [])
      .map(({ ctx, callback, prepend }) => ({ owner: ownerOf(ctx), callback, prepend }))
      .filter(({ owner }) => owner.visible)
      .sort((a, b) => Number(Boolean(b.prepend)) - Number(Boolean(a.prepend)) || a.owner.order - b.owner.order || 0)
      .map(
        ({ owner, callback }) =>
          (...args) =>
            owner.use(() => callback(...args)),
      )
  }

  /** Unlike `ctx.emit`, it reaches every listener when one of them throws, and those that are restarting. */
  async notify<Name extends EventName>(name: Name, ...args: Parameters<Events[Name]>): Promise<void> {
    if (!this.#waiting && !this.#hooks[name]?.length) return
    const report = (error: unknown): void => this.report(`A listener for ${name} failed`, error)
    await this.whenOpen(() => Promise.all(this.listeners(name).map((listener) => listener(...args).catch(report))))
  }

  /** An error's message, after the place in a plugin that it came from unless it was thrown on purpose. */
  explain(error: unknown): string {
    const place = error instanceof CinchError ? undefined : this.locate(error)
    return place ? `${place}: ${messageOf(error)}` : messageOf(error)
  }

  /** Tells the person of a plugin's fault, once, although it may recur at every step. */
  report(what: string, error: unknown): void {
    const message = `${what}: ${this.explain(error)}`
    if (this.#reported.has(message)) return
    if (this.#reported.size === REMEMBERED_REPORTS) this.#reported.clear()
    this.#reported.add(message)
    this.host.warn(message)
  }

  /** Calls `work` at a moment when every row is in place: now, or in turn when the gate opens. */
  whenOpen<Result>(work: () => Promise<Result>): Promise<Result> {
    const waiting = this.#waiting
    if (!waiting) return work()
    return new Promise((resolve) => waiting.push(() => resolve((async () => work())())))
  }

  /** Keeps moves from starting while services are replaced, so that a reloading policy is never a missing one. */
  async behindGate(swap: () => Promise<void>): Promise<void> {
    for (const [name, { type }] of Object.entries(this.ctx.reflect.props)) if (type === 'service') this.#lookUp(name)
    const waiting: (() => void)[] = []
    this.#waiting = waiting
    this.generation++
    try {
      await swap()
    } finally {
      this.#waiting = undefined
      this.#services.clear()
      for (const resume of waiting) resume()
    }
  }

  #lookUp(name: string): unknown {
    const service = this.ctx.get(name)
    if (service) this.#services.set(name, Object(service)[symbols.original] ?? service)
    return this.#services.get(name)
  }
}

/** Calls `inner` through `listeners`, the first one outermost. Each may call `next` any number of times. */
export function wrap<Subject, Result>(
  listeners: ((subject: Subject, next: () => Promise<Result>) => Promise<Result>)[],
  subject: Subject,
  inner: () => Promise<Result>,
): Promise<Result> {
  return listeners.reduceRight<typeof inner>((next, listener) => () => listener(subject, next), inner)()
}
