import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import { connect, type Socket } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { listen } from '@cinch/core/testing'
import type { Api } from '../src'
import { eventsOf, type Said } from './streams'

const APIS_BY_PATH: Record<string, Api> = { completions: 'chat', responses: 'responses', messages: 'anthropic' }

export type Item = Record<string, unknown>

export interface Seen {
  api: Api
  url: string
  headers: IncomingHttpHeaders
  text: string
  body: Item
  /** `messages` or `input`. */
  history: Item[]
  socket: Socket
  /** Resolves when the response is over, from either end. */
  closed: Promise<unknown>
}

export interface Answer extends Said {
  status?: number
  headers?: Record<string, string>
  /** In place of a stream. An object is sent as JSON. */
  body?: unknown
  /** In place of the events that would carry what is said. Each is one chunk of the body. */
  chunks?: Iterable<string | Uint8Array>
  /** What follows the last chunk, in place of a clean end. */
  after?: 'cut' | 'stall'
}

export type Step = Answer | ((request: Seen) => Answer)

/** Speaks all three APIs on loopback. It plays `steps` in order, and then says "done". */
export async function startServer(steps: Step[] = [], models?: Item[]) {
  const requests: Seen[] = []
  const listings: IncomingHttpHeaders[] = []
  const server = createServer(async (incoming, response) => {
    const { method, url = '', headers, socket } = incoming
    if (method === 'GET') {
      listings.push(headers)
      return response.writeHead(models ? 200 : 404).end(JSON.stringify({ data: models }))
    }
    const text = (await buffer(incoming)).toString()
    const body = JSON.parse(text)
    const api = APIS_BY_PATH[url.replace(/\?.*/, '').split('/').at(-1) ?? ''] ?? 'chat'
    const history = body.messages ?? body.input
    const seen = { api, url, headers, text, body, history, socket, closed: once(response, 'close') }
    requests.push(seen)
    const step = steps.shift() ?? { text: 'done' }
    await answer(response, api, typeof step === 'function' ? step(seen) : step)
  })
  const port = await listen(server)
  return { port, url: `http://127.0.0.1:${port}/v1`, steps, requests, listings }
}

async function answer(response: ServerResponse, api: Api, answer: Answer): Promise<void> {
  const { status = 200, body, headers, after } = answer
  response.writeHead(status, { 'content-type': body ? 'application/json' : 'text/event-stream', ...headers })
  const whole = body === undefined ? undefined : [typeof body === 'string' ? body : JSON.stringify(body)]
  for (const chunk of whole ?? answer.chunks ?? eventsOf(api, answer)) {
    if (response.destroyed) return
    await new Promise((resolve) => response.write(chunk, resolve))
  }
  if (after === 'cut') response.socket?.end()
  else if (after !== 'stall') response.end()
}

/** Tunnels every CONNECT to one loopback port, whatever host it names. */
export async function startProxy(target: number, refusal?: string) {
  const tunnels: { host?: string; authorization?: string }[] = []
  const server = createServer().on('connect', ({ url, headers }, client: Socket) => {
    tunnels.push({ host: url, authorization: headers['proxy-authorization'] })
    if (refusal) return client.end(`HTTP/1.1 ${refusal}\r\n\r\n`)
    const upstream = connect(target, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'))
    for (const socket of [client, upstream]) socket.on('error', () => {})
    client.pipe(upstream).pipe(client)
  })
  return { address: `127.0.0.1:${await listen(server)}`, tunnels }
}

/** A port on which a server has just stopped. */
export async function closedPort(): Promise<number> {
  const server = createServer()
  const port = await listen(server)
  await once(server.close(), 'close')
  return port
}
