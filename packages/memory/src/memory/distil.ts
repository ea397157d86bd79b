import { type Context, messageOf, type Projection, type Usage, z } from '@cinch/core'

export const name = 'distil'
export const needs = ['memory', 'sessions', 'policy', 'models', 'llm']

export const Config = z.strictObject({
  afterSteps: z.int().min(1).default(30).describe("How many of the model's replies make a session long"),
  model: z.string().optional().describe("The model that draws the lessons, in place of the session's"),
})

declare module '@cinch/core' {
  interface SessionEvents {
    /** Lessons were drawn from the events up to `upTo`. */
    'memory/distilled': { upTo: number; ids: string[]; usage?: Usage }
  }
}

const undistilled: Projection<{ after: number; steps: number }> = {
  name: 'distil',
  version: 1,
  init: () => ({ after: 0, steps: 0 }),
  apply(state, { type, data }) {
    if (type === 'model/reply') state.steps++
    if (type === 'memory/distilled') Object.assign(state, { after: data.upTo, steps: 0 })
  },
}

export function apply(ctx: Context, config: z.infer<typeof Config>): void {
  const { kernel, host } = ctx
  if (host.isReplay) return
  const stop = new AbortController()
  const busy = new Set<string>()

  async function distil(session: string): Promise<void> {
    const log = await kernel.need('sessions').get(session)
    // An unattended run closes its host as the turn ends, so the request would only be paid for and dropped.
    if (!log.status.profile.attended) return
    // What a token or an account says must not steer everyone's later sessions unasked.
    if (log.status.profile.owner) return
    // A child works from another agent's words, and its parent has the report.
    if (log.status.lineage.length > 0) return
    const { after, steps } = await log.view(undistilled)
    if (steps < config.afterSteps) return
    await (await import('./lessons')).drawLessons(kernel, log, { after, model: config.model, signal: stop.signal })
  }

  // Nothing waits for it. A host that closes drops the request, and the session's next turn makes it again.
  ctx.on('host/stop', () => stop.abort())
  ctx.effect(() => () => stop.abort())
  ctx.on('session/event', ({ type, data, session }) => {
    if (type !== 'turn/end' || data.outcome !== 'done' || busy.has(session)) return
    busy.add(session)
    distil(session)
      .catch((error) => stop.signal.aborted || host.warn(`No lessons were drawn from ${session}: ${messageOf(error)}`))
      .finally(() => busy.delete(session))
  })
}
