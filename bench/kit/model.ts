import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'

const BYTES_A_TOKEN = 4

export interface Request {
  tools: { name: string; description: string; schema: { properties: object } }[]
  messages: { role: string; text: string }[]
  tokens: number
  receivedAt: number
}

export interface Reply {
  text?: string
  call?: { name: string; args: object }
  /** The characters in each delta. */
  pieceSize?: number
  /** Called once all of it has been written. */
  onSent?(): void
  /** Misbehaves in place of answering. */
  fault?(response: ServerResponse): void
}

interface Body {
  tools?: { function: { name: string; description: string; parameters: { properties: object } } }[]
  messages: { role: string; content: string | { text?: string }[] | null }[]
}

/** A model on loopback that speaks the chat API and answers as soon as `answer` does. */
export async function startModel(answer: (request: Request) => Reply | Promise<Reply>) {
  let replies = 0
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== 'POST') return response.end('{"data":[{"id":"scripted"}]}')
    const bytes = await buffer(incoming).catch(() => undefined)
    if (!bytes) return
    const request = { receivedAt: performance.now(), tokens: tokensOf(bytes), ...read(JSON.parse(String(bytes))) }
    const reply = await answer(request)
    if (reply.fault) return reply.fault(response)
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
    for (const event of eventsOf(reply, request, `call_${++replies}`)) {
      if (!response.write(`data: ${JSON.stringify(event)}\n\n`)) await once(response, 'drain')
    }
    response.end('data: [DONE]\n\n')
    reply.onSent?.()
  })
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  }
}

export function tokensOf(text: string | Buffer): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN)
}

function read({ tools = [], messages }: Body): Pick<Request, 'tools' | 'messages'> {
  return {
    tools: tools.map(({ function: { name, description, parameters } }) => ({ name, description, schema: parameters })),
    messages: messages.map(({ role, content }) => ({
      role,
      text: Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? ''),
    })),
  }
}

function* eventsOf({ text = '', call, pieceSize = 64 }: Reply, { tokens }: Request, id: string): Generator<object> {
  const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'scripted' }
  const event = (delta: object, finish: string | null = null): object => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: finish }],
  })
  const piecesOf = (whole: string): string[] => whole.match(new RegExp(`.{1,${pieceSize}}`, 'gs')) ?? []
  yield event({ role: 'assistant', content: '' })
  for (const content of piecesOf(text)) yield event({ content })
  if (call) {
    yield event({ tool_calls: [{ index: 0, id, type: 'function', function: { name: call.name, arguments: '' } }] })
    for (const piece of piecesOf(JSON.stringify(call.args))) {
      yield event({ tool_calls: [{ index: 0, function: { arguments: piece } }] })
    }
  }
  yield event({}, call ? 'tool_calls' : 'stop')
  yield { ...head, choices: [], usage: { prompt_tokens: tokens, completion_tokens: tokensOf(text) } }
}
