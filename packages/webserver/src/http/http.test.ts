import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { CinchError, z } from '@cinch/core'
import { Site, startHost } from '@cinch/core/testing'
import { Validator } from '@seriousme/openapi-schema-validator'
import { expect, it } from 'vitest'
import { AS_BOT, startServer, TOKEN } from '../testing'

const route = (server, more) =>
  server.ctx.http.route({
    method: 'POST',
    path: 'echo',
    credential: 'token',
    summary: 'Echo',
    body: z.unknown(),
    handle: ({ body }) => ({ body }),
    ...more,
  })

/** `fetch` will not send a Host or an Upgrade of our choosing, nor answer before the body has ended. */
function raw(server, headers, { path = '/api/v1/echo', method = 'POST', body = '{}', ends = true } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(
      server.url + path,
      { method, headers: { ...AS_BOT, ...headers }, agent: false },
      async (reply) => {
        resolve({ status: reply.statusCode, body: await text(reply) })
        sent.destroy()
      },
    )
    sent.on('error', reject)[ends ? 'end' : 'write'](method === 'POST' ? body : undefined)
  })
}

it('validates what a route is given, and answers each error with its status', async () => {
  const server = await startServer()
  route(server, {
    path: 'notes/:id',
    body: z.object({ text: z.string() }),
    query: z.object({ n: z.coerce.number().optional() }),
    handle: ({ params, body, query }) => ({ status: 201, body: { ...params, ...body, ...query } }),
  })
  route(server, { path: 'notes/full', handle: () => Promise.reject(new CinchError('QUEUE_FULL', 'Wait.')) })
  route(server, { path: 'broken', handle: () => Promise.reject(new Error('a private detail')) })

  expect(await server.post('notes/%E7%BE%A4%2F1?n=2', { text: '你好' })).toMatchObject({
    status: 201,
    body: { id: '群/1', text: '你好', n: 2 },
  })
  expect(await server.post('notes/1', { text: 1 })).toMatchObject({
    status: 400,
    body: { ok: false, code: 'BAD_INPUT', error: expect.stringContaining('text') },
  })
  const statusOf = async (body) => (await server.fetch('notes/1', { method: 'POST', body })).status
  expect(await statusOf('\ufeff{"text":"a"}')).toBe(201)
  expect(await statusOf('{"text":')).toBe(400)
  expect(await statusOf(Buffer.from('{"text":"\xc4\xe3"}', 'latin1'))).toBe(400)
  const full = await server.post('notes/full')
  expect([full.status, full.headers.get('retry-after')]).toEqual([429, '1'])
  expect((await server.get('notes/1')).headers.get('allow')).toBe('POST')
  expect(await server.get('nothing')).toMatchObject({ status: 404, body: { ok: false } })
  expect(await server.post('broken')).toMatchObject({
    status: 500,
    body: { error: expect.not.stringContaining('private') },
  })
  expect(server.host.site.home.read('logs/server.log')).toContain('a private detail')
  expect(() => route(server, { credential: undefined })).toThrow('must name its credential')
})

