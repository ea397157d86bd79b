import type { Message, ModelRequest, ToolSchema } from '@cinch/core'
import type { Endpoint } from '../models/endpoint'
import { toJson } from './content'
import type { AssistantMessage, InputMessage, Outgoing, Place, Wire } from './types'

const END = Buffer.from(']}')
/** Recent models refuse a history that ends with their own words. It stays in place later, to keep the prefix. */
const GO_ON: InputMessage = { role: 'user', text: 'Continue.' }
/** On the low side, so that estimates are high. */
const BYTES_PER_TOKEN = 3
const TOKENS_PER_IMAGE = 1600

/** One reply, or everything between two replies. */
type Run = { start: number } & ({ reply: AssistantMessage; inputs?: never } | { reply?: never; inputs: InputMessage[] })

interface Encoded {
  /** All that the bytes depend on, compared by identity. */
  madeFrom: unknown[]
  bytes: Buffer
  tokens: number
}

/** By a run's first message, or by the list of tools. A step encodes only what is new, and copies the rest. */
const encoded = new WeakMap<Message | readonly ToolSchema[], Encoded>()

export function encodeRequest(
  wire: Wire,
  endpoint: Endpoint,
  request: ModelRequest,
): { outgoing: Outgoing; body: Buffer } {
  const runs = runsOf(request.messages, wire)
  const history = runs.map((run, index) => {
    // The last run is marked for the next step. The one before it is where the previous step left its mark.
    const cacheMark = !run.reply && index >= runs.length - 3
    return encodeRun(wire, run, { request, endpoint, cacheMark, stale: run.start < request.epochStart })
  })
  const tools = encodeTools(wire, request.tools)
  const cap = endpoint.maxOutputTokens ?? wire.defaultMaxTokens
  const asked = request.maxTokens ? Math.min(request.maxTokens, cap ?? Infinity) : cap
  const outgoing: Outgoing = {
    request,
    endpoint,
    effort: request.effort ?? endpoint.effort,
    maxTokens: fitCap(asked, request, [tools, ...history]),
  }
  const fields = toJson({ ...wire.fields(outgoing), ...endpoint.body, [wire.historyField]: undefined })
  const items = [itemBytes(wire.preamble?.(outgoing) ?? []), ...history.map(({ bytes }) => bytes)]
  const first = items.findIndex((bytes) => bytes.length > 0)
  if (first >= 0) items[first] = (items[first] as Buffer).subarray(','.length)
  const hasTools = request.tools.length > 0 && !Object.hasOwn(endpoint.body, 'tools')
  const head = [Buffer.from(fields.slice(0, -1)), ...(hasTools ? [tools.bytes] : [])]
  const body = Buffer.concat([...head, Buffer.from(`,"${wire.historyField}":[`), ...items, END])
  return { outgoing, body }
}

function runsOf(messages: readonly Message[], wire: Wire): Run[] {
  const runs: Run[] = []
  for (const [start, message] of messages.entries()) {
    const open = runs.at(-1)?.inputs
    if (message.role !== 'assistant') {
      if (open) open.push(message)
      else runs.push({ start, inputs: [message] })
      continue
    }
    if (wire.leavesOut?.(message.parts)) continue
    if (!open) runs.push({ start, inputs: [GO_ON] })
    runs.push({ start, reply: message })
  }
  return runs.at(-1)?.inputs ? runs : [...runs, { start: messages.length, inputs: [GO_ON] }]
}

function encodeRun(wire: Wire, run: Run, place: Place): Encoded {
  const messages = run.reply ? [run.reply] : run.inputs
  const first = messages[0] ?? GO_ON
  const madeFrom = [wire, place.endpoint, place.endpoint.model, place.stale, place.cacheMark, ...messages]
  return once(first, madeFrom, () => {
    const items = run.reply ? wire.encodeReply(partsFor(run.reply, place), place) : wire.encodeInputs(run.inputs, place)
    const bytes = itemBytes(items)
    return { bytes, tokens: run.reply ? bytes.length / BYTES_PER_TOKEN : inputTokens(run.inputs) }
  })
}

function encodeTools(wire: Wire, tools: readonly ToolSchema[]): Encoded {
  return once(tools, [wire, ...tools], () => {
    const bytes = Buffer.from(`,"tools":${toJson(tools.map(wire.encodeTool))}`)
    return { bytes, tokens: bytes.length / BYTES_PER_TOKEN }
  })
}

function once(
  key: Message | readonly ToolSchema[],
  madeFrom: unknown[],
  encode: () => Omit<Encoded, 'madeFrom'>,
): Encoded {
  const known = encoded.get(key)
  if (known?.madeFrom.length === madeFrom.length && known.madeFrom.every((item, n) => item === madeFrom[n]))
    return known
  const made = { madeFrom, ...encode() }
  encoded.set(key, made)
  return made
}

/** Another model's signatures would be refused, and its reasoning taken for part of the reply. */
function partsFor(reply: AssistantMessage, { request }: Place): AssistantMessage['parts'] {
  if (reply.model === request.model.id) return reply.parts
  return reply.parts.filter(({ type }) => type !== 'reasoning').map((part) => ({ ...part, native: undefined }))
}

/** Each item comes after a comma. */
function itemBytes(items: unknown[]): Buffer {
  return Buffer.from(items.length > 0 ? `,${toJson(items).slice(1, -1)}` : '')
}

function inputTokens(inputs: InputMessage[]): number {
  return inputs.reduce(
    (sum, { text, images = [] }) => sum + Buffer.byteLength(text) / BYTES_PER_TOKEN + images.length * TOKENS_PER_IMAGE,
    0,
  )
}

/** Some providers count the cap against the window. The floor keeps a high estimate from starving the reply. */
function fitCap(cap: number | undefined, { model, system }: ModelRequest, parts: Encoded[]) {
  if (cap === undefined) return undefined
  const fixed = Buffer.byteLength(system) / BYTES_PER_TOKEN
  const left = model.contextWindow - parts.reduce((sum, { tokens }) => sum + tokens, fixed)
  return Math.min(cap, Math.ceil(Math.max(left, model.contextWindow / 16, 16)))
}
