import { type Message, ModelError, type ModelRequest, type Reply, z } from '@cinch/core'
import { startHost, type TestHostOptions } from '@cinch/core/testing'
import type { Api, ModelService } from '../src'
import { type Item, type Seen, type Step, startServer } from './server'

export { APIS } from '../src/models/config'

export const KEY = 'sk-test-0123456789abcdefghij'

const MODEL_ROWS = ['llm', 'models', 'openai-chat', 'openai-responses', 'anthropic-messages', 'fallback']

interface RigOptions extends TestHostOptions {
  /** The settings of the `models` row. */
  config?: object
  /** More settings for the provider that the test server is. */
  provider?: object
  /** The model's name on that server. */
  name?: string
}

/** A host with only the rows that talk to models. */
export async function startModels({ config, ...options }: RigOptions = {}) {
  const host = await startHost({
    only: MODEL_ROWS,
    ...options,
    plugins: { models: { config: config ?? {} }, ...options.plugins },
  })
  const models = host.ctx.models as ModelService
  const deltas: string[][] = []

  async function send(request: Partial<ModelRequest> = {}): Promise<Reply> {
    return host.ctx.llm.send({
      session: 'session-1',
      model: request.model ?? (await models.resolve()),
      system: 'Be brief.',
      tools: [],
      messages: [user('Hello.')],
      epochStart: 0,
      turnStart: 0,
      images: new Map(),
      attempt: 1,
      signal: new AbortController().signal,
      onDelta: (kind, text) => deltas.push([kind, text]),
      ...request,
    })
  }

  async function failure(request?: Partial<ModelRequest>): Promise<ModelError> {
    const outcome = await send(request).catch((error: unknown) => error)
    if (outcome instanceof ModelError) return outcome
    throw new Error(`Expected a ModelError, got ${outcome instanceof Error ? outcome : JSON.stringify(outcome)}`)
  }

  return { host, models, send, failure, deltas }
}

/** The same, with a test server as the provider `test`. */
export async function startAdapter(
  api: Api,
  steps: Step[] = [],
  { provider, name = 'small', ...options }: RigOptions = {},
) {
  const server = await startServer(steps)
  const test = { baseUrl: server.url, api, apiKey: KEY, contextWindow: 200_000, ...provider }
  const rig = await startModels({
    ...options,
    config: { model: `test/${name}`, providers: { test }, ...options.config },
  })

  /** The request as the server got it. */
  async function sent(request?: Partial<ModelRequest>): Promise<Seen> {
    await rig.send(request)
    return server.requests.at(-1) as Seen
  }
  return { ...rig, server, sent }
}

/** The whole coding preset. The server is a provider named after each API, and `note` is a tool that keeps its input. */
export async function startAgent(api: Api, steps: Step[], options: RigOptions = {}) {
  const server = await startServer(steps)
  const provider = (api: Api) => ({ baseUrl: server.url, api, apiKey: KEY, contextWindow: 200_000 })
  const providers = { chat: provider('chat'), responses: provider('responses'), anthropic: provider('anthropic') }
  const config = { model: `${api}/small`, providers, ...options.config }
  const host = await startHost({ ...options, plugins: { models: { config }, ...options.plugins } })
  const notes: object[] = []
  host.ctx.tools.register({
    name: 'note',
    description: 'Keep a note.',
    input: z.object({ text: z.string().optional() }),
    access: () => ({}),
    async run(args) {
      notes.push(args)
      return `kept ${args.text ?? 'nothing'}`
    },
  })
  return { host, server, notes }
}

export const user = (text: string): Message => ({ role: 'user', text })
export const result = (text: string, callId = 'call00001'): Message => ({ role: 'tool', callId, text, isError: false })

/** A reply as the log would hand it back. */
export function assistant({ parts }: Pick<Reply, 'parts'>, model = 'test/small'): Message {
  let calls = 0
  const stored = JSON.parse(JSON.stringify(parts)) as Reply['parts']
  return {
    role: 'assistant',
    model,
    parts: stored.map((part) =>
      part.type === 'call' ? { ...part, id: `call0000${++calls}`, args: JSON.parse(part.json || '{}') } : part,
    ),
  }
}

/** The calls in a request, each with the result that bears its id, whatever the API. */
export function callsIn({ history }: Seen): { id: unknown; args: unknown; result: unknown }[] {
  const items = history.flatMap((item) => [
    item,
    ...[item.tool_calls, item.content].filter(Array.isArray).flat(),
  ]) as Item[]
  const resultOf = (id: unknown) => {
    const found = items.find(
      (item) => (item.tool_call_id ?? item.tool_use_id ?? ('output' in item && item.call_id)) === id,
    )
    return found?.content ?? found?.output
  }
  return items
    .filter(({ type }) => type === 'function' || type === 'function_call' || type === 'tool_use')
    .map((call) => {
      const id = call.call_id ?? call.id
      const args = call.input ?? JSON.parse(String(call.arguments ?? (call.function as Item).arguments))
      return { id, args, result: resultOf(id) }
    })
}
