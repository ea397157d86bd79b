import { ModelError } from '@cinch/core'
import { textOf } from '@cinch/core/arbitrary'
import { calls, type SeenRequest, Site, says, scriptedModel } from '@cinch/core/testing'
import { AS_PERSON, startServer, type TestServer } from '@cinch/webserver/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { findMentions } from './mentions'

const NAMES = ['ann', 'bob', '小明']
const WRITE = { file_path: 'note.txt', content: 'hi' }
const agentOf = ({ system }: SeenRequest) => /You are the agent "(.+?)"/.exec(system)?.[1]
const sent = ({ messages }: SeenRequest) => JSON.stringify(messages)
const numbersIn = (request: SeenRequest) => [...sent(request).matchAll(/msg-(\d+)/g)].map(([, n]) => Number(n))
const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index)

async function start(respond: Parameters<typeof scriptedModel>[0], options = {}) {
  const [model, site] = [scriptedModel(respond), new Site()]
  for (const name of NAMES) site.home.write(`agents/${name}/IDENTITY.md`, `The identity of ${name}.`)
  const server = await startServer({ model, site, ...options })
  const { body } = await server.post('channels', { name: 'Release', members: NAMES, context: 'Ship on Friday.' })
  return { server, model, id: body.channel.id as string }
}

async function until(server: TestServer, id: string, state: string) {
  const session = await server.host.host.getSession(id)
  for await (const _ of session.events(session.log.head.seq - 1)) {
    if ((await server.ctx.store.find(id))?.state === state) return
  }
}

async function said(server: TestServer, id: string): Promise<string[]> {
  await until(server, id, 'idle')
  const { messages } = (await server.get(`channels/${id}/messages`)).body
  return messages.map(({ author, text }: Record<string, string>) => `${author}: ${text}`)
}

async function say(server: TestServer, id: string, text: string) {
  expect((await server.post(`channels/${id}/messages`, { text })).body.ok).toBe(true)
  return said(server, id)
}

it.each([
  ['请@小明看一下', ['小明']],
  ['＠ANN，@小明同学和@bob看看', ['ann', '小明同学', 'bob']],
  ['用git@小明 @ann@bob. (@ann-lee)', ['小明', 'ann', 'bob', 'ann-lee']],
  ['me@ann.org 张三@bob.com x@bob @anna @bobby @ann_2 @bob-x @bob/kit https://x.org/@ann ann', []],
  ['`@ann` ``a ` @ann`` \n```ts\n@ann\n```\n@bob\n~~~\n@ann', ['bob']],
  ['a ` b\n\n@ann ` c', ['ann']],
])('finds the mentions in %j', (text, names) => {
  expect(findMentions(text, [...NAMES, '小明同学', 'ann-lee']).map(({ name }) => name)).toEqual(names)
})

it('wakes only those who are mentioned, all at once, and says who failed', async () => {
  let release = () => {}
  const bothAsked = new Promise<void>((resolve) => (release = resolve))
  const { server, model, id } = await start(async (request) => {
    if (model.requests.length === 2) release()
    await bothAsked
    if (agentOf(request) === 'bob') throw new ModelError('AUTH', 'The key is wrong.', { retryable: false })
    return says('好的')
  })
  await say(server, id, 'ann, nobody is woken')
  expect(model.requests).toEqual([])

  expect((await say(server, id, '请@小明和＠Bob看一下')).slice(2).sort()).toEqual([
    expect.stringMatching(/^system: bob could not answer.*The key is wrong/),
    '小明: 好的',
  ])
  const request = model.requests.find((one) => agentOf(one) === '小明') as SeenRequest
  expect(request.system).toContain('The identity of 小明.')
  expect(sent(request)).toMatch(/Ship on Friday.*nobody is woken/)
  expect(await server.host.host.listSessions()).toEqual([])
})

