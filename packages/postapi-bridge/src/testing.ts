import { on } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import type { ModelRequest } from '@cinch/core'
import { calls, listen, says, scriptedModel, type TestHostOptions } from '@cinch/core/testing'
import { startServer, type TestServer } from '@cinch/webserver/testing'

export function promptsOf({ messages }: ModelRequest): string[] {
  return messages.flatMap((message) => (message.role === 'user' ? message.text.slice(message.inputStart) : []))
}

/** A server whose model echoes a prompt, calls a tool for `call NAME JSON`, and answers `hold` only once released. */
export async function startGateway(options: TestHostOptions = {}) {
  let release = (): void => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  const model = scriptedModel(async (request) => {
    const last = request.messages.findLast(
      (message) => message.role !== 'user' || !message.text.endsWith('</system-note>'),
    )
    if (last?.role === 'tool') return says(last.text)
    const prompt = promptsOf(request).at(-1) ?? ''
    const [, tool, args] = /^call (\w+) (.*)/.exec(prompt) ?? []
    if (tool) return calls(tool, args)
    if (prompt === 'hold') await released
    if (prompt === 'fail') throw new Error('The model is down.')
    return says(`Re: ${prompt}`)
  })
  const server = await startServer({ model, ...options })
  return { server, model, release, workspace: server.host.workspace }
}

/** The headers of a new token. */
export async function tokenFor(server: TestServer, name: string, rights = {}): Promise<Record<string, string>> {
  return { authorization: `Bearer ${(await server.ctx.access.tokens.create(name, rights)).secret}` }
}

/** In `ask` mode, this prompt needs an approval. */
export const WRITE = 'call write {"file_path":"note.txt","content":"hi"}'

/** A bot's own server. `next` answers its next request with `status`, and resolves to that request. */
export async function startReceiver() {
  const server = createServer()
  const requests = on(server, 'request')
  const host = `127.0.0.1:${await listen(server)}`
  async function next(status = 200, replyHeaders = {}) {
    const [request, response] = (await requests.next()).value
    const body = await text(request)
    response.writeHead(status, replyHeaders).end()
    return { url: request.url, headers: request.headers, body, reply: JSON.parse(body) }
  }
  return { host, url: `http://${host}/hook?chat=1`, next }
}
