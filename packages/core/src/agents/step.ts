import type { Kernel } from '../kernel/kernel'
import type { ImageRef, Message, Model, ToolSchema } from '../llm/types'
import { type History, history } from '../prompt/history'
import { DeltaBatcher } from '../sessions/deltas'
import type { Draft, SessionEvents } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import { windowOf } from '../usage/context'
import type { Move } from './driver'
import { failureEvent, replyEvents } from './reply'
import { abortable, type Work } from './work'

type Epoch = SessionEvents['prompt/epoch']

/** Logs whatever is new in the prompt, then sends exactly what the log says. */
export async function takeStep(
  kernel: Kernel,
  work: Work,
  move: Move & { type: 'model' },
  holds: () => boolean,
): Promise<void> {
  const { log, signal } = work
  const model = await abortable(kernel.need('models').resolve(log.status.profile.model), signal)
  const state = await log.view(history)
  const changes = await abortable(promptChanges(kernel, log, state, model), signal)
  const [contextWindow, { effort }] = [windowOf(state, model), log.status.profile]
  const start: Draft = {
    type: 'step/start',
    data: { attempt: move.attempt, inputs: move.inputs, contextWindow, effort },
  }
  const started = await work.commit(() => (holds() ? [...changes, start] : []))
  if (started.length === 0 || !state.epoch) return

  const { messages, epochStart, turnStart } = state
  const { system, tools } = state.epoch
  const deltas = new DeltaBatcher(log)
  const images = await loadImages(log, messages)
  const request = {
    session: log.id,
    model: { ...model, contextWindow },
    system,
    tools,
    messages,
    epochStart,
    turnStart,
    images,
    signal,
    onDelta: deltas.add,
    effort,
    attempt: move.attempt,
  }
  const sentAt = process.uptime()
  const sent = kernel.whenOpen(() => kernel.need('llm').send(request))
  const events = await abortable(sent, signal).then(
    (reply) => {
      deltas.flush()
      const firstTokenMs = deltas.firstTextAt && Math.round(1000 * (deltas.firstTextAt - sentAt))
      return replyEvents({ ...reply, firstTokenMs }, model.id, log.status.callCount)
    },
    (error) => (signal.aborted ? [] : [failureEvent(error, kernel)]),
  )
  deltas.flush()
  await work.commit(events)
}

async function promptChanges(
  kernel: Kernel,
  log: SessionLog,
  state: Readonly<History>,
  model: Model,
): Promise<Draft[]> {
  const { system, notes } = await kernel.need('prompt').render(log)
  // Compared as the log will hold it, or text with a secret in it would look new at every step.
  const asLogged = (text: string): string => kernel.host.secrets.redact(text.toWellFormed())
  const epoch = { model: model.id, system: asLogged(system), tools: await kernel.need('tools').schemasFor(log) }
  const reason = reasonForEpoch(state.epoch, epoch) ?? (state.compacted && `history ${state.compacted}`)
  const changes: Draft[] = reason ? [{ type: 'prompt/epoch', data: { ...epoch, reason } }] : []
  for (const note of notes) {
    if (state.topics[note.topic] !== asLogged(note.text)) changes.push({ type: 'prompt/note', data: note })
  }
  return changes
}

function reasonForEpoch(last: Epoch | undefined, next: Omit<Epoch, 'reason'>): string | undefined {
  if (!last) return 'first request'
  if (last.model !== next.model) return 'model switched'
  if (!areSame(last.tools, next.tools)) return 'tools changed'
  return last.system === next.system ? undefined : 'system prompt changed'
}

/** For a logged list of tools, the registry's own objects that it was last found to equal. */
const matched = new WeakMap<readonly ToolSchema[], readonly ToolSchema[]>()

function areSame(logged: readonly ToolSchema[], current: readonly ToolSchema[]): boolean {
  const known = matched.get(logged)
  if (known?.length === current.length && known.every((tool, index) => tool === current[index])) return true
  if (JSON.stringify(logged) !== JSON.stringify(current)) return false
  matched.set(logged, current)
  return true
}

/** Keyed by the reference in the history, so an image leaves memory when it leaves the prompt. */
const encoded = new WeakMap<ImageRef, string>()

async function loadImages(log: SessionLog, messages: readonly Message[]): Promise<Map<string, string>> {
  const images = new Map<string, string>()
  for (const message of messages) {
    if (message.role === 'assistant' || !message.images) continue
    for (const image of message.images) {
      const base64 = encoded.get(image) ?? (await log.blob(image.blob))?.toString('base64') ?? ''
      encoded.set(image, base64)
      images.set(image.blob, base64)
    }
  }
  return images
}
