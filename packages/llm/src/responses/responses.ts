import type { Context } from '@cinch/core'
import { createAdapter } from '../wire/adapter'
import type { Wire } from '../wire/types'
import { ResponsesReader } from './reader'
import { encodeInputs, encodeReply, encodeTool, fields } from './request'

export const name = 'openai-responses'
export const inject = ['llm', 'models']

export const responsesWire: Wire = {
  path: '/responses',
  historyField: 'input',
  fields,
  encodeTool,
  encodeInputs,
  encodeReply,
  createReader: (onDelta) => new ResponsesReader(onDelta),
}

export function apply(ctx: Context) {
  ctx.llm.register(createAdapter(ctx, name, responsesWire))
}
