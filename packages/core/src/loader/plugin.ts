import type { Context } from 'cordis'
import type { z } from 'zod'
import { isRecord } from '../json'

export interface PluginModule {
  name?: string
  /** Services without which it does not start. It restarts when one of them does. */
  inject?: readonly string[]
  /** Services that it looks up with `ctx.kernel.need` at each use. They must be there, but do not restart it. */
  needs?: readonly string[]
  /** A built-in service of one front end, which any host mounts for a row that asks for it. */
  onDemand?: boolean
  Config?: z.ZodType
  apply(ctx: Context, config: never): unknown
}

export class NotAPlugin extends Error {}

export function pluginIn(exports: unknown): PluginModule {
  const plugin = isRecord(exports) && !('apply' in exports) ? exports.default : exports
  if (!isRecord(plugin) || typeof plugin.apply !== 'function') {
    throw new NotAPlugin('A plugin must have `export function apply(ctx) { ... }`.')
  }
  if (![plugin.inject, plugin.needs].every((names) => names === undefined || Array.isArray(names))) {
    throw new Error("`inject` is a list of services, as in `export const inject = ['tools']`.")
  }
  if (plugin.Config !== undefined && !(Object(plugin.Config).safeParse instanceof Function)) {
    throw new Error('`Config` is a zod schema, as in `export const Config = z.object({ ... })`.')
  }
  return plugin as unknown as PluginModule
}
