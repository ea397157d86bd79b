import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, every } from '@cinch/core'

/**
 * Runs `work` every second while the row is mounted, never twice at once. The returned function runs it sooner.
 * What is due is read from the store each time, so a restart or another host needs nothing more.
 */
export function repeat(ctx: Context, work: (stopped: AbortSignal) => Promise<void>): () => void {
  const { kernel } = ctx
  const stop = new AbortController()
  let isWanted = false
  let isRunning = false

  async function soon(): Promise<void> {
    isWanted = true
    if (isRunning) return
    isRunning = true
    while (isWanted && !stop.signal.aborted) {
      isWanted = false
      const start = performance.now()
      await kernel
        .whenOpen(() => work(stop.signal))
        .catch((error) => stop.signal.aborted || kernel.report('The gateway failed', error))
      // However often it is wanted, most of the time is left to the turns.
      await sleep(4 * (performance.now() - start), undefined, { ref: false })
    }
    isRunning = false
  }

  stop.signal.addEventListener('abort', every(ctx, 1000, soon))
  ctx.effect(() => () => stop.abort())
  ctx.on('host/stop', () => stop.abort())
  return soon
}
