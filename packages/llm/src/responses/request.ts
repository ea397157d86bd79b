import type { ToolSchema } from '@cinch/core'
import { contentOf, dataUrl, nativeOf, toJson } from '../wire/content'
import type { AssistantMessage, InputMessage, Outgoing, Place } from '../wire/types'

type Part = AssistantMessage['parts'][number]

const REASONS = /(^|\/)(gpt-[5-9]|o\d)/
/** These refuse every field about reasoning. */
const NEVER_REASONS = /(^|\/)(gpt-[34]|chatgpt)/

export function fields({ request, effort, maxTokens }: Outgoing): Record<string, unknown> {
  const { name } = request.model
  const mayReason = !NEVER_REASONS.test(name)
  return {
    model: name,
    stream: true,
    // The log is the only history, so the server keeps none and hands its reasoning back sealed.
    store: false,
    include: mayReason ? ['reasoning.encrypted_content'] : undefined,
    reasoning: mayReason && (effort || REASONS.test(name)) ? { effort, summary: 'auto' } : undefined,
    max_output_tokens: maxTokens && Math.max(16, maxTokens),
    prompt_cache_key: request.session.slice(-64),
    instructions: request.system || undefined,
  }
}

export function encodeTool({ name, description, parameters }: ToolSchema): object {
  return { type: 'function', name, description, parameters, strict: false }
}

export function encodeInputs(inputs: InputMessage[], place: Place): object[] {
  return inputs.map((input) => {
    const { text, images } = contentOf(input, place)
    const content = [
      { type: 'input_text', text },
      ...images.map((image) => ({ type: 'input_image', image_url: dataUrl(image), detail: 'auto' })),
    ]
    if (input.role === 'user') return { role: 'user', content }
    return { type: 'function_call_output', call_id: input.callId, output: images.length ? content : text }
  })
}

export function encodeReply(parts: Part[]): object[] {
  // A reasoning item is refused without the item that followed it, even an empty message.
  const items = parts.slice(0, parts.findLastIndex((part) => part.type !== 'reasoning') + 1)
  const isWhole = items.every((part) => part.type !== 'reasoning' || isSelfContained(part))
  // An id is refused without the reasoning that led to it, so both go or neither does.
  const isNeeded = (part: Part, index: number) =>
    part.type === 'reasoning'
      ? isWhole
      : part.type === 'call' || part.text || (isWhole && items[index - 1]?.type === 'reasoning')
  return items.filter(isNeeded).map((part) => encodePart(part, isWhole))
}

/** With nothing stored on the server, an item that has only an id cannot be found there. */
function isSelfContained(reasoning: Part): boolean {
  const { type, encrypted_content, content } = nativeOf(reasoning)
  return type === 'reasoning' && Boolean(encrypted_content || (Array.isArray(content) && content.length))
}

function encodePart(part: Part, keepsIds: boolean): object {
  if (part.type === 'reasoning') return nativeOf(part)
  const { id: ownId, status, phase } = nativeOf(part)
  const id = keepsIds ? ownId : undefined
  if (part.type === 'call') {
    return { type: 'function_call', id, status, call_id: part.id, name: part.name, arguments: toJson(part.args) }
  }
  if (!id) return { role: 'assistant', phase, content: part.text }
  const content = [{ type: 'output_text', text: part.text, annotations: [] }]
  return { type: 'message', role: 'assistant', id, status: status ?? 'completed', phase, content }
}
