import { EventEmitter, on, once } from 'node:events'
import { JSONRPCClient } from 'json-rpc-2.0'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'

type Parsed = ReturnType<typeof JSON.parse>

export class RpcClient {
  /** Resolves to the code with which the socket closed. */
  readonly closed: Promise<number>
  readonly #client = new JSONRPCClient((request) => this.ws.send(JSON.stringify(request)))
  readonly #notices = new EventEmitter()

  private constructor(readonly ws: WebSocket) {
    ws.on('message', (bytes) => {
      const message = JSON.parse(String(bytes))
      if (message.method) this.#notices.emit('notice', message)
      else this.#client.receive(message)
    })
    this.closed = once(ws, 'close').then(([code]) => {
      this.#client.rejectAllPendingRequests(`Closed with ${code}`)
      this.#notices.emit('notice', { method: 'closed' })
      return code
    })
  }

  static async connect(url: string, headers: Record<string, string>): Promise<RpcClient> {
    const ws = new WebSocket(`${url}/api/v1/rpc`, { headers })
    await once(ws, 'open')
    onTestFinished(() => ws.terminate())
    return new RpcClient(ws)
  }

  async call(method: string, params?: object): Promise<Parsed> {
    return this.#client.request(method, params)
  }

  async subscribe(method: string, params?: object): Promise<Items> {
    const notices = on(this.#notices, 'notice')
    return new Items((await this.call(method, params)).subscription, notices)
  }
}

class Items {
  readonly seen: Parsed[] = []

  constructor(
    readonly id: number,
    private readonly notices: AsyncIterator<Parsed[]>,
  ) {}

  /** The next item of a type, or that passes a test. Rejects if the subscription ends first. */
  async until(wanted: string | ((item: Parsed) => unknown)): Promise<Parsed> {
    for (;;) {
      const [{ method, params }] = (await this.notices.next()).value
      if (method === 'closed') throw new Error('The socket closed.')
      if (params.subscription !== this.id) continue
      if (method === 'subscription/ended') throw new Error(`It ended: ${params.error?.data.code}`)
      this.seen.push(params.item)
      if (typeof wanted === 'string' ? params.item.type === wanted : wanted(params.item)) return params.item
    }
  }
}
