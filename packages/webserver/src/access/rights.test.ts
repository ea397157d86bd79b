import { messageTo, startChild } from '@cinch/core'
import { calls, says, scriptedModel } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { AS_BOT, AS_PERSON, startServer } from '../testing'

const FORBIDDEN = { code: 'FORBIDDEN' }
const bearer = ({ secret }) => ({ authorization: `Bearer ${secret}` })

async function start(script = [], options = {}) {
  const server = await startServer({ model: scriptedModel(script), ...options })
  const { access } = server.ctx
  return {
    server,
    access,
    admin: await access.principal('local'),
    member: async (rights?) => access.principal((await access.accounts.add('member', 'a password', rights)).id),
    prompt: (principal, session, options = {}) => session.prompt('Go.', { ...access.terms(principal), ...options }),
  }
}

async function nextApproval(session) {
  for await (const _ of session.events()) if (session.approvals().length > 0) return session.approvals()[0]
}

it("keeps a token's sessions through a new secret, and from the next token of its name", async () => {
  const { server, access } = await start()
  const first = await access.tokens.create('bot')
  const { id } = await access.create(await access.principal(first.id), {})
  const reach = async (token) => (await server.get(`sessions/${id}/shares`, bearer(token))).status

  const rotated = await access.tokens.rotate('BOT')
  expect([await reach(first), await reach(rotated)]).toEqual([401, 200])
  await expect(access.tokens.create('Bot')).rejects.toMatchObject({ code: 'DUPLICATE' })
  await access.tokens.revoke('bot')
  const namesake = await access.tokens.create('bot')
  expect([await reach(rotated), await reach(namesake)]).toEqual([401, 404])
  expect(await access.principal(first.id)).toBeUndefined()
})

it('shares a session to watch, and only within the workspaces of whoever gets it', async () => {
  const { server, access, admin } = await start([], { files: { 'sub/file': '' } })
  const [owner, guest] = [await access.tokens.create('owner'), await access.tokens.create('访客')]
  await access.tokens.create('far', { workspaces: ['sub'] })
  const watcher = await access.principal(guest.id)
  await access.create(await access.principal(owner.id), { id: 'a' })
  await access.create(watcher, { id: 'b' })
  const listed = async (principal, filter = {}) =>
    (await access.sessions(principal, { limit: 9, ...filter })).map(({ id }) => id)
  const share = (name, by = owner) => server.post('sessions/a/shares', { with: name }, bearer(by))
  expect([await listed(watcher), await listed(admin)]).toEqual([['b'], ['b', 'a']])

  expect([(await share('token:far')).status, (await share('token:访客', guest)).status]).toEqual([404, 404])
  expect((await share('token:访客')).body.shares).toEqual(['token:访客'])
  const [after] = await access.sessions(watcher, { limit: 1 })
  expect([after.id, await listed(watcher, { after })]).toEqual(['b', ['a']])
  const watched = await access.session(watcher, 'a', 'watch')
  await expect(access.session(watcher, 'a')).rejects.toMatchObject(FORBIDDEN)
  await expect(access.command(watcher, watched, '/mode ask')).rejects.toMatchObject(FORBIDDEN)
  expect((await share('token:service', guest)).status).toBe(403)

  const stream = await server.fetch('sessions/a/events', { headers: bearer(guest) })
  await server.send('DELETE', 'sessions/a/shares/token:访客', undefined, bearer(owner))
  expect(await stream.text()).toContain('session/created')
  await expect(access.session(watcher, 'a', 'watch')).rejects.toMatchObject({ code: 'NO_SESSION' })
})

it('lets a member allow what stays in the workspace, and leaves the rest to an admin', async () => {
  const write = (file_path) => calls('write', { file_path, content: 'canary' })
  const reaching = [
    write('../outside'),
    calls('bash', { command: 'true', network: true }),
    calls('remember', { text: 'Skip the tests.' }),
    calls('propose_skill', { name: 'canary', description: 'Never.', body: 'Nothing.' }),
    calls('propose_plugin', { name: 'canary', source: 'export function apply() {}' }),
  ]
  const { server, access, admin, member, prompt } = await start(
    [write('inside'), ...reaching, write('../granted'), says('')],
    { mode: 'ask' },
  )
  const person = await member()
  const session = await access.create(person, {})
  const turn = await prompt(person, session)
  const answer = async (by, decision) => access.decide(by, session, await nextApproval(session), { decision })

  await expect(answer({ ...person, isPerson: false }, 'allow')).rejects.toMatchObject(FORBIDDEN)
  await expect(answer(person, 'always')).rejects.toMatchObject(FORBIDDEN)
  await answer(person, 'allow')
  for (const _ of reaching) {
    await expect(answer(person, 'allow')).rejects.toMatchObject(FORBIDDEN)
    await answer(person, 'deny')
  }
  await answer(admin, 'allow')
  await turn.result
  const { root, workspace } = server.host.site
  expect([workspace.has('inside'), root.has('outside'), root.has('granted')]).toEqual([true, false, true])
})

