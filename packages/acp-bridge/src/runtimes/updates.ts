import { z } from '@cinch/core'

/** Agents differ in what they send. A field that makes no sense counts as left out. */
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)
const amount = maybe(z.number().min(0).max(1e12))
const Block = z.object({ text: maybe(z.string()) })

const Item = z.object({
  content: maybe(Block),
  path: maybe(z.string()),
  oldText: maybe(z.string()),
  newText: maybe(z.string()),
})

/** A call of the agent's own, or what has changed in one. */
export const Report = z.object({
  toolCallId: z.string(),
  title: maybe(z.string()),
  kind: maybe(z.enum(['read', 'edit', 'delete', 'move', 'search', 'execute', 'think', 'fetch'])),
  status: maybe(z.string()),
  content: maybe(z.array(Item)),
  locations: maybe(z.array(z.object({ path: z.string() }))),
  rawInput: z.unknown().optional(),
})
export type Report = z.infer<typeof Report>

export const Notification = z.object({
  update: z.discriminatedUnion('sessionUpdate', [
    z.object({ sessionUpdate: z.literal(['agent_message_chunk', 'agent_thought_chunk']), content: Block }),
    Report.extend({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']) }),
    z.object({
      sessionUpdate: z.literal('usage_update'),
      used: amount,
      cost: maybe(z.object({ amount, currency: z.literal('USD') })),
    }),
  ]),
})
export type Update = z.infer<typeof Notification>['update']

export const Answer = z.object({
  stopReason: z.string(),
  /** No part of ACP v1, but some agents send it. */
  usage: maybe(
    z.object({ inputTokens: amount, outputTokens: amount, cachedReadTokens: amount, cachedWriteTokens: amount }),
  ),
})
export type Answer = z.infer<typeof Answer>
