import type { ImageRef, Message } from '../llm/types'
import type { Call, SessionEvent, SessionEvents } from '../sessions/events'
import type { Projection } from '../sessions/projection'
import { applyToGauge, type Gauge } from '../usage/context'
import { dropOldImages } from './images'

interface Input {
  text: string
  images?: ImageRef[]
}

/** What the model sees. Between epochs, `messages` only grows, which keeps the provider's cache. */
export interface History {
  epoch?: SessionEvents['prompt/epoch']
  epochStart: number
  messages: Message[]
  turnStart: number
  hasNewImages?: boolean
  /** The latest note on each topic. */
  topics: Record<string, string>
  queued: Record<number, Input>
  /** Held until the next step, because nothing may come between a call and its result. */
  due: { notes: string[]; inputs: Input[] }
  gauge: Gauge
  /** The last stage of compaction that has run since the latest request. */
  compacted?: 'pruned' | 'summarized'
  /** What the first message was made from, if it is a summary. */
  summary?: { summary: string; requests: string[] }
}

export const history: Projection<History> = {
  name: 'history',
  version: 1,
  init: () => ({
    epochStart: 0,
    messages: [],
    turnStart: 0,
    topics: {},
    queued: {},
    due: { notes: [], inputs: [] },
    gauge: { overflows: 0 },
  }),
  apply(state, event) {
    applyToGauge(state, event)
    applyToPrompt(state, event)
    if (event.type === 'model/reply') addReply(state, event.data)
    if (event.type === 'tool/call') fillCall(state, event.data)
    if (event.type === 'tool/result') addResult(state, event.data)
    if (event.type === 'context/pruned') prune(state, event.data)
    if (event.type === 'context/summarized') summarize(state, event.data)
    if (event.type === 'turn/end' && event.data.outcome === 'refused') dropRefusedPrompt(state)
  },
}

function applyToPrompt(state: History, { type, data, seq }: SessionEvent): void {
  switch (type) {
    case 'prompt/epoch':
      state.epoch = data
      state.epochStart = state.messages.length
      break
    case 'prompt/note':
      if (data.topic) state.topics[data.topic] = data.text
      state.due.notes.push(data.text)
      break
    case 'input/queued':
      state.queued[seq] = { text: data.text, images: data.images }
      break
    case 'turn/cancel':
      if (data.all) state.queued = {}
      if (data.input) delete state.queued[data.input]
      break
    case 'input/dropped':
      // One that has left the queue opened this turn.
      if (!state.queued[data.input]) state.due.inputs.pop()
      break
    case 'turn/start':
      state.turnStart = state.messages.length
      takeInput(state, data.input)
      break
    case 'step/start':
      for (const input of data.inputs ?? []) takeInput(state, input)
      addDueMessage(state)
      if (state.hasNewImages && dropOldImages(state.messages)) state.epochStart = state.messages.length
      state.hasNewImages = false
      state.compacted = undefined
  }
}

function takeInput(state: History, seq: number): void {
  const input = state.queued[seq]
  if (input) state.due.inputs.push(input)
  delete state.queued[seq]
}

/** One message, with the user's words last: some chat templates refuse two user messages in a row. */
function addDueMessage(state: History): void {
  const { notes, inputs } = state.due
  if (notes.length + inputs.length === 0) return
  const note = notes.length > 0 ? [`<system-note>\n${notes.join('\n')}\n</system-note>`] : []
  const text = [...note, ...inputs.map((input) => input.text)].join('\n\n')
  const images = inputs.flatMap((input) => input.images ?? [])
  const inputStart = note[0] && Math.min(text.length, note[0].length + 2)
  state.messages.push({ role: 'user', text, ...(inputStart && { inputStart }), ...(images.length > 0 && { images }) })
  state.hasNewImages ||= images.length > 0
  state.due = { notes: [], inputs: [] }
}

function addReply(state: History, { model, parts, stop }: SessionEvents['model/reply']): void {
  if (stop === 'refusal' || parts.length === 0) return
  const blank = { name: '', args: {} }
  state.messages.push({
    role: 'assistant',
    model,
    parts: parts.map((part) => (part.type === 'call' ? { ...part, ...blank } : part)),
  })
}

function fillCall(state: History, { id, name, args }: Call): void {
  const reply = state.messages.at(-1)
  const part = reply?.role === 'assistant' && reply.parts.find((part) => part.type === 'call' && part.id === id)
  if (part) Object.assign(part, { name, args })
}

/** Calls that run together finish in any order, and their results go back in the order of the calls. */
function addResult(state: History, { id, text, images, error }: SessionEvents['tool/result']): void {
  const { messages } = state
  state.hasNewImages ||= images !== undefined
  const before = messages.findLastIndex((message) => message.role !== 'tool' || message.callId < id)
  messages.splice(before + 1, 0, { role: 'tool', callId: id, text, isError: Boolean(error), ...(images && { images }) })
}

/** New objects, since adapters and estimates are cached by message. */
function prune(state: History, { results }: SessionEvents['context/pruned']): void {
  const cuts = new Map(results.map(({ id, text }) => [id, text]))
  state.messages = state.messages.map((message) => {
    const text = message.role === 'tool' && cuts.get(message.callId)
    return text ? { role: 'tool', callId: message.callId, isError: message.isError, text } : message
  })
  state.compacted = 'pruned'
}

function summarize(state: History, { replaces, text, summary, requests }: SessionEvents['context/summarized']): void {
  state.messages = [{ role: 'user', text, inputStart: text.length }, ...state.messages.slice(replaces)]
  state.turnStart = Math.max(0, state.turnStart - replaces + 1)
  // The notes went with the messages, so they are written again.
  Object.assign(state, { compacted: 'summarized', summary: { summary, requests }, topics: {} })
}

/** A prompt that was refused outright would get every later request refused too. */
function dropRefusedPrompt(state: History): void {
  if (state.messages.length !== state.turnStart + 1 || (state.summary && state.turnStart === 0)) return
  state.messages.pop()
  state.topics = {}
}
