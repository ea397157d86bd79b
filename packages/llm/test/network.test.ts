import { once } from 'node:events'
import { describe, expect, it } from 'vitest'
import { networkError } from '../src/http/network-error'
import { APIS, startAdapter, startModels } from './rig'
import { closedPort, type Seen, startProxy, startServer } from './server'
import { eventsOf } from './streams'

const at = (baseUrl: string, env = {}) => ({ env, config: { baseUrl, model: 'small', contextWindow: 9000 } })

function* forever(chunk: string) {
  const bytes = Buffer.from(chunk)
  while (true) yield bytes
}

describe('a connection', () => {
  it.each(APIS)('serves one %s request after another', async (api) => {
    const { sent, server } = await startAdapter(api)
    for (let step = 0; step < 8; step++) await (await sent()).closed

    // A request may start before the last body has ended, and then opens a second connection.
    expect(new Set(server.requests.map(({ socket }) => socket)).size).toBeLessThanOrEqual(2)
  })

  it('that stays open after the last event neither delays the reply nor lingers', async () => {
    const { sent } = await startAdapter('chat', [{ text: 'whole', after: 'stall' }], {
      config: { idleTimeoutSeconds: 0 },
    })
    const { socket, closed } = await sent()

    expect(socket.destroyed).toBe(false)
    await closed
  })

  it('is closed with the host', async () => {
    const { sent, host } = await startAdapter('chat')
    const { socket } = await sent()
    const closed = once(socket, 'close')
    await host.host.close()

    expect(await closed).toEqual([false])
  })

  it('times out when the server goes silent, before or after its headers', async () => {
    const steps = [[], eventsOf('chat', { text: 'half' }).slice(0, 2)].map((chunks) => ({
      chunks,
      after: 'stall' as const,
    }))
    const { failure } = await startAdapter('chat', steps, { config: { idleTimeoutSeconds: 0.05 } })

    const timedOut = {
      code: 'TIMEOUT',
      message: expect.stringContaining('idleTimeoutSeconds'),
      details: { retryable: true },
    }
    expect(await Promise.all([failure(), failure()])).toMatchObject([timedOut, timedOut])
  })

  it.each([
    ['an event', ['data: {"text":"', ...Array(17).fill('x'.repeat(2 ** 20))], /event of over 16 MiB/],
    ['nesting', [`data: ${'{"a":'.repeat(5000)}\n\n`], /nested over 64 deep/],
    ['a reply', forever(`data: ${'x'.repeat(2 ** 20)}\n\n`), /passed 256 MiB/],
  ])('is dropped when %s has no end', async (_, chunks, message) => {
    const { failure, server } = await startAdapter('chat', [{ chunks, after: 'stall' }])

    expect((await failure()).message).toMatch(message)
    await (server.requests[0] as Seen).closed
  })
})

describe('a server that cannot be reached', () => {
  it('is tried again when it is not running', async () => {
    const { failure } = await startModels(at(`http://127.0.0.1:${await closedPort()}/v1`))

    expect(await failure()).toMatchObject({
      message: expect.stringContaining('Start the server'),
      details: { retryable: true },
    })
  })

  it('is not tried again when it has no TLS', async () => {
    const { failure } = await startModels(at((await startServer()).url.replace('http', 'https')))

    expect(await failure()).toMatchObject({
      message: expect.stringContaining('Try http://'),
      details: { retryable: false },
    })
  })

  it('is not blamed for a key with stray characters', async () => {
    const error = await (await startAdapter('chat', [], { provider: { apiKey: 'sk-密钥' } })).failure()

    expect(error).toMatchObject({ message: expect.stringContaining('stray characters'), details: { retryable: false } })
  })

  it.each([
    ['ENOTFOUND', /Check its spelling/, true],
    ['SELF_SIGNED_CERT_IN_CHAIN', /NODE_EXTRA_CA_CERTS/, false],
    ['UND_ERR_CONNECT_TIMEOUT', /HTTPS_PROXY/, true],
  ])('gets a next step for %s', (code, step, retryable) => {
    const route = { url: new URL('https://model.test'), idleMs: 0 }
    const error = networkError(Object.assign(new Error('failed'), { code }), route)

    expect(error).toMatchObject({ message: expect.stringMatching(step), details: { retryable } })
  })
})

describe('a proxy', () => {
  it.each(['http_proxy', 'HTTP_PROXY', 'ALL_PROXY'])(
    'in %s carries the request, with its password',
    async (variable) => {
      const server = await startServer()
      const proxy = await startProxy(server.port)
      const { send, models } = await startModels(
        at('http://model.test/v1', { [variable]: `me:hunter2@${proxy.address}` }),
      )

      expect((await send()).parts).toMatchObject([{ text: 'done' }])
      expect(proxy.tunnels).toEqual([{ host: 'model.test:80', authorization: `Basic ${btoa('me:hunter2')}` }])
      expect(server.requests[0]?.headers).not.toHaveProperty('proxy-authorization')
      expect((await models.describe()).proxy).toBe(`http://${proxy.address}`)
    },
  )

  it('that wants a password is named', async () => {
    const proxy = await startProxy(0, '407 Proxy Authentication Required')
    const { failure } = await startModels(at('https://model.test/v1', { HTTPS_PROXY: `http://${proxy.address}` }))

    expect(await failure()).toMatchObject({
      message: expect.stringContaining(proxy.address),
      details: { retryable: false },
    })
    expect(proxy.tunnels).toMatchObject([{ host: 'model.test:443' }])
  })

  it('is not used for this machine', async () => {
    const proxy = await startProxy(0, '502 Bad Gateway')
    const { send } = await startAdapter('chat', [], { env: { http_proxy: proxy.address } })

    expect((await send()).parts).toMatchObject([{ text: 'done' }])
    expect(proxy.tunnels).toEqual([])
  })
})
