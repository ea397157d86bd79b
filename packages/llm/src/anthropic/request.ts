import type { Effort, ToolSchema } from '@cinch/core'
import { BUILT_IN, ownerOf } from '../models/built-in'
import type { Endpoint } from '../models/endpoint'
import { claudeVersion } from '../models/facts'
import { contentOf, nativeOf, nearestEffort } from '../wire/content'
import type { AssistantMessage, InputMessage, Outgoing, Place } from '../wire/types'

const CACHE_MARK = { cache_control: { type: 'ephemeral' } }
const OLDER_EFFORTS = ['low', 'medium', 'high'] as const
const NEWER_EFFORTS = [...OLDER_EFFORTS, 'xhigh', 'max'] as const
const MIN_BUDGET = 1024
const BUDGETS: Record<Effort, number> = {
  none: 0,
  minimal: MIN_BUDGET,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 31_999,
}

export function headers({ endpoint }: Outgoing): Record<string, string> {
  return bindsSignatures(endpoint) ? { 'anthropic-beta': 'thinking-binding-controls-2026-08-01' } : {}
}

export function fields(outgoing: Outgoing): Record<string, unknown> {
  const { model, system } = outgoing.request
  return {
    model: model.name,
    stream: true,
    max_tokens: outgoing.maxTokens,
    ...(claudeVersion(model.name) >= 4.6 ? adaptiveThinking(outgoing) : budgetedThinking(outgoing)),
    // The tools come first in the prompt, so this mark keeps them too, for every session that shares them.
    system: system.trim() ? [{ type: 'text', text: system, ...CACHE_MARK }] : undefined,
  }
}

export function encodeInputs(inputs: InputMessage[], place: Place): object[] {
  const results: object[] = []
  const rest: object[] = []
  for (const input of inputs) {
    const { text, images } = contentOf(input, place)
    const pictures = images.map(({ mediaType, data }) => ({
      type: 'image',
      source: { type: 'base64', media_type: mediaType, data },
    }))
    const blocks = [{ type: 'text', text }, ...pictures]
    if (input.role === 'user') {
      rest.push(...blocks)
      continue
    }
    // A failed result may hold only text.
    const content = pictures.length && !input.isError ? blocks : text
    results.push({ type: 'tool_result', tool_use_id: input.callId, content, is_error: input.isError || undefined })
    if (input.isError) rest.push(...pictures)
  }
  const content = [...results, ...rest]
  if (place.cacheMark) content.push({ ...content.pop(), ...CACHE_MARK })
  return [{ role: 'user', content }]
}

export function encodeReply(parts: AssistantMessage['parts'], { stale, endpoint }: Place): object[] {
  // Claude's signatures are bound to the prompt before them. DeepSeek wants its reasoning back regardless.
  const isDeepSeek = endpoint.model.name.startsWith('deepseek')
  const keepsThinking = !stale || isDeepSeek
  const content = parts.flatMap((part): object[] => {
    if (part.type === 'call') return [{ type: 'tool_use', id: part.id, name: part.name, input: part.args }]
    if (part.type === 'text') return part.text.trim() ? [{ type: 'text', text: part.text }] : []
    if (!keepsThinking) return []
    const { signature, redacted } = nativeOf(part)
    if (redacted) return [{ type: 'redacted_thinking', data: redacted }]
    return signature ? [{ type: 'thinking', thinking: part.text, signature }] : []
  })
  // It refuses a call without any, such as another model's or a slash command's.
  if (isDeepSeek && parts.some(({ type }) => type === 'call') && !content.some((block) => 'thinking' in block))
    content.unshift({ type: 'thinking', thinking: '', signature: '' })
  const saysSomething = parts.some((part) => part.type === 'call' || (part.type === 'text' && part.text.trim()))
  return saysSomething ? [{ role: 'assistant', content }] : []
}

/** A choice at the root of a schema fails the whole request. The tool still checks its own arguments. */
export function encodeTool({ name, description, parameters }: ToolSchema): object {
  const { anyOf, oneOf, allOf, ...schema } = parameters
  const branches = [anyOf, oneOf, allOf].flatMap((list) => (Array.isArray(list) ? list : []))
  const properties = Object.assign({}, ...branches.map((branch) => branch?.properties), schema.properties)
  return { name, description, input_schema: { ...schema, type: 'object', properties } }
}

function adaptiveThinking({ endpoint, effort }: Outgoing): object {
  const { name } = endpoint.model
  if (effort === 'none' && !/fable|mythos/.test(name)) return { thinking: { type: 'disabled' } }
  const levels = claudeVersion(name) >= 4.7 ? NEWER_EFFORTS : OLDER_EFFORTS
  return {
    thinking: {
      type: 'adaptive',
      // Without this, newer models send their reasoning with no text.
      display: 'summarized',
      block_binding: bindsSignatures(endpoint) ? { prefix_mismatch_behavior: 'drop_block' } : undefined,
    },
    output_config: effort && { effort: nearestEffort(effort, levels) },
  }
}

function budgetedThinking({ effort = 'none', maxTokens = 0, request }: Outgoing): object {
  // This mode refuses a turn that does not start with thinking, and a new epoch has dropped this turn's.
  if (request.messages.slice(request.turnStart, request.epochStart).some(({ role }) => role === 'assistant')) return {}
  // The budget comes out of the cap, so some is left for the answer.
  const budget = Math.min(BUDGETS[effort], Math.floor(maxTokens * 0.75))
  return budget >= MIN_BUDGET ? { thinking: { type: 'enabled', budget_tokens: budget } } : {}
}

/** The server can drop a signature that an edit to the history has spoilt. Gateways refuse betas they do not know. */
function bindsSignatures({ model, provider }: Endpoint): boolean {
  return claudeVersion(model.name) >= 5 && ownerOf(provider.baseUrl) === BUILT_IN.get('anthropic')
}
