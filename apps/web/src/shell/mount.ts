import type { Context, Fiber } from 'cordis'
import { t } from '../api/preferences'
import type { Half } from './load'

const START_LIMIT_MS = 10_000

/** One running version of a browser half. */
export class Mount {
  #fiber?: Fiber

  constructor(
    private readonly ctx: Context,
    private readonly name: string,
    private readonly half: Half,
  ) {}

  /** Two versions cannot provide one service, so such a version must stop before the next starts. */
  get isProvider(): boolean {
    const { store } = this.ctx.reflect
    return Object.getOwnPropertySymbols(store).some((key) => store[key]?.ctx.fiber === this.#fiber)
  }

  /** Rejects with what `apply` threw, and leaves nothing of it behind. */
  async start(): Promise<void> {
    const { name, half } = this
    const inject = half.inject ?? []
    const { promise, resolve, reject } = Promise.withResolvers<void>()
    const timer = setTimeout(() => reject(lateness(inject.filter((name) => !this.ctx.get(name)))), START_LIMIT_MS)
    async function apply(ctx: Context): Promise<unknown> {
      const started = (async () => half.apply(ctx))()
      started.then(() => resolve(), reject)
      const cleanup = await started.catch(() => {})
      return typeof cleanup === 'function' ? cleanup : undefined
    }
    try {
      this.#fiber = this.ctx.plugin({ name, inject, apply }).ctx.fiber
      await promise
    } catch (error) {
      // A version that hangs in `apply` is not waited for.
      await Promise.race([this.stop(), new Promise((done) => setTimeout(done, 100))])
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  async stop(): Promise<void> {
    await this.#fiber?.dispose()
  }
}

function lateness([lacking]: string[]): Error {
  return new Error(
    lacking
      ? t(`No plugin provides the service "${lacking}".`, `没有插件提供服务“${lacking}”。`)
      : t('Its `apply` did not return.', '`apply` 一直没有返回。'),
  )
}
