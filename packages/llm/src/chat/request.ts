import { type CallPart, type Effort, type ModelRequest, replyText, type ToolSchema } from '@cinch/core'
import type { Dialect } from '../models/config'
import type { Endpoint } from '../models/endpoint'
import { type Content, contentOf, dataUrl, nativeOf, nearestEffort, toJson } from '../wire/content'
import type { AssistantMessage, InputMessage, Outgoing, Place } from '../wire/types'

/** Gemini demands a signature on a reply's first call, and takes this one for a call that it did not make. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } }

interface ChatMessage {
  role: string
  content: string | object[]
  tool_call_id?: string
}

const EFFORT_FIELDS: Record<Dialect, (effort: Effort, model: string) => object> = {
  plain: (effort) => ({ reasoning_effort: nearestEffort(effort, ['none', 'low', 'medium', 'high']) }),
  openai: (effort) => ({ reasoning_effort: effort }),
  gemini: (effort) => ({ reasoning_effort: nearestEffort(effort, ['low', 'medium', 'high']) }),
  openrouter: (effort) => ({ reasoning: { effort } }),
  qwen: (effort) => ({ enable_thinking: effort !== 'none' }),
  deepseek(effort, model) {
    if (effort === 'none') return { thinking: { type: 'disabled' } }
    const level = nearestEffort(effort, model.endsWith('-pro') ? ['high', 'max'] : ['low', 'high', 'max'])
    return { thinking: { type: 'enabled' }, reasoning_effort: level }
  },
}

export function fields({ request, endpoint, effort, maxTokens }: Outgoing): Record<string, unknown> {
  const { dialect, settings } = endpoint.provider
  const wantsNewField = dialect === 'openai' || /^(gpt-[5-9]|o\d)/.test(request.model.name)
  return {
    model: request.model.name,
    stream: true,
    stream_options: { include_usage: true },
    [settings.outputCapField ?? (wantsNewField ? 'max_completion_tokens' : 'max_tokens')]: maxTokens,
    ...(effort && EFFORT_FIELDS[dialect](effort, request.model.name)),
    tools: needsEmptyTools(request) ? [] : undefined,
  }
}

export function encodeTool({ name, description, parameters }: ToolSchema): object {
  return { type: 'function', function: { name, description, parameters } }
}

export function preamble({ request, endpoint }: Outgoing): ChatMessage[] {
  if (!request.system.trim()) return []
  const system = { role: 'system', content: request.system }
  return [needsCacheMarks(endpoint) ? marked(system) : system]
}

export function encodeInputs(inputs: InputMessage[], place: Place): ChatMessage[] {
  const results: ChatMessage[] = []
  const said: Content[] = []
  for (const input of inputs) {
    const { text, images } = contentOf(input, place)
    if (input.role === 'user') {
      said.push({ text, images })
      continue
    }
    results.push({ role: 'tool', tool_call_id: input.callId, content: text })
    // A result holds only text, and nothing may come between two results.
    if (images.length) said.push({ text: `The image from call ${input.callId}:`, images })
  }
  const messages = said.length ? [...results, userMessage(said)] : results
  const wantsMark = place.cacheMark && needsCacheMarks(place.endpoint)
  return messages.map((message) => (wantsMark && message === messages.at(-1) ? marked(message) : message))
}

/** Servers refuse a reply with neither text nor calls. */
export function leavesOut(parts: AssistantMessage['parts']): boolean {
  return !parts.some((part) => part.type === 'call' || (part.type === 'text' && part.text.trim()))
}

export function encodeReply(parts: AssistantMessage['parts'], { endpoint }: Place): object[] {
  const content = replyText(parts)
  const calls = parts.filter((part) => part.type === 'call').map((call, index) => encodeCall(call, index, endpoint))
  return [{ role: 'assistant', content, ...reasoningOf(parts, endpoint), tool_calls: calls.length ? calls : undefined }]
}

/** Most servers refuse an empty list, but Claude behind a gateway needs one whenever the history holds calls. */
function needsEmptyTools({ tools, messages, model }: ModelRequest): boolean {
  return tools.length === 0 && model.name.includes('claude') && messages.some(({ role }) => role === 'tool')
}

/** One message, since some chat templates refuse two from the user in a row. */
function userMessage(said: Content[]): ChatMessage {
  if (said.every(({ images }) => !images.length)) {
    return { role: 'user', content: said.map(({ text }) => text).join('\n\n') }
  }
  const content = said.flatMap(({ text, images }) => [
    { type: 'text', text },
    ...images.map((image) => ({ type: 'image_url', image_url: { url: dataUrl(image) } })),
  ])
  return { role: 'user', content }
}

function encodeCall(call: CallPart, index: number, { provider }: Endpoint): object {
  const standIn = provider.dialect === 'gemini' && index === 0 ? UNSIGNED : undefined
  return {
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: toJson(call.args) },
    extra_content: nativeOf(call).extra_content ?? standIn,
  }
}

/** Reasoning goes back in the field that it came in. DeepSeek demands its field on every reply, even empty. */
function reasoningOf(parts: AssistantMessage['parts'], { provider, model }: Endpoint): object {
  const reasoning = parts.find((part) => part.type === 'reasoning')
  const { field, details } = nativeOf(reasoning)
  if (details) return { reasoning_details: details }
  const isDeepSeek = provider.dialect === 'deepseek' || (provider.dialect === 'plain' && /^deepseek-/.test(model.name))
  if (isDeepSeek) return { reasoning_content: reasoning?.text ?? '' }
  return typeof field === 'string' ? { [field]: reasoning?.text } : {}
}

function needsCacheMarks({ provider, model }: Endpoint): boolean {
  return provider.dialect === 'openrouter' && model.name.includes('anthropic/')
}

function marked(message: ChatMessage): ChatMessage {
  const blocks = typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content
  return { ...message, content: [...blocks.slice(0, -1), { ...blocks.at(-1), cache_control: { type: 'ephemeral' } }] }
}
