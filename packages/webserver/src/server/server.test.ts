import { on, once } from 'node:events'
import { createServer, get } from 'node:http'
import { text } from 'node:stream/consumers'
import { says, scriptedModel } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it, onTestFinished } from 'vitest'
import { AS_BOT, eventsOf, startServer } from '../testing'
import { bind } from './bind'
import { Config } from './config'
import { checkSource } from './guard'

const stream = (server, events) =>
  server.ctx.http.route({
    method: 'GET',
    path: 'feed',
    credential: 'token',
    summary: 'Feed',
    handle: (request) => ({ events: events(request) }),
  })

async function* quiet({ signal }) {
  yield { id: '1', event: 'first', data: 'a\nb' }
  await once(signal, 'abort')
}

function flood() {
  const state = { made: 0, signal: undefined }
  state.ended = new Promise((resolve) => {
    state.items = async function* () {
      try {
        for (;;) yield { id: String(++state.made), data: 'x'.repeat(100_000) }
      } finally {
        resolve()
      }
    }
  })
  return state
}

function held() {
  const gate = {}
  gate.asked = new Promise((asked) => {
    gate.step = ({ signal }) =>
      new Promise((resolve, reject) => {
        gate.answer = () => resolve(says('Finished.'))
        signal.addEventListener('abort', () => reject(signal.reason))
        asked()
      })
  })
  return gate
}

it('drops readers that fall behind, after whole events', async () => {
  const server = await startServer()
  const [events, items] = [flood(), flood()]
  stream(server, events.items)
  server.ctx.rpc.method({
    name: 'feed',
    credential: 'token',
    summary: 'Feed',
    handle: ({ connection }) => connection.subscribe(items),
  })
  const [response] = await once(get(`${server.url}/api/v1/feed`, { headers: AS_BOT }), 'response')
  const socket = await server.connect()
  socket.ws.send(JSON.stringify({ jsonrpc: '2.0', method: 'feed' }))
  socket.ws.pause()

  await Promise.all([events.ended, items.ended])
  expect(Math.max(events.made, items.made)).toBeLessThan(400)
  expect((await text(response)).endsWith(`id: ${events.made}\ndata: "${'x'.repeat(100_000)}"\n\n`)).toBe(true)
  socket.ws.resume()
  expect(await socket.closed).toBe(4408)
})

it('answers every call of a burst, a few at a time', async () => {
  const server = await startServer()
  let [running, most] = [0, 0]
  async function handle() {
    most = Math.max(most, ++running)
    await new Promise(setImmediate)
    return running--
  }
  server.ctx.rpc.method({ name: 'work', credential: 'token', summary: 'Work', handle })
  const socket = await server.connect()

  await Promise.all(Array.from({ length: 300 }, () => socket.call('work')))
  expect(most).toBeGreaterThan(1)
  expect(most).toBeLessThanOrEqual(32)
})

it('sends heartbeats, limits connections, and ends those whose token is revoked', async () => {
  const server = await startServer({ plugins: { server: { config: { heartbeatSeconds: 0.5, maxConnections: 2 } } } })
  const headers = { authorization: `Bearer ${(await server.ctx.access.tokens.create('bot')).secret}` }
  stream(server, quiet)
  const [response] = await once(get(`${server.url}/api/v1/feed`, { headers }), 'response')
  const socket = await server.connect(headers)
  const heartbeat = once(socket.ws, 'message')

  expect((await server.get('health')).status).toBe(429)
  await expect(server.connect()).rejects.toThrow('429')
  for await (const [chunk] of on(response, 'data')) if (String(chunk).includes(': alive')) break
  expect(String(await heartbeat)).toContain('heartbeat')
  const ended = once(response, 'end')
  await server.ctx.access.tokens.revoke('bot')
  expect(await socket.closed).toBe(4401)
  await ended
})

