import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { expect, it, onTestFinished, vi } from 'vitest'
import { APPROVAL_KEY, AS_BOT, AS_PERSON, startServer, TOKEN } from '../testing'

const bearer = (secret) => ({ authorization: `Bearer ${secret}` })
const cookieOf = ({ headers }) => ({ cookie: headers.get('set-cookie').split(';')[0] })
const linkOf = async (server) => ({ link: (await server.ctx.access.signInLink()).replace('/#link=', '') })
const signIn = (server, body, headers = {}) => server.post('sign-in', body, headers)
const statusOf = async (server, headers) => (await server.get('me', headers)).status

function skip(ms) {
  vi.setSystemTime(Date.now() + ms)
  // A whole number, so that a bucket's sums are exact while the clock stands still.
  const later = Math.ceil(performance.now()) + ms
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later)
  onTestFinished(() => void [vi.useRealTimers(), clock.mockRestore()])
}

it('makes a person of a token only with the approval key, and an admin only of an admin token', async () => {
  const server = await startServer({ sandbox: 'read-only' })
  const ops = bearer((await server.ctx.access.tokens.create('ops', { role: 'admin' })).secret)
  const me = async (headers) => (await server.get('me', headers)).body

  expect(await me({ 'x-gateway-token': TOKEN })).toMatchObject({ name: 'service', ceiling: 'read-only' })
  expect(await me({ ...AS_BOT, 'x-approval-key': TOKEN })).toMatchObject({ isPerson: false })
  expect(await me(AS_PERSON)).toMatchObject({ isPerson: true, isAdmin: false })
  expect(await me(ops)).toMatchObject({ isPerson: false, isAdmin: false })
  expect(await me({ ...ops, 'x-approval-key': APPROVAL_KEY })).toMatchObject({ id: 'token:ops', isAdmin: true })
  for (const headers of [{}, bearer(APPROVAL_KEY), { 'x-approval-key': APPROVAL_KEY }]) {
    expect(await statusOf(server, headers)).toBe(401)
  }
  expect((await server.get('tokens', AS_PERSON)).status).toBe(403)
})

it.each([{ CINCH_TOKEN: 'short' }, { CINCH_APPROVAL_KEY: 'a'.repeat(40) }, { CINCH_APPROVAL_KEY: TOKEN }])(
  'does not start with %j',
  (env) => expect(startServer({ env })).rejects.toThrow(Object.keys(env)[0]),
)

it('makes the missing keys once, and stores no secret', async () => {
  const server = await startServer({ env: { CINCH_TOKEN: '', CINCH_APPROVAL_KEY: undefined } })
  const { keys, tokens, accounts } = server.ctx.access
  const [token, key] = (await keys.makeMissing()).map(({ secret }) => secret)
  expect(await keys.makeMissing()).toEqual([])
  expect((await server.get('me', { ...bearer(token), 'x-approval-key': key })).body.isPerson).toBe(true)
  const next = await keys.rotate('CINCH_TOKEN')
  expect([await statusOf(server, bearer(token)), await statusOf(server, bearer(next))]).toEqual([401, 200])

  await accounts.add('member', 'canary password')
  const link = await linkOf(server)
  const [, cookie] = cookieOf(await signIn(server, link)).cookie.split('=')
  const secrets = [token, key, next, (await tokens.create('bot')).secret, 'canary password', link.link, cookie]
  const stored = readdirSync(server.ctx.host.home, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? readFileSync(`${entry.parentPath}/${entry.name}`, 'latin1') : []))
    .join('')
  expect(stored).toContain('token:bot')
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([])
})

it('takes a link once and only while it is fresh, for a cookie that outlives a restart', async () => {
  const server = await startServer()
  const [link, stale] = [await linkOf(server), await linkOf(server)]
  const tries = await Promise.all(Array.from({ length: 8 }, () => signIn(server, link)))
  const [first, ...others] = tries.filter(({ status }) => status === 200)
  expect(others).toEqual([])
  expect(first.headers.get('set-cookie')).toMatch(/; Path=\/api\/v1; HttpOnly; SameSite=Strict$/)
  const proxied = await signIn(server, await linkOf(server), { 'x-forwarded-proto': 'https' })
  expect(proxied.headers.get('set-cookie')).toContain('; Secure')

  const other = await startServer()
  const both = { cookie: `${cookieOf(await signIn(other, await linkOf(other))).cookie}; ${cookieOf(first).cookie}` }
  const again = await server.restart()
  expect((await again.get('me', both)).body).toMatchObject({ id: 'local', isAdmin: true })
  expect([await statusOf(other, both), await statusOf(other, cookieOf(first))]).toEqual([200, 401])
  await again.post('sign-out', {}, both)
  expect([await statusOf(again, both), await statusOf(other, both)]).toEqual([401, 200])

  skip(16 * 60_000)
  expect([(await signIn(again, stale)).status, await statusOf(again, cookieOf(proxied))]).toEqual([401, 200])
  skip(30 * 24 * 3600_000)
  expect(await statusOf(again, cookieOf(proxied))).toBe(401)
})

