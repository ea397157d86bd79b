import { type Context, z } from '@cinch/core'
import { next } from './next'
import { channel } from './state'

export const inject = ['agents']
export const needs = ['sessions', 'roster']

export const Config = z.strictObject({
  maxHops: z
    .int()
    .min(0)
    .max(100)
    .default(5)
    .describe("The times that agents may wake each other after a person's message"),
})

export function apply(ctx: Context, { maxHops }: z.infer<typeof Config>): void {
  const { kernel } = ctx
  ctx.agents.register({
    name: 'channel',
    projection: channel,
    next: (status, state) => next(kernel, status, state, maxHops),
  })
}