it('stops agents that mention each other, however wide they fan out, until a person speaks again', async () => {
  let reply = '@ann @bob your turn'
  const { server, model, id } = await start(() => says(reply))
  const messages = await say(server, id, '@ann start')
  expect(
    messages
      .map((line) => line.split(':')[0])
      .slice(1)
      .join(' '),
  ).toBe('ann bob ann bob ann bob system')
  expect(messages.at(-1)).toContain('hop budget is spent')

  reply = '@ann @bob @小明 all of you'
  await say(server, id, '@bob again')
  expect(model.requests.length).toBeGreaterThan(8)
  expect(model.requests.length).toBeLessThanOrEqual(12)
})

it('sends everything at 25 messages, and a rolling summary with the last 10 at 31 and 80', async () => {
  let summaries = 0
  const { server, model, id } = await start((request) => says(agentOf(request) ? 'noted' : `SUMMARY-${++summaries}`))
  const post = async (from: number, to: number) => {
    for (const n of range(from, to))
      await server.post(`channels/${id}/messages`, { text: `msg-${n}${n === to ? ' @ann' : ''}` })
    await said(server, id)
  }
  await post(1, 25)
  expect(model.requests.map(numbersIn)).toEqual([range(1, 25)])

  // Each reply is a message too. Until a summary, the agent keeps its session and gets each message once.
  await post(27, 28)
  expect(numbersIn(model.lastRequest)).toEqual([...range(1, 25), 27, 28])
  await post(30, 31)
  expect(model.requests.slice(2).map(numbersIn)).toEqual([range(1, 21), [22, 23, 24, 25, 27, 28, 30, 31]])
  expect(sent(model.lastRequest)).toMatch(/Ship on Friday.*SUMMARY-1/)

  await post(33, 80)
  const [summary, answer] = model.requests.slice(4) as [SeenRequest, SeenRequest]
  expect(sent(summary)).toContain('SUMMARY-1')
  expect(numbersIn(summary)).toEqual([22, 23, 24, 25, 27, 28, 30, 31, ...range(33, 70)])
  expect(numbersIn(answer)).toEqual(range(71, 80))
  expect(sent(answer).match(/SUMMARY-\d/g)).toEqual(['SUMMARY-2'])

  const last = (await server.get(`channels/${id}/messages?limit=70`)).body
  const first = (await server.get(`channels/${id}/messages?before=${last.messages[0].id}`)).body
  expect([first.messages.length, first.hasMore, last.messages.length, last.hasMore]).toEqual([11, false, 70, true])
  const next = (await server.get(`channels/${id}/messages?after=${first.messages.at(-1).id}&limit=2`)).body
  expect(next.messages).toEqual(last.messages.slice(0, 2))
})

it('answers from the last 10 when a summary fails, and tries again at the next mention', async () => {
  const { server, model, id } = await start([says(''), says('one'), says('SUMMARY'), says('two')])
  for (const n of range(1, 34)) await server.post(`channels/${id}/messages`, { text: `msg-${n}` })
  expect((await say(server, id, 'msg-35 @ann')).slice(-2)).toEqual([
    expect.stringContaining('could not be summarised'),
    'ann: one',
  ])
  expect(numbersIn(model.lastRequest)).toEqual(range(26, 35))

  await say(server, id, 'msg-37 @ann')
  expect(model.requests.slice(2).map(numbersIn)).toEqual([range(1, 27), [...range(28, 35), 37]])
})

it.each([
  ['turn/start', 1],
  ['channel/woke', 2],
  ['model/reply', 2],
  ['channel/replied', 1],
  ['channel/replied', 2],
])('posts each reply once after a crash before %s %i', async (type, nth) => {
  let seen = 0
  const crashBefore = (rows: { type: string }[]) => rows.some((row) => row.type === type) && ++seen === nth
  const { server, id } = await start((request) => says(agentOf(request) === 'ann' ? '@bob over' : 'out'), {
    crashBefore,
  })
  const post = (to: TestServer) =>
    to.post(`channels/${id}/messages`, { text: '@ann go' }, { ...AS_PERSON, 'idempotency-key': 'k' })
  await Promise.allSettled([post(server), server.host.crashed])

  const restarted = await server.restart()
  expect((await post(restarted)).status).toBe(200)
  expect(await said(restarted, id)).toEqual(['token:service: @ann go', 'ann: @bob over', 'bob: out'])
})

