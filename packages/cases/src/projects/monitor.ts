import { type Context, every, z } from '@cinch/core'
import { look } from './look'

export const needs = ['projects', 'store']

export const Config = z.strictObject({
  seconds: z.number().positive().max(86_400).default(5).describe('The least time between two looks at a project'),
})

/** A project rests this many times as long as a look at it took, so a large one is looked at less often. */
const REST = 20

export function apply(ctx: Context, { seconds }: z.infer<typeof Config>): void {
  const { kernel } = ctx
  const due = new Map<string, number>()
  let round: Promise<void> | undefined

  async function lookAtAll(): Promise<void> {
    for (const project of await kernel.need('projects').list()) {
      if (kernel.find('pool')?.isElsewhere(project.workspace)) continue
      const start = performance.now()
      if (start < (due.get(project.project_id) ?? 0)) continue
      await look(kernel, project)
      due.set(project.project_id, start + Math.min(performance.now() - start, seconds * 1000) * REST)
    }
  }

  const stopLooking = every(ctx, seconds * 1000, () => {
    round ??= lookAtAll()
      .catch((error) => kernel.report('Monitoring failed', error))
      .finally(() => (round = undefined))
  })
  const stop = async (): Promise<void> => {
    stopLooking()
    await round
  }
  ctx.on('host/stop', stop)
  ctx.effect(() => stop)
}