it("refuses other hosts' names and other sites' pages", async () => {
  const server = await startServer()
  route(server)
  const statusOf = async (headers, options) => (await raw(server, headers, options)).status
  const { port } = new URL(server.url)

  expect(await statusOf({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200)
  for (const host of ['evil.test', 'localhost.evil.test', '127.0.0.1.evil.test', '192.0.2.1'])
    expect(await statusOf({ host }), host).toBe(403)
  for (const origin of ['http://evil.test', 'null', 'http://127.0.0.1:1'])
    expect(await statusOf({ origin }), origin).toBe(403)
  const page = { path: '/api/v1/health', method: 'GET' }
  expect(await statusOf({ 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' }, page)).toBe(403)
  expect(await statusOf({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, page)).toBe(200)
  await expect(server.connect({ ...AS_BOT, origin: 'http://evil.test' })).rejects.toThrow('403')
  await expect(server.connect({ ...AS_BOT, host: 'evil.test' })).rejects.toThrow('403')
  expect((await server.get('nothing')).headers.get('x-content-type-options')).toBe('nosniff')
  expect((await server.get('health')).headers.get('content-security-policy')).toMatch(/^default-src 'none'; /)
  // As Java's client sends every request.
  expect(await raw(server, { connection: 'Upgrade', upgrade: 'h2c' }, { body: '[1]' })).toEqual({
    status: 200,
    body: '[1]',
  })
})

it('believes a reverse proxy once it has a public URL', async () => {
  const server = await startServer({
    plugins: { server: { config: { publicUrl: 'https://cinch.test', allowedHosts: ['Agent'] } } },
  })
  route(server, { handle: ({ address }) => ({ body: address }) })
  const proxied = { host: 'cinch.test', origin: 'https://cinch.test', 'x-forwarded-for': '192.0.2.1, 192.0.2.2' }

  expect(await raw(server, proxied)).toEqual({ status: 200, body: '"192.0.2.2"' })
  expect((await raw(server, { ...proxied, origin: 'http://cinch.test' })).status).toBe(403)
  expect((await raw(server, { host: 'agent:3080' })).status).toBe(200)
})

it('refuses a large or deep body without waiting for its end', async () => {
  const server = await startServer({ plugins: { http: { config: { maxBodyBytes: 1000 } } } })
  route(server)

  expect((await raw(server, { 'content-length': 1001 }, { ends: false })).status).toBe(413)
  expect((await raw(server, {}, { body: ' '.repeat(1001), ends: false })).status).toBe(413)
  expect((await raw(server, {}, { body: '['.repeat(65) + ']'.repeat(65) })).status).toBe(413)
  expect((await server.post('echo', `"${'['.repeat(100)}`)).status).toBe(200)
  const socket = await server.connect()
  socket.ws.send(' '.repeat(1001))
  expect(await socket.closed).toBe(1009)
})

it('limits each caller, and guesses from an address without locking out its known callers', async () => {
  const server = await startServer({ plugins: { http: { config: { requestsPerMinute: 4, failuresPerMinute: 2 } } } })
  const bearer = async (name) => ({ authorization: `Bearer ${(await server.ctx.access.tokens.create(name)).secret}` })
  const [known, unseen, wrong] = [await bearer('known'), await bearer('unseen'), { authorization: 'Bearer wrong' }]
  const statuses = async (...callers) => {
    const seen = []
    for (const headers of callers) seen.push((await server.get('metrics', headers)).status)
    return seen
  }

  expect(await statuses(AS_BOT, AS_BOT, AS_BOT, AS_BOT, AS_BOT, known)).toEqual([200, 200, 200, 200, 429, 200])
  expect(Number((await server.get('metrics')).headers.get('retry-after'))).toBeGreaterThan(1)
  expect(await statuses(wrong, wrong, wrong, unseen, known)).toEqual([401, 401, 429, 429, 200])
})

it('describes every route in valid OpenAPI 3.1', async () => {
  const server = await startServer()
  const Tree = z.object({
    name: z.string(),
    get children() {
      return z.array(Tree)
    },
  })
  route(server, { path: 'trees/:id', body: Tree, headers: z.object({ 'x-kind': z.string() }) })
  const { body } = await server.get('openapi.json')

  const validator = new Validator()
  expect(await validator.validate(structuredClone(body))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
  const { parameters, requestBody } = validator.resolveRefs().paths['/api/v1/trees/{id}'].post
  expect(parameters).toMatchObject([
    { name: 'id', in: 'path' },
    { name: 'x-kind', in: 'header', required: true },
  ])
  expect(requestBody.content['application/json'].schema.properties.children.items.required).toContain('name')
  const ids = Object.values(body.paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId))
  expect(new Set(ids.filter(Boolean)).size).toBe(server.ctx.http.routes().length)
  expect(body.paths['/api/dsh/v1/health'].get.security).toEqual([])
})

it('counts requests, and keeps a rotating log without secrets', async () => {
  const server = await startServer({ plugins: { http: { config: { maxLogBytes: 500 } } } })
  const { home } = server.host.site
  await server.get(`nothing/${TOKEN}?said=private`)
  expect((await server.get('/metrics')).body).toContain(
    'cinch_http_requests_total{method="GET",route="none",status="404"} 1',
  )
  server.ctx.http.log('warn', `Saw ${TOKEN}`)

  const lines = home.read('logs/server.log').trim().split('\n')
  expect(lines.map((line) => JSON.parse(line).message)).toEqual([
    'Listening',
    'Request',
    'Saw [secret hidden by Cinch]',
  ])
  expect(lines.join()).not.toMatch(/private|test-token/)
  for (let n = 0; n < 10; n++) server.ctx.http.log('info', String(n).repeat(500))
  expect(home.read('logs/server.log.4')).toContain('5555')
  expect(home.has('logs/server.log.5')).toBe(false)
})

it("serves and reloads a user's route, whose plugin also starts where nothing listens", async () => {
  const site = new Site()
  const plugin = (word) =>
    site.home.write(
      'plugins/hello.ts',
      `export const inject = ['http', 'rpc', 'access']
      export function apply(ctx) {
        ctx.http.route({ method: 'GET', path: 'hello', credential: 'token', summary: 'Hi', handle: () => ({ body: '${word}' }) })
      }`,
    )
  plugin('one')
  const plain = await startHost({ site })
  expect(plain.warnings).toEqual([])
  expect(plain.ctx.loader.rows()).toContainEqual(expect.objectContaining({ id: 'hello', state: 'active' }))

  const server = await startServer({ site })
  expect((await server.get('hello')).body).toBe('one')
  plugin('two')
  await server.ctx.loader.reload()
  expect((await server.get('hello')).body).toBe('two')
})