it("binds agents by the poster's ceiling, down the hops", async () => {
  const { server } = await start((request) => {
    if (agentOf(request) === 'ann') return says('@bob write it')
    return request.messages.at(-1)?.role === 'tool' ? says('tried') : calls('write', WRITE)
  })
  const { workspace } = server.host
  const { secret } = await server.ctx.access.tokens.create('reader', {
    ceiling: 'read-only',
    workspaces: [workspace.path],
  })
  const reader = { authorization: `Bearer ${secret}` }
  const { id } = (await server.post('channels', { name: 'Mine', members: ['ANN', 'bob'] }, reader)).body.channel
  expect((await server.get(`channels/${id}/messages`)).status).toBe(404)
  expect((await server.get('channels', reader)).body.channels).toMatchObject([{ id, members: ['ann', 'bob'] }])

  await server.post(`channels/${id}/messages`, { text: '@ann go' }, reader)
  await until(server, id, 'idle')
  expect((await server.get(`channels/${id}/messages`, reader)).body.messages.at(-1).text).toBe('tried')
  expect(workspace.has('note.txt')).toBe(false)

  const admin = await server.ctx.access.tokens.create('boss', { role: 'admin' })
  await server.post(
    `channels/${id}/messages`,
    { text: '@ann go' },
    { ...AS_PERSON, authorization: `Bearer ${admin.secret}` },
  )
  await until(server, id, 'idle')
  expect(workspace.read('note.txt')).toBe('hi')
})

it("shows agents' approvals at the channel, stops them, and deletes their sessions with it", async () => {
  const { server, id } = await start([calls('write', WRITE), calls('write', WRITE), says('written')], { mode: 'ask' })
  await server.post(`channels/${id}/messages`, { text: '@bob go' })
  await until(server, id, 'waiting')
  await server.post(`channels/${id}/messages`, { text: '@bob and then this' })
  expect((await server.send('DELETE', `channels/${id}`)).status).toBe(409)
  await server.post(`channels/${id}/stop`)
  expect((await said(server, id)).at(-1)).toBe('system: Stopped: bob.')

  await server.post(`channels/${id}/messages`, { text: '@bob again' })
  await until(server, id, 'waiting')
  const { approvals } = (await server.get('approvals')).body
  expect(approvals).toMatchObject([{ sessionId: id, tool: 'write' }])
  await server.post(`approvals/${approvals[0].id}`, { decision: 'allow' }, AS_PERSON)
  expect((await said(server, id)).at(-1)).toBe('bob: written')
  expect(server.host.workspace.read('note.txt')).toBe('hi')
  expect((await server.send('DELETE', `channels/${id}`)).status).toBe(200)
  expect(await server.ctx.sessions.list({ parent: id, limit: 9 })).toEqual([])
})

it('posts a reply that was finished as the stop came', async () => {
  const { server, id } = await start([says('just in time')])
  const { log } = await server.host.host.getSession(id)
  log.subscribe(({ type, data }) => {
    if (type === 'child/progress' && data.outcome) void log.commit([{ type: 'turn/cancel', data: { all: true } }])
  })
  expect(await say(server, id, '@ann go')).toEqual(['token:service: @ann go', 'ann: just in time'])
})

it("posts the answer to the mention, and not that to a prompt in the member's own session", async () => {
  const { server, id } = await start([
    async () => {
      const [{ session }] = (await server.get(`channels/${id}`)).body.channel.working
      await (await server.host.host.getSession(session)).prompt('Between us?')
      return says('for all')
    },
    says('for you alone'),
  ])
  expect((await say(server, id, '@ann go')).slice(1)).toEqual(['ann: for all'])
})

it('makes agents forget what a rewind undid, and forks into a channel with agents of its own', async () => {
  const { server, model, id } = await start(() => says('ok'))
  const session = await server.host.host.getSession(id)
  for (const text of ['@ann msg-1', '@ann msg-2']) await say(server, id, text)
  await session.rewind()
  expect(await say(server, id, '@ann msg-3')).toHaveLength(4)
  expect(numbersIn(model.lastRequest)).toEqual([1, 3])

  const fork = await session.fork({ owner: 'token:service' })
  expect((await server.get('channels')).body.channels).toHaveLength(2)
  expect(await say(server, fork.id, '@ann msg-4')).toHaveLength(6)
  await say(server, id, '@ann msg-5')
  expect(model.requests.slice(-2).map(numbersIn)).toEqual([
    [1, 3, 4],
    [1, 3, 5],
  ])
})

