import { IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { CinchError, type Kernel } from '@cinch/core'
import { WebSocketServer } from 'ws'
import type { Principal } from '../access/types'
import { draining, failureOf } from '../http/errors'
import { Socket } from '../rpc/socket'
import type { Config } from './config'
import { addressOf } from './guard'

const PATH = '/api/v1/rpc'

/** Java's client offers an upgrade to HTTP/2 with every request, and Node would hand that to the WebSocket side. */
export class Incoming extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === 'websocket'
  }

  set upgrade(_offered: boolean) {}
}

interface Owner {
  config: Config
  isDraining: boolean
  check(incoming: IncomingMessage, more: number): void
}

/** The WebSockets. An upgrade passes the same checks as any request. */
export class Upgrades {
  readonly open = new Set<Socket>()

  constructor(
    private readonly kernel: Kernel,
    private readonly server: Owner,
  ) {}

  async accept(incoming: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const { kernel, server } = this
    const address = addressOf(incoming, server.config)
    const tell = (status: number, principal?: string): void =>
      void kernel.notify('server/answered', { method: 'GET', route: PATH, status, ms: 0, address, principal })
    stream.on('error', () => stream.destroy())
    try {
      const headers = new Headers(incoming.headers as Record<string, string>)
      const principal = await kernel.whenOpen(() => this.#admit(incoming, headers, address))
      const maxPayload = kernel.need('http').limits.maxBodyBytes
      new WebSocketServer({ noServer: true, maxPayload }).handleUpgrade(incoming, stream, head, (ws) => {
        const socket = new Socket(ws, { kernel, server, headers, principal })
        this.open.add(socket)
        ws.once('close', () => this.open.delete(socket))
        tell(101, principal.id)
      })
    } catch (error) {
      tell(refuse(stream, error))
    }
  }

  async #admit(incoming: IncomingMessage, headers: Headers, address: string): Promise<Principal> {
    this.server.check(incoming, 1)
    if (incoming.url?.split('?')[0] !== PATH) throw new CinchError('NOT_FOUND', `The WebSocket is at ${PATH}.`)
    if (this.server.isDraining) throw draining()
    return (await this.kernel.need('http').door.admit('token', headers, address)) as Principal
  }
}

function refuse(stream: Duplex, error: unknown): number {
  const { status, body, headers } = failureOf(error)
  const fields = Object.entries({ ...headers, 'content-type': 'application/json', connection: 'close' })
  const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...fields.map((field) => field.join(': '))]
  stream.end(`${head.join('\r\n')}\r\n\r\n${JSON.stringify(body)}`, () => stream.destroy())
  return status
}
