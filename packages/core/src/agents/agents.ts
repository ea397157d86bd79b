import type { Context } from 'cordis'
import { Registry } from '../kernel/registry'
import type { SessionLog } from '../sessions/log'
import type { Driver } from './driver'
import { Runner } from './runner'

export const needs = ['sessions']

export async function apply(ctx: Context): Promise<void> {
  const { kernel } = ctx
  const runner = await kernel.lifetimes.keep('runner', () => new Runner(kernel))
  ctx.on('host/stop', () => runner.stop())
  new Agents(ctx, runner)
}

declare module 'cordis' {
  interface Context {
    agents: Agents
  }
}

/** The registry of drivers, and the runner that performs their moves. */
export class Agents extends Registry<Driver> {
  constructor(
    ctx: Context,
    private readonly runner: Runner,
  ) {
    super(ctx, 'agents')
  }

  driver(name: string): Driver | undefined {
    return this.newest(name)
  }

  override register<State>(driver: Driver<State>): () => void {
    return super.register(driver as Driver)
  }

  /**
   * Works on the session until it has to wait, and waits for any other process that is doing so. It rejects only
   * when the failure cannot be put in the log.
   */
  wake(log: SessionLog): Promise<void> {
    return this.runner.wake(log)
  }

  /** For a pool: works on the session while `mayGoOn`, until it has to wait. If another host is at it, that one goes on. */
  take(log: SessionLog, mayGoOn: () => Promise<boolean>): Promise<void> {
    return this.runner.take(log, mayGoOn)
  }

  /** Whether its driver has nothing to do before the next event. */
  isWaiting(log: SessionLog): Promise<boolean> {
    return this.runner.isWaiting(log)
  }
}
