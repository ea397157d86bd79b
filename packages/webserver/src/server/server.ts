import type { Context } from '@cinch/core'
import type { Config } from './config'
import { Listener } from './listener'

export { Config } from './config'
export const needs = ['http']

export async function apply(ctx: Context, config: Config): Promise<void> {
  const { kernel } = ctx
  // The sockets stay open through a reload of this row, and look up the others for each request.
  const listener = await kernel.lifetimes.keep('server', () => new Listener(kernel, config))
  listener.config = config
  ctx.on('host/stop', () => listener.close())
  ctx.provide('server', listener)
}