it('signs an account in however its words are encoded, until its password changes or it goes', async () => {
  const server = await startServer()
  const admin = cookieOf(await signIn(server, await linkOf(server)))
  const added = await server.post('users', { name: '测试A', password: 'caf\u00e9 密码 123' }, admin)
  expect(JSON.stringify(added.body)).not.toMatch(/hash|salt/)
  const first = cookieOf(await signIn(server, { name: '测试ａ', password: 'cafe\u0301 密码 １２３' }))
  expect((await server.get('me', first)).body).toMatchObject({ id: 'user:测试A', ceiling: 'workspace-write' })
  expect((await server.send('PUT', 'users/测试a', { role: 'admin' }, first)).status).toBe(403)
  await server.send('PUT', 'users/测试a', { role: 'admin' }, admin)
  expect((await server.get('users', first)).body.users).toMatchObject([{ name: '测试A', role: 'admin' }])

  const second = cookieOf(await server.post('me/password', { current: 'café 密码 123', password: 'second one' }, first))
  expect([await statusOf(server, first), await statusOf(server, second)]).toEqual([401, 200])
  await server.send('PUT', 'users/测试A', { password: 'third one' }, admin)
  expect(await statusOf(server, second)).toBe(401)
  const third = cookieOf(await signIn(server, { name: '测试A', password: 'third one' }))
  await server.send('DELETE', 'users/测试A', undefined, admin)
  expect(await statusOf(server, third)).toBe(401)
})

it('throttles guesses by name and by address, alike for a name that does not exist, and spares a known browser', async () => {
  const server = await startServer()
  await server.ctx.access.accounts.add('member', 'the right one')
  const right = { name: 'member', password: 'the right one' }
  const browser = { cookie: (await signIn(server, right)).headers.getSetCookie()[1].split(';')[0] }
  skip(60_000)
  const guess = async (name, times) => {
    const answers = await Promise.all(Array.from({ length: times }, () => signIn(server, { name, password: 'wrong' })))
    return answers.map(({ status, body }) => `${status} ${body.error}`).sort()
  }
  const known = await guess('member', 15)
  expect(known.map((answer) => answer.slice(0, 3))).toEqual([...Array(5).fill('401'), ...Array(10).fill('429')])
  expect(await guess('nobody', 15)).toEqual(known)
  expect(await guess('another', 1)).toEqual([expect.stringMatching(/^429 .* one address/)])
  expect([await statusOf(server, browser), (await signIn(server, right, browser)).status]).toEqual([401, 200])
  skip(60_000)
  expect((await signIn(server, right)).status).toBe(200)
})

it('keeps a cwd within the workspaces, with links followed', async () => {
  const server = await startServer({ files: { 'sub/file': '' } })
  const { access } = server.ctx
  const { root, workspace } = server.host.site
  root.write('other/file', '')
  symlinkSync(root.join('other'), workspace.join('link'))
  const admin = cookieOf(await signIn(server, await linkOf(server)))
  const made = await server.post('tokens', { name: 'bot', workspaces: ['sub'] }, admin)
  const [bot, service] = [await access.principal(made.body.token.id), await access.principal('token:service')]

  expect([await access.workspace(bot), await access.workspace(service, 'sub')]).toEqual(
    Array(2).fill(workspace.join('sub')),
  )
  await expect(access.workspace(bot, '..')).rejects.toMatchObject({ code: 'FORBIDDEN' })
  await expect(access.workspace(service, 'link')).rejects.toMatchObject({ code: 'FORBIDDEN' })
  expect((await server.post('workspaces', { path: 'link' }, admin)).body.workspaces).toEqual([
    { path: workspace.path, source: 'start' },
    { path: root.join('other'), source: 'added' },
  ])
  const { id } = await access.create(service, { cwd: 'link' })
  await server.send('DELETE', `workspaces?path=${root.join('other')}`, undefined, admin)
  await expect(access.session(service, id)).rejects.toMatchObject({ code: 'NO_SESSION' })

  const again = await server.restart({ plugins: { access: { config: { workspaces: [root.join('other')] } } } })
  expect(await again.ctx.access.sessions(service, { limit: 9 })).toMatchObject([{ id }])
})
