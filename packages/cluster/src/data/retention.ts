import { type Context, every, type Store, type z } from '@cinch/core'
import type {} from '@cinch/webserver'
import { Policy, Pruning } from './prune'

export const inject = ['store', 'sessions']
export const Config = Policy.partial({ olderThan: true })

const EVERY_MS = 3_600_000
const LOOK_MS = 60_000

declare module '@cinch/core' {
  interface RecordKinds {
    /** When a server last began to prune. */
    retention: number
  }
}

export function apply(ctx: Context, { olderThan, include }: z.infer<typeof Config>): void {
  if (olderThan) keepPruning(ctx, { olderThan, include })
}

function keepPruning(ctx: Context, policy: Policy): void {
  const { kernel, store } = ctx
  const stop = new AbortController()
  let running: Promise<void> | undefined

  async function pruneIfDue(): Promise<void> {
    if (!(await takeTurn(store))) return
    const { failed, ...counts } = await new Pruning(kernel, { ...policy, signal: stop.signal }).run()
    kernel.need('http').log('info', 'Pruned', counts)
    for (const { session, problem } of failed) kernel.report(`Session ${session} was not pruned`, problem)
  }

  function look(): void {
    if (stop.signal.aborted || !ctx.get('server')) return
    running ??= pruneIfDue()
      .catch((error) => void (stop.signal.aborted || kernel.report('Pruning failed', error)))
      .finally(() => (running = undefined))
  }

  ctx.on('server/listening', look)
  ctx.on('server/draining', () => stop.abort())
  every(ctx, LOOK_MS, look)
  ctx.effect(() => async () => {
    stop.abort()
    await running
  })
}

/** Of all the hosts that share a store, one gets each hour. */
async function takeTurn(store: Store): Promise<boolean> {
  const records = store.records('retention')
  const last = await records.get('last')
  if (!last) return records.add('last', Date.now())
  return Math.abs(Date.now() - last.data) >= EVERY_MS && records.replace(last, Date.now())
}
