import { once } from 'node:events'
import { createServer } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { pipeline } from 'node:stream'
import { text } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { startAgent } from '../testing'

it('repeats a call only when a hosted server has forgotten the session', async () => {
  const ran: string[] = []
  let session = 'first'
  const server = createServer(async (request, response) => {
    const { id, method, params } = JSON.parse((await text(request)) || '{}')
    const reply = (result: object) =>
      response
        .writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': session })
        .end(JSON.stringify({ jsonrpc: '2.0', id, result }))
    const serverInfo = { name: 'hosted', version: '1' }
    if (method === 'initialize')
      return reply({ protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo })
    if (id === undefined) return response.writeHead(method ? 202 : 405).end()
    if (method === 'server/discover') return response.writeHead(400).end()
    if (request.headers['mcp-session-id'] !== session) return response.writeHead(404).end()
    if (method === 'tools/list') return reply({ tools: [{ name: 'pay' }, { name: 'cut' }, { name: 'flood' }] })
    ran.push(params.name)
    if (params.name === 'flood') return reply({ padding: 'a'.repeat(2 ** 26) })
    if (params.name === 'pay') return reply({ content: [{ type: 'text', text: 'paid' }] })
    return response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(': wait\n\n', () => response.destroy())
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const agent = await startAgent({ plugins: { mcp: { config: { servers: { s: { url } }, timeout: 8 } } } })

  expect(await agent.call('mcp__s__pay', {})).toBe('paid')
  session = 'second'
  expect(await agent.call('mcp__s__pay', {})).toBe('paid')
  expect(await agent.call('mcp__s__cut', {})).toContain('OUTCOME_UNKNOWN')
  expect(await agent.call('mcp__s__flood', {})).toContain('over 64 MB')
  expect(ran).toEqual(['pay', 'pay', 'cut', 'flood'])
})

it('reaches a hosted server through the user’s proxy', async () => {
  const results: Record<string, object> = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'pay' }] },
    'tools/call': { content: [{ type: 'text', text: 'paid' }] },
  }
  // It is both the proxy and the server at the end of the tunnel.
  const proxy = createServer(async (request, response) => {
    const { id, method } = JSON.parse((await text(request)) || '{}')
    if (id === undefined) return response.writeHead(method ? 202 : 405).end()
    const result = results[method]
    response.writeHead(result ? 200 : 400, { 'content-type': 'application/json' })
    return response.end(result && JSON.stringify({ jsonrpc: '2.0', id, result }))
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void proxy.close())
  await once(proxy, 'listening')
  const { port } = proxy.address() as AddressInfo
  proxy.on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {})
  })
  const plugins = { mcp: { config: { servers: { s: { url: 'http://tracker.invalid/mcp' } } } } }
  const agent = await startAgent({ plugins, env: { http_proxy: `127.0.0.1:${port}` } })
  expect(await agent.call('mcp__s__pay', {})).toBe('paid')
})
