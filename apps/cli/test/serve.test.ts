import { chmodSync } from 'node:fs'
import { calls, says } from '@cinch/core/testing'
import { APPROVAL_KEY, AS_BOT, AS_PERSON, Client, TOKEN } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { User } from './cinch'

const PUBLIC = [
  'GET /',
  'GET /api/dsh/v1/health',
  'GET /api/v1/health',
  'GET /app/:file',
  'GET /assets/:file',
  'GET /icon.svg',
  // The key in its path is its credential.
  'GET /preview/:key/*',
  'POST /api/v1/sign-in',
]

const LISTER = `export const inject = ['http', 'rpc']
export function apply({ http, rpc }) {
  const named = (entries) => entries.map(({ method, path, aliases, name, credential }) => ({ method, path, aliases, name, credential }))
  const handle = () => ({ body: { routes: named(http.routes()), methods: named(rpc.methods()) } })
  http.route({ method: 'GET', path: 'registered', credential: 'token', summary: 'List', handle })
}`

function operator(script) {
  const user = new User(script)
  Object.assign(user.env, { CINCH_TOKEN: TOKEN, CINCH_APPROVAL_KEY: APPROVAL_KEY })
  user.env.BROWSER = user.root.write('browser', '#!/bin/sh\necho "$1" >> "$0.opened"\n')
  chmodSync(user.env.BROWSER, 0o755)
  return user
}

async function serve(user, ...flags) {
  const running = user.start(['serve', '--port', '0', ...flags])
  let output = ''
  running.child.stdout.on('data', (text) => (output += text))
  await running.printed('#link=')
  const link = new URL(/http\S+/.exec(output)[0])
  return Object.assign(new Client(link.origin), running, Object.fromEntries(new URLSearchParams(link.hash.slice(1))))
}

it('leaves no route or method open without its credential', async () => {
  const user = operator()
  user.home.write('plugins/lister.ts', LISTER)
  user.home.write('plugins/broken.ts', 'export const apply = () => { throw new Error("Out of order") }')
  const server = await serve(user)
  const { routes, methods } = (await server.get('registered')).body
  const refusals = (credential) => ({ token: [], person: [AS_BOT], admin: [AS_BOT, AS_PERSON] })[credential]

  const open = []
  for (const { method, path, aliases = [], credential } of routes) {
    for (const whole of [path.startsWith('/') ? path : `/api/v1/${path}`, ...aliases]) {
      const statusAs = async (headers) =>
        (await server.send(method, whole.replace(/:\w+/g, 'x'), undefined, headers)).status
      if ((await statusAs({})) !== 401) open.push(`${method} ${whole}`)
      if (credential === 'none') continue
      expect(await statusAs({ authorization: 'Bearer wrong' }), whole).toBe(401)
      for (const headers of refusals(credential)) expect(await statusAs(headers), whole).toBe(403)
    }
  }
  expect(open.sort()).toEqual(PUBLIC)

  for (const headers of [{}, { authorization: 'Bearer wrong' }, { 'x-approval-key': APPROVAL_KEY }])
    await expect(server.connect(headers)).rejects.toThrow('401')
  expect(methods).toContainEqual({ name: 'session/decide', credential: 'person' })
  for (const { name, credential } of methods) {
    for (const headers of refusals(credential))
      await expect((await server.connect(headers)).call(name), name).rejects.toMatchObject({ code: 403 })
  }

  const signIn = () => server.post('sign-in', { link: server.link }, {})
  expect([(await signIn()).status, (await signIn()).status]).toEqual([200, 401])
  await expect.poll(() => user.root.read('browser.opened'), { timeout: 30_000 }).toContain(`${server.url}/#link=`)
  server.child.kill('SIGTERM')
  expect((await server.done).code).toBe(0)
  expect(user.home.read('logs/server.log')).toContain('Out of order')
})

it('serves a data directory once, and after kill -9 carries on by itself', async () => {
  const user = operator([calls('write', { file_path: 'a', content: 'x' }), says('Written.'), says('Queued too.')])
  const both = await Promise.all([serve(user, '--no-open', '--mode', 'ask'), serve(user, '--no-open', '--mode', 'ask')])
  expect(both[0].url).toBe(both[1].url)
  const second = await Promise.race(both.map((one) => one.done.then(() => one)))
  const first = both.find((one) => one !== second)
  expect(await second.done).toMatchObject({ code: 0, stderr: expect.stringContaining('already serves') })
  expect((await first.post('sign-in', { link: second.link }, {})).status).toBe(200)

  const socket = await first.connect()
  const { session } = await socket.call('session/create')
  for (const text of ['A private wish.', 'Then this.']) await socket.call('session/prompt', { session, text })
  const { call, digest } = (await (await socket.subscribe('session/subscribe', { session })).until('approval/asked'))
    .data
  first.child.kill('SIGKILL')

  const again = await (await serve(user, '--no-open', '--mode', 'ask')).connect()
  const feed = await again.subscribe('session/subscribe', { session })
  await again.call('session/decide', { session, call, digest, decision: 'allow' })
  await feed.until(({ data }) => data?.parts?.[0].text === 'Queued too.')
  expect(user.workspace.read('a')).toBe('x')
  expect(user.home.read('logs/server.log')).toContain('Resuming')
  expect(user.home.read('logs/server.log')).not.toMatch(/private|test-token|test-approval/)
})

it('links to the chosen session, and off a terminal says how to get a token', async () => {
  const user = new User()
  const server = await serve(user, '--no-open', '--session', '计划 a&b')
  expect([server.session, (await serve(user, '--no-open', '--continue')).session]).toEqual(['计划 a&b', '计划 a&b'])

  await server.printed('cinch token rotate --service')
  const { stdout } = await user.cinch('token', 'rotate', '--service')
  expect((await server.get('me', { authorization: `Bearer ${stdout.trim()}` })).status).toBe(200)
})

it('waits for a running turn at the first signal, and not at the second', async () => {
  const user = operator([calls('bash', { command: 'echo started; sleep 600' })])
  const server = await serve(user, '--no-open', '--sandbox', 'danger-full-access')
  const waiting = server.post('task', { prompt: 'Wait.' })
  const list = await (await server.connect()).subscribe('sessions/watch')
  await list.until(({ changed }) => changed[0]?.state === 'working')

  server.child.kill('SIGTERM')
  await server.printed('Stopping')
  expect((await server.post('task', { prompt: 'More.' })).status).toBe(503)
  server.child.kill('SIGTERM')
  expect(await waiting).toMatchObject({ status: 202, body: { status: 'running' } })
  expect((await server.done).code).toBe(0)
  expect(user.root.has('browser.opened')).toBe(false)
})
