import type { Json } from '../json'

export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const
export type Effort = (typeof EFFORTS)[number]

/** An image in the log. Its bytes are the blob of that hash. */
export interface ImageRef {
  mediaType: string
  blob: string
  /** In bytes. */
  size: number
}

/** What a provider wants back with a part, such as a signature. Only the model that made it may be sent it. */
interface Native {
  native?: Json
}

export interface TextPart extends Native {
  type: 'text'
  text: string
}

export interface ReasoningPart extends Native {
  type: 'reasoning'
  text: string
}

/** A call as it came off the wire. `json` may be empty, cut short or not JSON at all: the kernel judges it. */
export interface RawCallPart extends Native {
  type: 'call'
  name: string
  json: string
}

/** A call in the history. The id is ours: nine letters and digits, unique in the session, valid in every API. */
export interface CallPart extends Native {
  type: 'call'
  id: string
  name: string
  args: Record<string, Json>
}

export type Message =
  /** Before `inputStart`, the text is Cinch's notes and not the user's words. */
  | { role: 'user'; text: string; images?: ImageRef[]; inputStart?: number }
  | { role: 'assistant'; model: string; parts: (TextPart | ReasoningPart | CallPart)[] }
  | { role: 'tool'; callId: string; text: string; images?: ImageRef[]; isError: boolean }

export interface ToolSchema {
  name: string
  description: string
  /** A JSON Schema of an object. */
  parameters: Record<string, unknown>
}

export interface Usage {
  /** The whole prompt, cached tokens included. */
  input: number
  cacheRead: number
  cacheWrite: number
  /** Reasoning included. */
  output: number
  /** In US dollars. Absent when the price is unknown. */
  cost?: number
}

export interface Model {
  /** `provider/name`, as `--model` takes it. */
  id: string
  provider: string
  name: string
  /** The entry of `ctx.llm` that speaks to it. */
  adapter: string
  contextWindow: number
  takesImages: boolean
}

export interface ModelRequest {
  session: string
  model: Model
  effort?: Effort
  /** Lowers the model's own cap on the reply, its reasoning included. */
  maxTokens?: number
  system: string
  tools: readonly ToolSchema[]
  /** Every call is followed by its result. A message never changes once sent, so its wire form can be cached. */
  messages: readonly Message[]
  /** The messages before this index were made under another system prompt, tool list or model. */
  epochStart: number
  /** The index of the current turn's first message. */
  turnStart: number
  /** Base64 by blob hash, for every image in `messages`. */
  images: ReadonlyMap<string, string>
  /** 1 for a step's first try. */
  attempt: number
  signal: AbortSignal
  /** Cheap enough to call for every delta. `reset` withdraws what was streamed so far. */
  onDelta(kind: 'text' | 'reasoning' | 'reset', text: string): void
}

/** `pause` asks to be sent the history again, so that the model can go on. Calls run whatever `end` says. */
export type Stop = 'end' | 'length' | 'refusal' | 'pause'

export interface Reply {
  parts: (TextPart | ReasoningPart | RawCallPart)[]
  stop: Stop
  /** The provider's own words on a refusal. */
  detail?: string
  usage?: Usage
  /** The id of the model that answered, when it is not the one that was asked. */
  model?: string
}

/** One try at one request. It resolves only for a reply that arrived whole, and otherwise throws a `ModelError`. */
export interface Adapter {
  name: string
  send(request: ModelRequest): Promise<Reply>
  /** The body that `send` would post, for a person to inspect. */
  bodyOf?(request: ModelRequest): Promise<string>
}

export interface Models {
  /** Takes `provider/name`, a bare name, or nothing for the default. Throws a `SettingsError` that says what to set. */
  resolve(ref?: string): Promise<Model>
  /** Ids for a menu: the known models of the providers that are set up. It asks no server. */
  list(): string[]
  /** Forgets a provider's stored login, and says whether there was one. */
  logout(provider: string): Promise<boolean>
}

declare module 'cordis' {
  interface Context {
    models: Models
  }
  interface Events {
    /** Wraps every request. A listener may change `request`, or answer without calling `next`. */
    'llm/stream'(request: ModelRequest, next: () => Promise<Reply>): Promise<Reply>
  }
}
