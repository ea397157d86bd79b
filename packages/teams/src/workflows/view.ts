import type { Context } from '@cinch/core'
import type {} from '@cinch/workbench'

export const inject = ['gui']

export function apply(ctx: Context): void {
  ctx.gui.register({ name: 'workflows' })
}
