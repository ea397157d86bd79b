import type { Context } from '@cinch/core'
import { createAdapter } from '../wire/adapter'
import type { Wire } from '../wire/types'
import { ChatReader } from './reader'
import { encodeInputs, encodeReply, encodeTool, fields, leavesOut, preamble } from './request'

export const name = 'openai-chat'
export const inject = ['llm', 'models']

export const chatWire: Wire = {
  path: '/chat/completions',
  historyField: 'messages',
  fields,
  preamble,
  encodeTool,
  encodeInputs,
  leavesOut,
  encodeReply,
  createReader: (onDelta) => new ChatReader(onDelta),
}

export function apply(ctx: Context) {
  ctx.llm.register(createAdapter(ctx, name, chatWire))
}
