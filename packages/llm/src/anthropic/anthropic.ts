import type { Context } from '@cinch/core'
import { createAdapter } from '../wire/adapter'
import type { Wire } from '../wire/types'
import { AnthropicReader } from './reader'
import { encodeInputs, encodeReply, encodeTool, fields, headers } from './request'

export const name = 'anthropic-messages'
export const inject = ['llm', 'models']

export const anthropicWire: Wire = {
  path: '/messages',
  historyField: 'messages',
  defaultMaxTokens: 32_000,
  headers,
  fields,
  encodeTool,
  encodeInputs,
  encodeReply,
  createReader: (onDelta) => new AnthropicReader(onDelta),
}

export function apply(ctx: Context) {
  ctx.llm.register(createAdapter(ctx, name, anthropicWire))
}
