import { AS_PERSON } from '@cinch/webserver/testing'
import { Webhook } from 'standardwebhooks'
import { expect, it } from 'vitest'
import { startGateway, startReceiver, tokenFor, WRITE } from '../testing'
import { allowedUrl } from './hosts'

it('signs each message, follows no redirect, and retries across a restart', async () => {
  const receiver = await startReceiver()
  const plugins = { callbacks: { config: { allowHosts: [receiver.host], retryDelayMs: 0 } } }
  const { server } = await startGateway({ mode: 'ask', plugins })
  const webhook = new Webhook((await server.get('callbacks/secret')).body.secret)
  await server.post('task', { prompt: WRITE, wait: false, callbackUrl: receiver.url })

  const asked = await receiver.next()
  expect(webhook.verify(asked.body, asked.headers)).toMatchObject({ status: 'waiting_approval' })
  await server.post(`approvals/${asked.reply.approvals[0].id}`, { decision: 'deny', note: '不行' }, AS_PERSON)

  const tries = [await receiver.next(307, { location: '/elsewhere' }), await receiver.next(500)]
  const restarted = await server.restart()
  tries.push(await receiver.next())
  for (const { url, body, headers } of tries) {
    expect(url).toBe('/hook?chat=1')
    expect(webhook.verify(body, headers)).toMatchObject({
      status: 'completed',
      output: expect.stringContaining('不行'),
    })
  }
  expect(new Set([asked, ...tries].map(({ headers }) => headers['webhook-id'])).size).toBe(2)

  const other = new Webhook((await restarted.get('callbacks/secret', await tokenFor(restarted, 'other'))).body.secret)
  expect(() => other.verify(asked.body, asked.headers)).toThrow()
  const replaced = new Webhook((await restarted.post('callbacks/secret')).body.secret)
  expect(() => replaced.verify(asked.body, asked.headers)).toThrow()
})

it('reports a failure too, and gives up after its tries', async () => {
  const receiver = await startReceiver()
  const config = { allowHosts: [receiver.host], retryDelayMs: 0, tries: 2 }
  const { server } = await startGateway({ plugins: { callbacks: { config } } })
  await server.post('task', { prompt: 'fail', callbackUrl: receiver.url })
  await receiver.next(500)
  expect((await receiver.next(500)).reply).toMatchObject({ ok: false, status: 'failed' })
  await expect.poll(() => server.ctx.store.records('callback').list()).toEqual([])
})

it('allows a host only as it is listed', () => {
  const listed = ['Bot.Example.com', '*.example.org', '127.0.0.1:8080', 'example.net:443']
  for (const url of [
    'https://bot.example.com/a',
    'http://a.b.example.org',
    'http://127.0.0.1:8080',
    'https://example.net',
  ]) {
    expect(allowedUrl(url, listed).href).toBe(new URL(url).href)
  }
  for (const url of [
    'https://bot.example.com.example.net',
    'https://bot.example.com:8443',
    'https://bot.example.com@example.net',
    'https://notexample.org',
    'http://127.0.0.1:8081',
    'http://example.net',
  ]) {
    expect(() => allowedUrl(url, listed)).toThrow()
  }
})
