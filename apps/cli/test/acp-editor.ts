import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import * as acp from '@agentclientprotocol/sdk'
import type { Files } from '@cinch/core/testing'
import { Ajv2020 } from 'ajv/dist/2020'
import { expect, onTestFinished } from 'vitest'
import { type Answer, type Step, startServer } from '../../../packages/llm/test/server'
import { type Running, User } from './cinch'

const schemaFile = createRequire(import.meta.url).resolve('@agentclientprotocol/sdk/schema/v1/schema.json')
const { $defs } = JSON.parse(readFileSync(schemaFile, 'utf8'))
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema({ $defs }, 'acp')

interface Message {
  jsonrpc: string
  id?: number | string
  method?: string
  params?: { update?: acp.SessionUpdate }
  result?: unknown
  error?: unknown
}

type Update<Kind> = Extract<acp.SessionUpdate, { sessionUpdate: Kind }>

/** Each message is held to the definition for its own method. The schema's top level would take any as an extension. */
function problemWith(message: Message, methodsById: Map<unknown, string>): string | undefined {
  const method = message.method ?? methodsById.get(message.id)
  const isFor = (name: string) => $defs[name]['x-method'] === method && name.endsWith('Response') === !message.method
  const name = message.error ? 'Error' : Object.keys($defs).find(isFor)
  const validate = ajv.getSchema(`acp#/$defs/${name}`)
  if (message.jsonrpc === '2.0' && validate?.(message.error ?? message.params ?? message.result)) return undefined
  return `${JSON.stringify(message)}: ${ajv.errorsText(validate?.errors)}`
}

/** A user whose model is a server on loopback. */
export async function userWith(steps: Step[], files?: Files) {
  const [user, model] = [new User(undefined, files), await startServer(steps, [{ id: 'one' }, { id: 'two' }])]
  Object.assign(user.env, { CINCH_BASE_URL: model.url, CINCH_MODEL: 'one' })
  return { user, model }
}

export function call(name: string, args: object): Answer {
  return { calls: [{ name, args: JSON.stringify(args) }] }
}

export function select(optionId: string): acp.RequestPermissionResponse {
  return { outcome: { outcome: 'selected', optionId } }
}

/** The official client on the built command. The test fails if any message, either way, breaks the schema. */
export class Editor {
  readonly process: Running
  readonly agent: acp.ClientContext
  /** From the agent, in order. */
  readonly heard: Message[] = []
  readonly asked: acp.RequestPermissionRequest[] = []
  onPermission: (signal: AbortSignal) => unknown = () => new Promise(() => {})
  onForm: (params: acp.CreateElicitationRequest) => unknown = () => ({ action: 'cancel' })
  onRead?: (params: acp.ReadTextFileRequest) => acp.ReadTextFileResponse
  onWrite?: (params: acp.WriteTextFileRequest) => acp.WriteTextFileResponse
  /** What breaks the schema, by who sent it. */
  readonly problems = { agent: [] as string[], client: [] as string[] }
  readonly #waiting = new Set<() => void>()

  constructor(
    readonly user: User,
    flags: string[] = [],
  ) {
    this.process = user.start(['acp', ...flags], null)
    const { stdin, stdout } = this.process.child
    const requests = { agent: new Map(), client: new Map() }
    const check = (from: 'agent' | 'client', message: Message) => {
      if (message.method) requests[from].set(message.id, message.method)
      const problem = problemWith(message, requests[from === 'agent' ? 'client' : 'agent'])
      if (problem) this.problems[from].push(problem)
    }
    const lines = Readable.from(createInterface({ input: stdout })).map((line) => {
      const message = JSON.parse(line)
      check('agent', message)
      this.heard.push(message)
      this.#wake()
      return message
    })
    const writable = new WritableStream({
      write(message) {
        check('client', message)
        stdin.write(`${JSON.stringify(message)}\n`)
      },
    })
    this.agent = acp
      .client({ name: 'test' })
      .onNotification('session/update', () => {})
      .onRequest('session/request_permission', ({ params, signal }) => {
        this.asked.push(params)
        this.#wake()
        return this.onPermission(signal) as acp.RequestPermissionResponse
      })
      .onRequest('fs/read_text_file', ({ params }) => this.onRead?.(params) as acp.ReadTextFileResponse)
      .onRequest('fs/write_text_file', ({ params }) => this.onWrite?.(params) as acp.WriteTextFileResponse)
      .onRequest('elicitation/create', ({ params }) => this.onForm(params) as acp.CreateElicitationResponse)
      .connect({ writable, readable: Readable.toWeb(lines) as acp.Stream['readable'] }).agent
    onTestFinished(() => void expect(this.problems).toEqual({ agent: [], client: [] }))
  }

  static async start(user: User, clientCapabilities: acp.ClientCapabilities = {}, flags?: string[]): Promise<Editor> {
    const editor = new Editor(user, flags)
    await editor.agent.request('initialize', { protocolVersion: 1, clientCapabilities })
    return editor
  }

  get place() {
    return { cwd: this.user.workspace.path, mcpServers: [] }
  }

  async open(): Promise<string> {
    return (await this.agent.request('session/new', this.place)).sessionId
  }

  async prompt(sessionId: string, text = 'Go.'): Promise<acp.StopReason> {
    return (await this.agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })).stopReason
  }

  updates<Kind extends acp.SessionUpdate['sessionUpdate']>(kind: Kind): Update<Kind>[] {
    return this.heard
      .map(({ params }) => params?.update)
      .filter((one): one is Update<Kind> => one?.sessionUpdate === kind)
  }

  text(kind: 'agent_message_chunk' | 'agent_thought_chunk' | 'user_message_chunk' = 'agent_message_chunk'): string {
    return this.updates(kind)
      .map(({ content }) => (content.type === 'text' ? content.text : `<${content.type}>`))
      .join('')
  }

  /** Each call as the editor now shows it. */
  calls(): acp.ToolCall[] {
    const changes = this.updates('tool_call_update')
    return this.updates('tool_call').map((call) =>
      Object.assign({}, call, ...changes.filter(({ toolCallId }) => toolCallId === call.toolCallId)),
    )
  }

  until(isMet: () => unknown): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting.add(() => isMet() && resolve())
      this.#wake()
    })
  }

  async kill(): Promise<void> {
    this.process.child.kill('SIGKILL')
    await this.process.done
  }

  #wake(): void {
    for (const check of this.#waiting) check()
  }
}