it('keeps sockets, streams and turns through a reload of the rows under them', async () => {
  const gate = held()
  const server = await startServer({ model: scriptedModel([gate.step]) })
  const socket = await server.connect()
  const { session } = await socket.call('session/create')
  const feed = await socket.subscribe('session/subscribe', { session })
  await socket.call('session/prompt', { session, text: 'Go.' })
  const events = eventsOf(await server.fetch(`sessions/${session}/events`))
  await gate.asked

  const configs = {
    http: { maxBodyBytes: 9999 },
    server: { drainSeconds: 1 },
    access: { commands: ['x'] },
    'rpc-driving': { maxQueued: 5 },
  }
  const plugins = Object.fromEntries(Object.entries(configs).map(([id, config]) => [id, { config }]))
  server.host.site.home.write('config.yml', JSON.stringify({ plugins }))
  const reloading = server.ctx.loader.reload()
  let isReloaded = false
  reloading.then(() => (isReloaded = true))
  while (!isReloaded) expect((await server.get('openapi.json')).status).toBe(200)
  gate.answer()

  expect(server.ctx.http.limits.maxBodyBytes).toBe(9999)
  expect((await feed.until('turn/end')).data.outcome).toBe('done')
  expect((await socket.call('sessions/list')).sessions).toHaveLength(1)
  let last
  for await ({ event: last } of events) if (last === 'turn/end') break
  expect([last, server.host.warnings]).toEqual(['turn/end', []])
})

it('refuses new work while it drains, and lets a running turn finish', async () => {
  const gate = held()
  const server = await startServer({ model: scriptedModel([gate.step]) })
  const socket = await server.connect()
  const { session } = await socket.call('session/create')
  const waiting = server.post('task', { prompt: 'Go.' })
  await gate.asked
  const drained = server.ctx.server.drain()

  expect((await server.post('task', { prompt: 'More.' })).status).toBe(503)
  expect((await server.get('health')).status).toBe(503)
  expect((await server.get('metrics')).status).toBe(200)
  await expect(socket.call('session/prompt', { session, text: 'More.' })).rejects.toMatchObject({ code: 503 })
  gate.answer()
  await drained
  expect(await waiting).toMatchObject({ status: 200, body: { output: 'Finished.' } })
  expect(await socket.closed).toBe(1001)
})

it('tells the truth when the time is up, and finishes at the next start only what was sent to it', async () => {
  const gate = held()
  const server = await startServer({
    model: scriptedModel(gate.step),
    plugins: { server: { config: { drainSeconds: 0 } } },
  })
  const waiting = server.post('task', { prompt: 'Go.' })
  await gate.asked
  const socket = await server.connect()
  const [{ id }] = (await socket.call('sessions/list')).sessions
  await socket.call('session/prompt', { session: id, text: 'Queued.' })
  await server.host.prompt('From a terminal.', 'local')
  await server.ctx.server.drain()
  expect(await waiting).toMatchObject({ status: 202, body: { status: 'running' } })

  const next = await server.restart({ model: scriptedModel() })
  const feed = await (await next.connect()).subscribe('session/subscribe', { session: id })
  for (const _ of ['open', 'queued']) expect((await feed.until('turn/end')).data.outcome).toBe('done')
  expect(await next.host.events('turn/end', 'local')).toEqual([])
})

it('takes a free port in place of the default, but not of one that was asked for', async () => {
  const listen = (config) => {
    const server = createServer()
    onTestFinished(() => void server.close())
    return bind(server, Config.parse(config))
  }
  const [first, second] = [await listen({}), await listen({})]
  expect(second).not.toBe(first)
  await expect(listen({ port: Number(new URL(second).port) })).rejects.toThrow('is taken')
})

it('answers to any address, and still to no strange name, when it listens on all of them', () => {
  const check = (host) => () => checkSource({ headers: { host } }, Config.parse({ host: '0.0.0.0' }))
  expect(check('192.0.2.1:3080')).not.toThrow()
  expect(check('[2001:db8::1]:3080')).not.toThrow()
  expect(check('evil.test:3080')).toThrow('--allow-host')
})

it('takes a Host only if it is loopback, and an Origin only if it is that Host', () => {
  const pieces = ['localhost', '127.0.0.1', '[::1]', 'other.test', '.', ':', ':3080', '@', '/', '\\', '#', ' ', '1']
  const name = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 3 })
  const isTaken = (headers) => {
    try {
      return !checkSource({ method: 'POST', headers }, { host: '127.0.0.1', allowedHosts: [] })
    } catch (error) {
      expect(error.code).toBe('FORBIDDEN')
      return false
    }
  }
  const property = fc.property(name, (host) => {
    if (isTaken({ host })) expect(new URL(`http://${host}`).hostname).toMatch(/^(localhost|127\.[\d.]+|\[::1\])$/)
    expect(isTaken({ host: 'localhost:3080', origin: `http://${host}` })).toBe(host === 'localhost:3080')
  })
  fc.assert(property, { seed: 1, numRuns: 500, examples: [['localhost:3080']] })
})
