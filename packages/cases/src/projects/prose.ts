import { attempt, type Kernel, type Model, messageOf, replyText, type Usage } from '@cinch/core'

export type ProseStatus = 'ok' | 'unavailable' | 'error'

export interface Prose {
  status: ProseStatus
  /** The model's words. Empty unless `ok`. */
  text: string
  /** Why there are none. */
  reason?: string
  model?: string
  usage?: Usage
}

interface ProseRequest {
  /** What providers group requests by. */
  session: string
  system: string
  prompt: string
  timeoutMs: number
  maxTokens?: number
  signal?: AbortSignal
}

/** One request with no tools. It rejects only when `signal` aborts. */
export async function askModel(kernel: Kernel, request: ProseRequest): Promise<Prose> {
  let model: Model
  try {
    model = await kernel.need('models').resolve()
  } catch (error) {
    return { status: 'unavailable', text: '', reason: messageOf(error) }
  }
  const failed = (reason: string): Prose => ({ status: 'error', text: '', reason, model: model.id })
  const { secrets } = kernel.host
  const deadline = AbortSignal.timeout(request.timeoutMs)
  try {
    const { parts, stop, usage } = await kernel.need('llm').send({
      session: request.session,
      model,
      maxTokens: request.maxTokens,
      system: request.system,
      tools: [],
      messages: [{ role: 'user', text: secrets.redact(request.prompt).toWellFormed() }],
      epochStart: 0,
      turnStart: 0,
      images: new Map(),
      attempt: 1,
      signal: request.signal ? AbortSignal.any([request.signal, deadline]) : deadline,
      onDelta() {},
    })
    const text = replyText(parts)
    if (stop === 'length' && request.maxTokens)
      return failed(`The model did not finish in ${request.maxTokens} tokens. Raise maxTokens in the settings.`)
    if (stop === 'refusal' || !text.trim()) return failed('The model gave no answer. Try again.')
    return { status: 'ok', text: secrets.redact(text.trim()), model: model.id, usage }
  } catch (error) {
    request.signal?.throwIfAborted()
    if (deadline.aborted) return failed(`The model did not answer in ${request.timeoutMs / 1000} s. Try again.`)
    return failed(secrets.redact(messageOf(error)))
  }
}

/** The JSON object in a reply, which models like to wrap in a fence or a sentence. */
export function jsonIn(text: string): unknown {
  return attempt(() => JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)))
}
