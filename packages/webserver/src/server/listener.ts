import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { CinchError, type Kernel, POOLED } from '@cinch/core'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { draining, responseTo } from '../http/errors'
import type { Visit } from '../http/types'
import { bind } from './bind'
import type { Config } from './config'
import { sendEvents } from './event-stream'
import { addressOf, checkSource, isLoopback, SECURITY_HEADERS } from './guard'
import type { Server } from './types'
import { Incoming, Upgrades } from './upgrades'

const POLL_MS = 25
/** For the callers who still wait to be told how their work stands. */
const LAST_WORDS_MS = 1000

export class Listener implements Server {
  url = ''
  isDraining = false
  readonly #open = new Set<AbortController>()
  readonly #upgrades: Upgrades
  readonly #node = createServer({
    IncomingMessage: Incoming,
    headersTimeout: 15_000,
    requestTimeout: 120_000,
    connectionsCheckingInterval: 5000,
  })

  constructor(
    private readonly kernel: Kernel,
    public config: Config,
  ) {
    const answer = getRequestListener((request, bindings) => this.#answer(request, bindings as HttpBindings), {
      // Replacing them would change `Request` and `Response` for every plugin.
      overrideGlobalObjects: false,
      errorHandler: () => responseTo(new CinchError('BAD_INPUT', 'The request has a malformed Host or path.')),
    })
    this.#node.on('request', (incoming, outgoing) => answer(incoming, outgoing.setHeaders(SECURITY_HEADERS)))
    this.#upgrades = new Upgrades(kernel, this)
    this.#node.on('upgrade', (incoming, stream, head) => this.#upgrades.accept(incoming, stream, head))
    // Longer than a proxy's own, so that it never sends a request down a socket that is closing.
    this.#node.keepAliveTimeout = 65_000
  }

  get connections(): number {
    return this.#open.size + this.#upgrades.open.size
  }

  get isExposed(): boolean {
    return !isLoopback(this.config.host)
  }

  async listen(): Promise<string> {
    const { publicUrl, maxConnections } = this.config
    // Sockets that send nothing never reach the count of requests.
    this.#node.maxConnections = 2 * maxConnections + 100
    this.url = await bind(this.#node, this.config)
    this.kernel.need('http').log('info', 'Listening', { url: this.url, version: this.kernel.host.version })
    await this.kernel.notify('server/listening')
    return publicUrl ? new URL(publicUrl).origin : this.url
  }

  async drain(hurry?: AbortSignal): Promise<void> {
    this.isDraining = true
    this.kernel.need('http').log('info', 'Draining')
    await this.kernel.notify('server/draining')
    // A request that was let in a moment ago may be about to start a turn.
    await sleep(POLL_MS)
    const isWorking = (): Promise<boolean> => this.#isWorking().catch(() => false)
    await until(async () => hurry?.aborted || !(await isWorking()), this.config.drainSeconds * 1000)
    await this.close()
  }

  async close(): Promise<void> {
    this.isDraining = true
    for (const request of this.#open) request.abort(draining())
    for (const socket of this.#upgrades.open) socket.close('stopping')
    await until(() => this.connections === 0, LAST_WORDS_MS)
    this.#node.close()
    this.#node.closeAllConnections()
  }

  /** A turn that waits for a person is safe in the log, and holds nothing up. */
  async #isWorking(): Promise<boolean> {
    for (const isBusy of this.kernel.listeners('server/busy')) if (await isBusy()) return true
    const sessions = this.kernel.need('sessions')
    for (const { id } of await sessions.list({ state: 'working', parent: undefined, limit: Number.MAX_SAFE_INTEGER })) {
      const log = await sessions.get(id).catch(() => undefined)
      if (!log?.claims.isFollowed) continue
      // One that no host has taken may wait for a long time, and loses nothing.
      if ((log.status.turn ?? log.status.queue[0])?.claim !== POOLED || (await sessions.isRunning(id))) return true
    }
    return false
  }

  async #answer(request: Request, { incoming, outgoing }: HttpBindings): Promise<Response> {
    try {
      const visit = this.#begin(incoming, outgoing)
      this.check(incoming, 0)
      return await this.kernel.whenOpen(() => this.kernel.need('http').answer(request, visit))
    } catch (error) {
      return responseTo(error)
    }
  }

  /** `more` is 1 for a connection that is not counted yet. */
  check(incoming: IncomingMessage, more: number): void {
    checkSource(incoming, this.config)
    if (this.connections + more <= this.config.maxConnections) return
    throw new CinchError(
      'RATE_LIMITED',
      `The limit of ${this.config.maxConnections} connections is reached. Try again.`,
    )
  }

  #begin(incoming: IncomingMessage, outgoing: ServerResponse): Visit {
    const { kernel, config, isDraining } = this
    const [abort, start, address] = [new AbortController(), performance.now(), addressOf(incoming, config)]
    const visit: Visit = {
      address,
      isDraining,
      signal: abort.signal,
      stream(events, isAllowed) {
        const { route, principal } = visit
        if (incoming.method === 'HEAD') return new Response()
        sendEvents(outgoing, { events, isAllowed, abort }, config)
          .then((keptUp) => keptUp || kernel.need('http').log('warn', 'Dropped a slow reader', { route, principal }))
          .catch((error) => kernel.report(`The stream of ${route} failed`, error))
        return RESPONSE_ALREADY_SENT
      },
    }
    this.#open.add(abort)
    outgoing.once('close', () => {
      this.#open.delete(abort)
      abort.abort()
      // 499 is what proxies log for a caller that left first.
      const [status, ms] = [outgoing.headersSent ? outgoing.statusCode : 499, Math.round(performance.now() - start)]
      const { route, principal } = visit
      void kernel.notify('server/answered', { method: incoming.method ?? '', route, status, ms, address, principal })
    })
    return visit
  }
}

async function until(isDone: () => boolean | Promise<boolean>, limitMs: number): Promise<void> {
  const deadline = Date.now() + limitMs
  while (Date.now() < deadline && !(await isDone())) await sleep(POLL_MS)
}
