import { CinchError, history, type Kernel, type ModelRequest, type SessionLog } from '@cinch/core'
import { eventAt } from './detail'
import { paced } from './paced'

type Logged = 'effort' | 'attempt' | 'system' | 'tools' | 'messages' | 'epochStart' | 'turnStart'

export interface PastRequest extends Pick<ModelRequest, Logged> {
  model: string
  contextWindow?: number
}

/** The same fold that made the request, over the events that stood when its step began. */
export async function requestAt(log: SessionLog, seq: number): Promise<PastRequest> {
  const start = await eventAt(log, seq)
  const state = history.init()
  for await (const event of paced(log.timeline({ upTo: seq }))) history.apply(state, event)
  const { epoch, messages, epochStart, turnStart } = state
  if (start.type !== 'step/start' || !epoch)
    throw new CinchError('NOT_FOUND', `Event ${seq} began no request. Name a step/start.`)
  const [{ model, system, tools }, { effort, attempt, contextWindow }] = [epoch, start.data]
  return { model, effort, attempt, contextWindow, system, tools, messages, epochStart, turnStart }
}

/** What the adapter makes of that request under today's settings, with each image's hash in place of its bytes. */
export async function bodyAt(kernel: Kernel, log: SessionLog, seq: number): Promise<string | undefined> {
  const past = await requestAt(log, seq)
  const model = await kernel.need('models').resolve(past.model)
  const images = past.messages.flatMap((message) => (message.role !== 'assistant' && message.images) || [])
  const adapter = kernel.need('llm').get(model.adapter)
  const body = await adapter?.bodyOf?.({
    ...past,
    session: log.id,
    model: { ...model, contextWindow: past.contextWindow ?? model.contextWindow },
    images: new Map(images.map(({ blob }) => [blob, `sha256:${blob}`])),
    signal: AbortSignal.abort(),
    onDelta() {},
  })
  return body && kernel.host.secrets.redact(body)
}