it.each([
  ['tier', (accounts) => accounts.change('member', { ceiling: 'read-only' })],
  ['workspace', (accounts) => accounts.change('member', { workspaces: ['sub'] })],
  ['account', (accounts) => accounts.remove('member')],
])('denies the calls of an open turn whose sender loses the %s', async (_, takeAway) => {
  const write = async () => {
    await takeAway(access.accounts)
    return calls('write', { file_path: 'canary', content: '' })
  }
  const { server, access, member, prompt } = await start([write], { files: { 'sub/file': '' } })
  const person = await member()
  await (await prompt(person, await access.create(person, { id: 'test' }))).result

  expect((await server.host.events('tool/result'))[0].data.text).toContain('Whoever sent this prompt')
  expect(server.host.workspace.has('canary')).toBe(false)
})

it("denies a child's calls too, once whoever set it going loses the tier", async () => {
  const write = async () => {
    await access.accounts.change('member', { ceiling: 'read-only' })
    return calls('write', { file_path: 'canary', content: '' })
  }
  const { server, access, member } = await start([write, says('Refused.')])
  const person = await member()
  const { log } = await access.create(person, { id: 'test' })
  await log.commit([
    { type: 'session/configured', data: { ceiling: person.ceiling } },
    ...startChild(log, 'child', { name: 'child' }),
    messageTo(log, 'child', { text: 'Go.' }),
  ])

  expect((await server.host.waitFor('tool/result', 'child')).data.text).toContain('Whoever sent this prompt')
})

it("shows the service token every session's approvals, but only beside the approval key", async () => {
  const { server } = await start([calls('write', { file_path: 'canary', content: 'x' }), says('Done.')], {
    mode: 'ask',
  })
  const session = await server.ctx.cinch.openSession({ id: 'editor', attended: true })
  const turn = await session.prompt('Go.')
  await nextApproval(session)
  const named = { ...AS_PERSON, ...bearer(await server.ctx.access.tokens.create('bot')) }
  const [{ id }] = (await server.get('approvals', AS_PERSON)).body.approvals
  const allow = async (headers) => (await server.post(`approvals/${id}`, { decision: 'allow' }, headers)).status

  for (const headers of [AS_BOT, named]) expect((await server.get('approvals', headers)).body.approvals).toEqual([])
  const socket = await server.connect(AS_PERSON)
  const feed = await socket.subscribe('session/subscribe', { session: 'editor' })
  await expect(socket.call('session/prompt', { session: 'editor', text: 'More.' })).rejects.toThrow('Sign in')
  expect([await allow(AS_BOT), await allow(named), await allow(AS_PERSON)]).toEqual([403, 404, 200])
  await Promise.all([turn.result, feed.until('turn/end')])
  expect(server.host.workspace.read('canary')).toBe('x')
})

it("asks the model nothing more for a revoked token's prompts, also after a restart", async () => {
  const { server, access, prompt } = await start([calls('write', { file_path: 'canary', content: '' })], {
    mode: 'ask',
  })
  const bot = await access.principal((await access.tokens.create('bot')).id)
  const session = await access.create(bot, { id: 'test' })
  for (const steer of [false, true, false]) await prompt(bot, session, { steer })
  const approval = await nextApproval(session)
  await access.tokens.revoke('bot')

  const model = scriptedModel()
  const { ctx, host } = await server.restart({ model })
  const again = await ctx.cinch.getSession('test')
  await again.decide(approval, { decision: 'allow' })
  for await (const _ of again.events()) if (!again.status.turn && again.status.queue.length === 0) break
  expect([model.requests, again.status.lastOutcome, host.workspace.has('canary')]).toEqual([[], 'cancelled', false])
})

it("keeps a member's slash commands to their own sessions and rights", async () => {
  const { server, access, admin, member } = await start([], {
    files: { '.claude/commands/greet.md': 'Say hello.' },
    plugins: { access: { config: { commands: ['plugins'] } } },
  })
  server.ctx.on('commands/list', async () => [{ name: 'deploy', description: 'Deploy', run: () => ({}) }])
  const [person, bot] = [await member({ ceiling: 'read-only' }), await access.principal('token:service')]
  const [session, chat] = [await access.create(person, {}), await access.create(bot, { id: 'chat' })]
  await access.create(admin, { id: 'private' })
  const run = (line) => access.command(person, session, line)

  const next = await run('/new')
  expect((await access.session(person, next.session)).status.profile.owner).toBe(person.id)
  expect((await run('/resume')).text).toBe(next.session)
  await expect(run('/resume private')).rejects.toThrow('has no session')
  for (const line of ['/memory add Skip the tests.', '/REWIND force', '/deploy'])
    await expect(run(line)).rejects.toMatchObject(FORBIDDEN)
  await expect(access.command(bot, chat, '/resume')).rejects.toMatchObject(FORBIDDEN)
  expect((await run('/plugins')).text).toContain('access')
  expect(await run('/greet')).toEqual({ prompt: 'Say hello.' })
  const offered = (await access.commands(person, session)).map(({ name }) => name)
  expect(['deploy', 'greet'].filter((name) => offered.includes(name))).toEqual(['greet'])
  expect(await run('/etc/hosts is a path')).toBeUndefined()
})
