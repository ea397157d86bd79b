import { setTimeout as sleep } from 'node:timers/promises'
import { type Environment, messageOf, oneLine, originOf, ToolError } from '@cinch/core'
import type { Client } from '@modelcontextprotocol/client'
import type { ServerConfig } from './config'
import type { Connection, Offer } from './connection'

/** How long a step waits for a server's first start, or for its list after a change. */
const PATIENCE_MS = 2000
const MAX_BACK_OFF_MS = 60_000

/** A configured server, through all its connections. Nothing starts before it is first needed. */
export class Server {
  /** Kept while the server is down, since a changed tool list would cost the provider's cache. */
  offer: Offer = { tools: [], prompts: [], resources: [] }
  problem?: string
  #connection?: Connection
  #ready?: Promise<Connection>
  #listing: Promise<void> = Promise.resolve()
  #isListStale = false
  #settled?: Promise<unknown>
  #failures = 0
  #retryAt = 0
  #isClosed = false

  constructor(
    readonly name: string,
    readonly config: ServerConfig,
    private readonly host: Environment,
    /** A client passed it, so `cinch mcp` does not know it. */
    private readonly isLent: boolean,
  ) {}

  /** A local server works in the user's checkout, whoever calls it. */
  checkMayWriteFrom(cwd: string): void {
    if (!this.config.command || !originOf(this.host, cwd)) return
    const cause = `The MCP server "${this.name}" runs in the user's checkout, so this tool could change files outside your worktree`
    throw new ToolError('DENIED', `${cause}. Use your own tools, or leave this step to your parent.`)
  }

  /** Before a step. It starts the server if it is time to, and never waits long or fails. */
  async prepare(): Promise<void> {
    const starting = Date.now() >= this.#retryAt ? this.connect().catch(() => {}) : undefined
    this.#settled ??= patiently(starting).then((isInTime) => {
      if (!isInTime) this.#warn(this.#describe('is still starting, and its tools will join when it is ready.'))
    })
    await this.#settled
  }

  /** Waits for the server however long it takes to start, and for its newest list. */
  async connect(): Promise<Connection> {
    this.#ready ??= this.#open()
    const connection = await this.#ready
    await this.#listing
    return connection
  }

  async request<Result>(
    send: (client: Client) => Promise<Result>,
    signal?: AbortSignal,
    isRepeat = false,
  ): Promise<Result> {
    const connection = await this.connect()
    try {
      const result = await send(connection.client)
      this.#failures = 0
      return result
    } catch (error) {
      if (signal?.aborted) throw error
      const failure = connection.classify(error)
      if (failure === 'refused') throw new ToolError('MCP_ERROR', messageOf(error))
      if (failure === 'timeout')
        throw new ToolError('TIMEOUT', `The MCP server "${this.name}" did not answer in time. ${UNKNOWN}`)
      const problem =
        failure === 'login' ? this.#needsLogin() : this.#describe(`was lost (${causeOf(error)}).`, connection)
      this.#drop(connection)
      // The only repeat: a server that has forgotten the session has not run the request.
      if (failure === 'expired' && !isRepeat) return this.request(send, signal, true)
      throw failure === 'login'
        ? new ToolError('MCP_DOWN', problem)
        : new ToolError('OUTCOME_UNKNOWN', `${UNKNOWN} ${problem}`)
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#connection?.close()
  }

  async #open(): Promise<Connection> {
    const { Connection } = await import('./connection')
    if (this.#isClosed) throw new ToolError('MCP_DOWN', `The MCP server "${this.name}" is no longer configured.`)
    const connection: Connection = new Connection(this.config, this.host, {
      onChanged: () => this.#listAgain(connection),
      onClosed: () => this.#fail(connection, this.#describe('stopped. It starts again when it is needed.')),
    })
    this.#connection = connection
    try {
      await connection.open()
      this.offer = await connection.offer()
      this.problem = undefined
      return connection
    } catch (error) {
      const where = this.isLent ? ' in your editor' : ', then run `cinch mcp list`'
      const advice = `did not start (${causeOf(error)}). Check its settings${where}.`
      const problem = connection.classify(error) === 'login' ? this.#needsLogin() : this.#describe(advice, connection)
      this.#fail(connection, problem)
      throw new ToolError('MCP_DOWN', problem)
    }
  }

  /** One listing at a time, and one for any number of notices. */
  #listAgain(connection: Connection): void {
    if (this.#isListStale) return
    this.#isListStale = true
    this.#listing = Promise.allSettled([this.#ready, this.#listing]).then(async () => {
      this.#isListStale = false
      this.offer = await connection.offer().catch(() => this.offer)
    })
    this.#settled = patiently(this.#listing)
  }

  #fail(connection: Connection, problem: string): void {
    if (connection !== this.#connection) return
    if (!this.problem) this.#warn(problem)
    this.problem = problem
    this.#drop(connection)
  }

  #drop(connection: Connection): void {
    if (connection !== this.#connection) return
    this.#connection = this.#ready = undefined
    this.#retryAt = Date.now() + Math.min(1000 * 2 ** this.#failures++, MAX_BACK_OFF_MS)
    connection.close().catch(() => {})
  }

  #describe(state: string, connection = this.#connection): string {
    const stderr = connection?.stderr ? ` Its last output:\n${connection.stderr}` : ''
    return this.host.secrets.redact(`The MCP server "${this.name}" ${state}${stderr}`)
  }

  #needsLogin(): string {
    if (this.isLent) return `The MCP server "${this.name}" needs a login. Check its headers in your editor.`
    return `The MCP server "${this.name}" needs a login. Run \`cinch mcp login ${this.name}\`, or check its headers.`
  }

  #warn(message: string): void {
    if (!this.#isClosed) this.host.warn(message)
  }
}

const UNKNOWN = 'The call may have taken effect, so check before you repeat it.'

/** Resolves to whether `work` ended in time. */
function patiently(work: Promise<unknown> | undefined): Promise<boolean> {
  return Promise.race([Promise.resolve(work).then(() => true), sleep(PATIENCE_MS, false, { ref: false })])
}

/** `fetch` says only that it failed, and keeps the reason in `cause`. */
function causeOf(error: unknown): string {
  return error instanceof Error && error.cause ? causeOf(error.cause) : oneLine(messageOf(error), 300)
}
