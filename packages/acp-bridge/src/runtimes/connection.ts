import { CinchError, codeOf, isRecord, type Kernel, messageOf, oneLine, z } from '@cinch/core'
import { JSONRPCErrorException } from 'json-rpc-2.0'
import { badParams } from '../rpc/errors'
import { Peer } from '../rpc/peer'
import type { Launch } from './config'
import type { Setting } from './driver'
import type { Exchange } from './exchange'
import type { Program } from './program'
import { SERVICES } from './services'

const SIGN_IN_REQUIRED = -32000

const Initialized = z.object({
  protocolVersion: z.number(),
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      sessionCapabilities: z.object({ resume: z.unknown() }).partial().nullish(),
    })
    .nullish(),
})

/** The running agents by Cinch's session. They outlast a reload, and end with the host. */
export function connectionsOf({ lifetimes }: Kernel): Promise<Map<string, Connection>> {
  return lifetimes.keep(
    'runtimes',
    () => new Map<string, Connection>(),
    (all) => Promise.all([...all.values()].map((connection) => connection.close())),
  )
}

/** One outside agent with one session open. */
export class Connection {
  /** The agent's id for its session. */
  session = ''
  /** That session has had no prompt yet. */
  isNew = false
  /** The `seq` of the latest prompt that this process got. If the log has a later one, another host sent it. */
  seq?: number
  /** The prompt under way. Without one, updates are dropped, and so is the replay of a session that is loaded. */
  exchange?: Exchange
  readonly peer: Peer
  #idle?: NodeJS.Timeout
  #isClosed = false

  constructor(
    private readonly setting: Setting,
    readonly launch: Launch,
    readonly program: Program,
  ) {
    this.peer = new Peer(program.group.child.stdin, (text) => setting.host.secrets.redact(text))
    this.peer.handle({ 'session/update': (params) => this.#exchangeFor(params)?.update(params) })
    for (const [method, serve] of Object.entries(SERVICES)) {
      this.peer.handle({
        [method]: (params, signal) => {
          const exchange = this.#exchangeFor(params)
          if (!exchange) throw badParams('That session has no prompt under way.')
          return serve(params, exchange, signal)
        },
      })
    }
    void this.peer.listen(program.messages()).then(() => this.close())
  }

  get isOpen(): boolean {
    return !this.#isClosed
  }

  /** Goes on in the `earlier` session if the agent can, and otherwise starts one. */
  async open(cwd: string, earlier?: string): Promise<void> {
    const hello = await this.peer.request('initialize', {
      protocolVersion: 1,
      clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, terminal: true },
      clientInfo: { name: 'cinch', version: this.setting.host.version },
    })
    const { protocolVersion, agentCapabilities: can } = Initialized.parse(hello)
    if (protocolVersion !== 1) throw new Error(`It speaks version ${protocolVersion} of ACP, and Cinch version 1.`)
    const place = { cwd, mcpServers: [] }
    const ways = [can?.sessionCapabilities?.resume && 'session/resume', can?.loadSession && 'session/load']
    for (const way of ways) {
      if (!earlier || typeof way !== 'string' || !(await this.#tries(way, { ...place, sessionId: earlier }))) continue
      this.session = earlier
      return
    }
    const made = await this.peer.request('session/new', place)
    this.session = z.object({ sessionId: z.string().min(1).max(1000) }).parse(made).sessionId
    this.isNew = true
  }

  /** Ends the process unless it gets another prompt in time. */
  rest(): void {
    this.exchange = undefined
    this.#idle = setTimeout(() => void this.close(), this.setting.config.idleSeconds * 1000).unref()
  }

  wake(): void {
    this.isNew = false
    clearTimeout(this.#idle)
    this.program.startTurn()
  }

  close(): Promise<string> {
    this.#isClosed = true
    clearTimeout(this.#idle)
    this.exchange?.release()
    return this.program.group.end()
  }

  /** A failed request in words for a person, with the next step. */
  async explain(error: unknown): Promise<CinchError> {
    const { title, signIn, name } = this.launch
    const failure = (message: string) => new CinchError('RUNTIME_FAILED', `${title} ${message}`)
    const said = oneLine(messageOf(error), 1000)
    if (error instanceof JSONRPCErrorException && error.code === SIGN_IN_REQUIRED) {
      const step = signIn ? `Run \`${signIn}\` in a terminal` : 'Sign in with its own command'
      return failure(`needs you to sign in (${said}). ${step}, or put its key in runtimes.config.agents.${name}.env.`)
    }
    if (error instanceof z.ZodError) return failure('gave an answer that is not ACP. Check its command and version.')
    if (codeOf(error) !== 'DISCONNECTED') return failure(`failed: ${said}`)
    const ended = await this.close()
    const { fault, printed } = this.program
    const last = printed.trim() && ` It printed: ${oneLine(printed, 1000)}`
    return failure(`${fault ?? ended} before it answered. Check what it has done, then prompt it again.${last}`)
  }

  async #tries(method: string, params: object): Promise<boolean> {
    try {
      await this.peer.request(method, params)
      return true
    } catch (error) {
      if (error instanceof JSONRPCErrorException && error.code !== SIGN_IN_REQUIRED) return false
      throw error
    }
  }

  #exchangeFor(params: unknown): Exchange | undefined {
    return isRecord(params) && params.sessionId === this.session ? this.exchange : undefined
  }
}
