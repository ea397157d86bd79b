import { type Context, every, type SessionState } from '@cinch/core'

export const needs = ['server', 'sessions']

/** A turn can also lose its runner later, as to a disk that was full for a while. */
const SWEEP_MS = 10_000

/** Carries on the turns and queued prompts that were sent to a server, which nobody else will come back for. */
export function apply(ctx: Context): void {
  const { kernel, cinch } = ctx

  async function resume(id: string): Promise<void> {
    const session = await cinch.getSession(id)
    if (session.log.claims.isFollowed || kernel.need('server').isDraining) return
    const { turn, queue } = session.status
    for (const { input, sender } of [...(turn ? [turn] : []), ...queue]) {
      if (!sender) continue
      kernel.need('http').log('info', 'Resuming a turn', { session: id, input })
      await session.resume(input)
    }
  }

  async function sweep(): Promise<void> {
    // A pool looks after such work itself.
    if (!kernel.need('server').url || kernel.find('pool')) return
    for (const state of ['working', 'waiting'] satisfies SessionState[]) {
      for (const { id } of await kernel
        .need('sessions')
        .list({ state, parent: undefined, limit: Number.MAX_SAFE_INTEGER })) {
        await resume(id).catch((error) => kernel.report(`Session ${id} could not be resumed`, error))
      }
    }
  }

  ctx.on('server/listening', sweep)
  every(ctx, SWEEP_MS, () => sweep().catch((error) => kernel.report('Resuming failed', error)))
}
