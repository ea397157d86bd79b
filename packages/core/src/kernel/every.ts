import type { Context } from 'cordis'

/** Calls `tick` until the row is unmounted or the returned function is called. It keeps no process alive. */
export function every(ctx: Context, ms: number, tick: () => unknown): () => void {
  const timer = setInterval(tick, ms).unref()
  const stop = (): void => clearInterval(timer)
  ctx.effect(() => stop)
  return stop
}
