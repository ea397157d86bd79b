import type { Context } from '@cinch/core'

export const inject = ['gui', 'rpc']

export function apply(ctx: Context): void {
  ctx.gui.register({ name: 'composer' })
}
