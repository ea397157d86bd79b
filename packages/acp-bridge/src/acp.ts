import { type Context, z } from '@cinch/core'
import { type Stdio, serve } from './server/serve'

export const Config = z.strictObject({
  graceSeconds: z.number().min(0).max(86_400).default(2).describe('How long requests may go on after the input closes'),
})

export interface Acp {
  /** Serves one client until it leaves, and then closes the host. */
  serve(stdio: Stdio): Promise<void>
}

declare module '@cinch/core' {
  interface Context {
    acp: Acp
  }
}

export function apply(ctx: Context, { graceSeconds }: z.infer<typeof Config>): void {
  // A connection holds the host and nothing of this row, so no reload can break it.
  const host = ctx.cinch
  ctx.provide('acp', { serve: (stdio) => serve(host, stdio, graceSeconds * 1000) } satisfies Acp)
}
