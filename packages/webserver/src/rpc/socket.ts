import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { CinchError, isRecord, type Kernel } from '@cinch/core'
import {
  createJSONRPCErrorResponse,
  createJSONRPCNotification,
  createJSONRPCSuccessResponse,
  isJSONRPCID,
  isJSONRPCRequest,
  type JSONRPCError,
  JSONRPCErrorCode,
  type JSONRPCRequest,
} from 'json-rpc-2.0'
import type { WebSocket } from 'ws'
import type { Principal } from '../access/types'
import { failureOf } from '../http/errors'
import { parseJson } from '../http/input'
import { CATCH_UP_MS, type Config, RECHECK_MS } from '../server/config'
import { Subscriptions } from './subscriptions'
import type { Connection, Subscription } from './types'

export const CLOSE = { stopping: 1001, failed: 1011, silent: 4000, revoked: 4401, tooSlow: 4408 }
/** A small request can have a large reply, so a burst of them must not all be answered at once. */
const MAX_RUNNING = 32

/** JSON-RPC's own codes, by ours. Any other error has its HTTP status as its code. */
const CODES: Record<string, number> = {
  BAD_JSON: JSONRPCErrorCode.ParseError,
  BAD_REQUEST: JSONRPCErrorCode.InvalidRequest,
  NO_METHOD: JSONRPCErrorCode.MethodNotFound,
  BAD_INPUT: JSONRPCErrorCode.InvalidParams,
  INTERNAL: JSONRPCErrorCode.InternalError,
}

interface Opening {
  kernel: Kernel
  server: { config: Config; isDraining: boolean }
  /** Of the upgrade request, which hold the credential. */
  headers: Headers
  principal: Principal
}

/** JSON-RPC on one WebSocket. It looks up the other rows at each use, and so outlives their reloads. */
export class Socket implements Connection {
  readonly #closed = new AbortController()
  readonly signal = this.#closed.signal
  readonly #subscriptions = new Subscriptions(this, (error) => this.#describe(error))
  readonly #waiting: Buffer[] = []
  #running = 0
  #isHeard = true

  constructor(
    private readonly ws: WebSocket,
    private readonly opening: Opening,
  ) {
    const timers = [
      setInterval(() => this.#beat(), opening.server.config.heartbeatSeconds * 1000),
      setInterval(() => this.#recheck().catch(() => this.close('failed')), RECHECK_MS),
    ]
    this.signal.addEventListener('abort', () => timers.forEach(clearInterval))
    ws.on('message', (bytes) => {
      this.#waiting.push(bytes as Buffer)
      this.#takeCalls()
    })
    ws.on('pong', () => (this.#isHeard = true))
    // After an error, such as a message that is too large, ws closes the socket itself.
    for (const event of ['error', 'close']) ws.on(event, () => this.#closed.abort())
  }

  notify(method: string, params: unknown): Promise<void> {
    return this.#send(createJSONRPCNotification(method, params))
  }

  subscribe(subscription: Subscription): { subscription: number } {
    return { subscription: this.#subscriptions.add(subscription) }
  }

  unsubscribe(subscription: number): void {
    this.#subscriptions.end(subscription)
  }

  close(why: keyof typeof CLOSE): void {
    this.ws.close(CLOSE[why], why)
    this.#closed.abort()
  }

  #takeCalls(): void {
    if (this.signal.aborted) this.#waiting.length = 0
    for (const bytes of this.#waiting.splice(0, MAX_RUNNING - this.#running)) {
      this.#running++
      void this.#receive(bytes).finally(() => {
        this.#running--
        this.#takeCalls()
      })
    }
    if (this.#waiting.length > 0) this.ws.pause()
    else this.ws.resume()
  }

  async #receive(bytes: Buffer): Promise<void> {
    let id: JSONRPCRequest['id'] = null
    try {
      const request = requestIn(bytes)
      id = request.id
      const result = await this.#call(request)
      if (id !== undefined) await this.#send(createJSONRPCSuccessResponse(id, result))
    } catch (error) {
      const { code, message, data } = this.#describe(error)
      if (id !== undefined) await this.#send(createJSONRPCErrorResponse(id, code, message, data))
    }
  }

  async #call({ method, params }: JSONRPCRequest): Promise<unknown> {
    const { kernel, server, principal } = this.opening
    kernel.need('http').door.count(principal.id)
    await this.#checkCredential()
    this.signal.throwIfAborted()
    const call = { principal, params, connection: this }
    return kernel.whenOpen(() => kernel.need('rpc').call(method, call, server.isDraining))
  }

  async #send(message: object): Promise<void> {
    const { ws } = this
    const { kernel, server, principal } = this.opening
    if (ws.readyState !== ws.OPEN) return
    const text = JSON.stringify(message)
    const sent = new Promise((resolve) => ws.send(text, () => resolve(true)))
    if (ws.bufferedAmount <= server.config.maxUnreadBytes) return
    const keptUp = await Promise.race([sent, sleep(CATCH_UP_MS, false, { ref: false })])
    if (keptUp || this.signal.aborted) return
    kernel.need('http').log('warn', 'Dropped a slow reader', { route: 'rpc', principal: principal.id })
    this.close('tooSlow')
  }

  #beat(): void {
    if (!this.#isHeard) this.close('silent')
    this.#isHeard = false
    this.ws.ping()
    // A page cannot see pings.
    void this.notify('heartbeat', {})
  }

  async #recheck(): Promise<void> {
    await this.#checkCredential()
    await this.#subscriptions.check()
  }

  async #checkCredential(): Promise<void> {
    const { kernel, headers, principal } = this.opening
    const now = await kernel.whenOpen(async () => kernel.need('access').authenticate(headers))
    if (!isDeepStrictEqual(now, principal)) this.close('revoked')
  }

  #describe(error: unknown): JSONRPCError {
    const { kernel } = this.opening
    if (!(error instanceof CinchError || this.signal.aborted)) kernel.report('An RPC method failed', error)
    const { status, body } = failureOf(error)
    return { code: CODES[body.code] ?? status, message: body.error, data: { code: body.code } }
  }
}

function requestIn(bytes: Buffer): JSONRPCRequest {
  const value = parseJson(bytes)
  const isNamed = isRecord(value) && typeof value.method === 'string' && isJSONRPCID(value.id ?? null)
  if (isNamed && isJSONRPCRequest(value)) return value
  throw new CinchError('BAD_REQUEST', 'Send one JSON-RPC 2.0 request in each message.')
}