it('lets someone with a share read a channel and its threads, and nothing more', async () => {
  const { server, model, id } = await start([says('ok')])
  await say(server, id, '@ann go')
  const message = (await server.get(`channels/${id}/messages`)).body.messages[1].id
  const { thread } = (await server.post(`channels/${id}/threads`, { message })).body
  const guest = { authorization: `Bearer ${(await server.ctx.access.tokens.create('guest')).secret}` }
  expect((await server.get(`channels/${thread.id}/messages`, guest)).status).toBe(404)
  await server.post(`sessions/${id}/shares`, { with: 'token:guest' })

  expect((await server.get('channels', guest)).body.channels).toMatchObject([{ id, mayPost: false }])
  expect((await server.get(`channels/${thread.id}/messages`, guest)).body.messages).toHaveLength(1)
  for (const path of [`${id}/messages`, `${id}/threads`, `${id}/stop`, `${thread.id}/messages`])
    expect((await server.post(`channels/${path}`, { text: '@ann go', message }, guest)).status).toBe(403)
  expect((await server.send('DELETE', `channels/${id}`, undefined, guest)).status).toBe(403)
  expect(model.requests).toHaveLength(1)
  await expect((await server.host.host.getSession(thread.id)).fork()).rejects.toThrow('Fork its parent')
})

it('keeps a thread to one agent and its own context, one level deep', async () => {
  const { server, model, id } = await start([says('the plan'), says('because @bob said so'), says('fine')])
  await say(server, id, '@ann unrelated chatter')
  const message = (await server.get(`channels/${id}/messages`)).body.messages[1].id
  const { thread } = (await server.post(`channels/${id}/threads`, { message })).body
  expect((await server.post(`channels/${id}/threads`, { message })).body.thread.id).toBe(thread.id)
  await server.send('PUT', `channels/${id}`, { context: 'Ship on Monday.' })

  expect(await say(server, thread.id, 'why?')).toEqual([
    'ann: the plan',
    'token:service: why?',
    'ann: because @bob said so',
  ])
  expect(sent(model.lastRequest)).toMatch(/Ship on Monday.*the plan.*why\?/)
  expect(sent(model.lastRequest)).not.toContain('chatter')
  expect(await say(server, id, '@ann go on')).toHaveLength(4)
  expect(sent(model.lastRequest)).toContain('Ship on Monday')
  expect(sent(model.lastRequest)).not.toContain('why?')
  expect((await server.post(`channels/${thread.id}/threads`, { message })).status).toBe(400)
  expect((await server.get(`channels/${id}/threads`)).body.threads).toMatchObject([{ id: thread.id, members: ['ann'] }])
})

it('refuses an unknown member and an empty message, and says when a member has gone', async () => {
  const { server, id } = await start([])
  expect(await server.post('channels', { name: 'x', members: ['anne'] })).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('Did you mean "ann"') },
  })
  expect((await server.post(`channels/${id}/messages`, { text: ' \n' })).status).toBe(400)
  await server.ctx.roster.remove('bob')
  expect((await say(server, id, '@bob hello')).at(-1)).toContain('There is no agent "bob"')
})

it('finds a mention after any prose, and none in code', () => {
  const property = fc.property(textOf('a', '字', ' ', '\n', '.', '@', '＠', '@bo', '@小明'), (prose) => {
    const text = `${prose} @Bo`
    const found = findMentions(text, ['bo', '小明'])
    expect(found.at(-1)?.end).toBe(text.length)
    for (const { name, start, end } of found) expect(text.slice(start + 1, end).toLowerCase()).toBe(name)
    expect(findMentions(`~~~\n${text}\n~~~`, ['bo', '小明'])).toEqual([])
  })
  fc.assert(property, { seed: 1 })
})
