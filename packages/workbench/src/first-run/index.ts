import { type Context, codeOf, messageOf, z } from '@cinch/core'
import { offerDemo } from './demo'
import { offerProviders } from './providers'

export const inject = ['gui', 'rpc', 'llm']
export const needs = ['access', 'models']

export const Config = z.strictObject({
  demoPaceMs: z.int().min(0).default(80).describe('How long the demo takes to write a word'),
})

export interface Readiness {
  /** Why there is no default model. */
  problem?: { code?: string; message?: string }
}

export function apply(ctx: Context, { demoPaceMs }: z.infer<typeof Config>): void {
  ctx.gui.register({ name: 'first-run' })
  offerProviders(ctx)
  offerDemo(ctx, demoPaceMs)
  ctx.rpc.method({
    name: 'first-run/readiness',
    credential: 'token',
    summary: 'Whether a prompt would find a model',
    whileDraining: true,
    async handle({ principal }): Promise<Readiness> {
      try {
        await ctx.kernel.need('models').resolve()
        return {}
      } catch (error) {
        return { problem: { code: codeOf(error), message: principal.isAdmin ? messageOf(error) : undefined } }
      }
    },
  })
}
