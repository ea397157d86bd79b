import { readdirSync, statSync } from 'node:fs'
import { Site } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { APIS, KEY, startModels } from './rig'
import { startServer } from './server'

async function loggedIn(provider = 'work', api?: string) {
  const [site, server] = [new Site(), await startServer()]
  const rig = await startModels({ site })
  await rig.models.login({ provider, key: KEY, baseUrl: server.url, api, model: 'maker/small' })
  return { ...rig, site, server }
}

it.each(APIS)('tests a key over the %s API, stores it privately, and needs no other setting', async (api) => {
  const { site, server } = await loggedIn('work', api)
  const later = await startModels({ site })
  await later.send()

  expect(server.requests).toMatchObject(Array(2).fill({ api, body: { model: 'maker/small' } }))
  for (const { headers } of server.requests) expect(JSON.stringify(headers)).toContain(KEY)
  expect(statSync(site.home.join('credentials.json')).mode & 0o777).toBe(0o600)
  expect(readdirSync(site.home.path).filter((name) => name.startsWith('credentials'))).toHaveLength(1)
  expect(later.host.ctx.host.secrets.foundIn(KEY)).toBe(true)
})

it('keeps the old key when a new one fails its test', async () => {
  const { models, server, site } = await loggedIn()
  const before = site.home.read('credentials.json')
  server.steps.push({ status: 401, body: { error: 'Bad key' } })

  await expect(models.login({ provider: 'work', key: 'wrong' })).rejects.toThrow('Bad key')
  expect(site.home.read('credentials.json')).toBe(before)
})

it.each([
  ['CINCH_BASE_URL', (url: string) => ({ env: { CINCH_BASE_URL: url } })],
  [
    'a base URL that a setting has changed',
    (url: string) => ({ config: { providers: { deepseek: { baseUrl: url } } } }),
  ],
])('does not send a stored key to %s', async (_, options) => {
  const { site, server } = await loggedIn('deepseek')
  const other = await startServer()
  for (const url of [other.url, `${server.url}/another-tenant`]) {
    await (await startModels({ site, model: 'deepseek/small', ...options(url) })).send()
  }

  const sent = [...other.requests, ...server.requests.slice(1)].map(({ headers }) => headers)
  expect(sent).toHaveLength(2)
  expect(JSON.stringify([sent, other.listings])).not.toContain(KEY)
})

it('does not send the stored key in the test of a new endpoint', async () => {
  const { models } = await loggedIn()
  const other = await startServer()
  await models.login({ provider: 'work', key: '', baseUrl: other.url, model: 'small' })

  expect(JSON.stringify([other.requests[0]?.headers, other.listings])).not.toContain(KEY)
})

it('lets a running host see a login and a logout from another', async () => {
  const { site, models, server } = await loggedIn('first')
  const running = await startModels({ site })
  expect((await running.models.resolve()).provider).toBe('first')

  await models.login({ provider: 'second', key: KEY, baseUrl: server.url, model: 'small' })
  expect((await running.models.resolve()).provider).toBe('second')

  expect([await models.logout('second'), await models.logout('second')]).toEqual([true, false])
  expect((await running.models.resolve()).provider).toBe('first')
})

it('warns of a damaged file without quoting it, and works from the environment', async () => {
  const site = new Site()
  site.home.write('credentials.json', `{"logins":[{"key":${KEY}`)
  const { host, models } = await startModels({ site, env: { DEEPSEEK_API_KEY: 'other' } })

  expect((await models.resolve()).provider).toBe('deepseek')
  expect(host.warnings).toEqual([expect.stringContaining('cinch login')])
  expect(host.warnings.join()).not.toContain('sk-')
})

it.each([
  [{ provider: 'deepseek', key: ' ' }, /needs a key/],
  [{ provider: 'unheard-of', key: KEY }, /--base-url/],
  [{ provider: 'a/b', key: KEY }, /letters, digits/],
  [{ provider: 'work', key: KEY, baseUrl: 'localhost:8000' }, /http or https URL/],
  [{ provider: 'work', key: KEY, api: 'grpc' }, /chat, responses, anthropic/],
])('refuses the login %j', async (request, message) => {
  await expect((await startModels()).models.login(request)).rejects.toThrow(message)
})
