import type { Context } from '@cinch/core'
import { addConfigMethods } from './config-methods'
import { addLogMethod } from './log'
import { addExtensionMethods, addKeyMethods, addMemoryMethods, addRuleMethods } from './methods'

export const inject = ['gui', 'rpc']
export const needs = ['access']

export function apply(ctx: Context): void {
  ctx.gui.register({ name: 'settings' })
  addConfigMethods(ctx)
  addRuleMethods(ctx)
  addMemoryMethods(ctx)
  addExtensionMethods(ctx)
  addKeyMethods(ctx)
  addLogMethod(ctx)
}
