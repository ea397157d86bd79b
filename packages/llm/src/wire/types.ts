import type { Effort, Message, ModelRequest, Reply, ToolSchema } from '@cinch/core'
import type { Endpoint } from '../models/endpoint'

export type AssistantMessage = Extract<Message, { role: 'assistant' }>
export type InputMessage = Exclude<Message, AssistantMessage>
export type OnDelta = ModelRequest['onDelta']

/** One request, with its endpoint and the limits that hold for it. */
export interface Outgoing {
  request: ModelRequest
  endpoint: Endpoint
  effort?: Effort
  /** The cap on the reply, if there is one. */
  maxTokens?: number
}

/** Where a piece of the history stands in this request. */
export interface Place {
  request: ModelRequest
  endpoint: Endpoint
  /** It was made under another system prompt, tool list or model. */
  stale: boolean
  /** A provider's cache should be told to keep everything up to here. */
  cacheMark: boolean
}

/** Builds a reply from one API's events. */
export interface Reader<Event = never> {
  /** The model has said all it will, so the reply is good even if the connection now breaks. */
  readonly whole: boolean
  /** No more events will come. */
  readonly ended: boolean
  read(event: Event): void
  /** Takes the one JSON answer of a server that ignores `stream: true`. */
  readAnswer(answer: Event): void
  reply(): Reply
}

/** All that sets one API apart from the others. */
export interface Wire {
  path: string
  /** The field of the body that holds the history. */
  historyField: string
  /** The cap for a model whose own is unknown, where the API demands one. */
  defaultMaxTokens?: number
  headers?(outgoing: Outgoing): Record<string, string>
  /** The rest of the body. */
  fields(outgoing: Outgoing): Record<string, unknown>
  /** An item of the body's `tools`. */
  encodeTool(tool: ToolSchema): object
  /** Items that go before the history. */
  preamble?(outgoing: Outgoing): unknown[]
  /** Everything between two replies: results first, then the person's words and Cinch's notes. */
  encodeInputs(messages: InputMessage[], place: Place): unknown[]
  /** Whether a reply is not sent back at all, so that the inputs around it are joined. */
  leavesOut?(parts: AssistantMessage['parts']): boolean
  /** `native` and reasoning are there only when this model made them. */
  encodeReply(parts: AssistantMessage['parts'], place: Place): unknown[]
  createReader(onDelta: OnDelta): Reader
}

/** Thrown by a reader when the server reports a failure inside a stream that began with 200. */
export class ReportedFailure extends Error {
  constructor(readonly body: unknown) {
    super('The server reported a failure.')
  }
}
