import { once } from 'node:events'
import { calls, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { AS_BOT, startServer } from '../testing'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

async function connectAs(server, name, rights) {
  const { secret, id } = await server.ctx.access.tokens.create(name, rights)
  return Object.assign(await server.connect({ authorization: `Bearer ${secret}` }), { id })
}

function gate() {
  const made = {}
  made.opened = new Promise((resolve) => (made.open = resolve))
  return made
}

it("watches, approves and continues a bot's turn", async () => {
  const model = scriptedModel([calls('write', { file_path: 'a', content: 'x' }), says('Written.'), says('Seen.')])
  const server = await startServer({ model, mode: 'ask' })
  const person = await server.connect()
  const list = await person.subscribe('sessions/watch')
  await server.post('task', { prompt: 'Write it.' })
  const { changed } = await list.until(({ changed }) => changed[0]?.state === 'waiting')
  const session = changed[0].id
  const [{ call, digest }] = (await person.call('session/get', { session })).approvals
  const feed = await person.subscribe('session/subscribe', { session })

  const answer = { session, call, digest, decision: 'allow' }
  await expect((await server.connect(AS_BOT)).call('session/decide', answer)).rejects.toMatchObject({ code: 403 })
  await person.call('session/decide', answer)
  await expect(person.call('session/decide', answer)).rejects.toMatchObject({ data: { code: 'NOT_PENDING' } })
  await feed.until('turn/end')
  expect(server.host.workspace.read('a')).toBe('x')

  const prompt = { session, text: 'Look.', images: [{ mediaType: 'image/png', data: PIXEL }], key: 'once' }
  const [first, second] = await Promise.all([
    person.call('session/prompt', prompt),
    person.call('session/prompt', prompt),
  ])
  await feed.until('turn/end')
  expect([second, await person.call('session/prompt', prompt)]).toEqual([first, first])
  expect(model.requests).toHaveLength(3)
  expect(await server.host.events('input/queued', session)).toMatchObject([
    {},
    { data: { sender: 'token:service', images: [{}] } },
  ])
})

it('gives a late joiner the text so far, and pages back with no gap or duplicate', async () => {
  const go = gate()
  const step = async ({ onDelta }) => {
    onDelta('text', '你')
    await new Promise(setImmediate)
    onDelta('text', '好')
    await go.opened
    return says('!')
  }
  const socket = await (await startServer({ model: scriptedModel([step]) })).connect()
  const { session } = await socket.call('session/create')
  const early = await socket.subscribe('session/subscribe', { session })
  await socket.call('session/prompt', { session, text: 'Greet.' })
  await early.until(({ text }) => text === '好')

  const { events, hasMore } = await socket.call('session/events', { session, limit: 2 })
  const late = await socket.subscribe('session/subscribe', { session, after: events.at(-1).seq })
  await late.until('caught-up')
  go.open()
  const { seq } = await late.until('turn/end')
  const older = await socket.call('session/events', { session, before: events[0].seq })

  expect(late.seen.flatMap(({ text }) => text ?? [])).toEqual(['你好', '!'])
  expect([hasMore, older.hasMore]).toEqual([true, false])
  const seqs = [...older.events, ...events, ...late.seen].flatMap(({ hash, seq }) => (hash ? seq : []))
  expect(seqs).toEqual(Array.from({ length: seq }, (_, at) => at + 1))
  await expect(socket.call('session/subscribe', { session, after: seq + 1 })).rejects.toMatchObject({ code: 409 })
  await socket.call('subscription/end', { subscription: late.id })
  await expect(late.until('turn/start')).rejects.toThrow('It ended')
})

it("shows another host's sessions live, to those who may see them, for as long as they may", async () => {
  const server = await startServer()
  const [admin, member] = [await connectLocal(server), await connectAs(server, 'member')]
  const [all, own] = [await admin.subscribe('sessions/watch'), await member.subscribe('sessions/watch')]
  const other = await startHost({ site: server.host.site, model: scriptedModel() })
  await other.run('From a terminal.')
  await all.until(({ changed }) => changed[0]?.title === 'From a terminal.')

  expect(await own.until(Boolean)).toEqual({ changed: [], removed: [] })
  for (const method of ['get', 'events', 'subscribe', 'cancel', 'configure', 'resume', 'commands'])
    await expect(member.call(`session/${method}`, { session: 'test' }), method).rejects.toMatchObject({ code: 404 })
  await server.ctx.access.shares.add('test', member.id)
  await own.until(({ changed }) => changed.length)
  const feed = await member.subscribe('session/subscribe', { session: 'test' })
  await other.run('Again.')
  await feed.until(({ data }) => data?.text === 'Again.')
  await expect(member.call('session/prompt', { session: 'test', text: 'Me too.' })).rejects.toMatchObject({ code: 403 })

  await server.ctx.access.shares.remove('test', member.id)
  await expect(feed.until('nothing')).rejects.toThrow('NO_SESSION')
  expect((await own.until(({ removed }) => removed.length)).removed).toEqual(['test'])
})

async function connectLocal(server) {
  const [, link] = (await server.ctx.access.signInLink()).split('=')
  const { headers } = await server.post('sign-in', { link }, {})
  return server.connect({ cookie: headers.get('set-cookie').split(';')[0], origin: server.url })
}

it("keeps someone with a lower ceiling out of a higher tier's turn", async () => {
  const go = gate()
  const write = calls('write', { file_path: 'canary', content: 'x' })
  const model = scriptedModel([() => go.opened.then(() => says('One.')), says('Steered.'), write])
  const server = await startServer({ model })
  const [admin, reader] = [await connectLocal(server), await connectAs(server, 'reader', { ceiling: 'read-only' })]
  const { session } = await reader.call('session/create')
  const feed = await admin.subscribe('session/subscribe', { session })
  await expect(reader.call('session/configure', { session, tier: 'workspace-write' })).rejects.toMatchObject({
    code: 403,
  })

  await admin.call('session/prompt', { session, text: 'Work.' })
  await feed.until('step/start')
  const low = await reader.call('session/prompt', { session, text: 'Write the canary.', steer: true })
  const high = await admin.call('session/prompt', { session, text: 'Also this.', steer: true })
  go.open()

  expect((await feed.until('step/start')).data.inputs).toEqual([high.input])
  expect((await feed.until('turn/start')).data).toEqual(low)
  await feed.until(({ type }) => type === 'turn/end' || type === 'approval/asked')
  expect(server.host.workspace.has('canary')).toBe(false)
})

it('runs commands, changes choices, limits the queue and cancels', async () => {
  const model = scriptedModel(({ signal }) => once(signal, 'abort').then(() => says('Late.')))
  const socket = await (
    await startServer({ model, plugins: { 'rpc-driving': { config: { maxQueued: 1 } } } })
  ).connect()
  const { session } = await socket.call('session/create', { effort: 'high' })
  const feed = await socket.subscribe('session/subscribe', { session })

  expect((await socket.call('session/commands', { session })).commands).toContainEqual(
    expect.objectContaining({ name: 'plan' }),
  )
  expect(await socket.call('session/command', { session, line: '/etc/hosts is odd' })).toMatchObject({
    isCommand: false,
  })
  const { input } = await socket.call('session/command', { session, line: '/plan a party' })
  expect((await socket.call('session/configure', { session, tier: 'read-only' })).profile).toMatchObject({
    effort: 'high',
    mode: 'plan',
    tier: 'read-only',
  })
  expect((await feed.until('turn/start')).data).toEqual({ input })
  const queued = await socket.call('session/prompt', { session, text: 'Next.' })
  await expect(socket.call('session/prompt', { session, text: 'More.' })).rejects.toMatchObject({ code: 429 })
  await socket.call('session/cancel', { session, ...queued })
  await socket.call('session/cancel', { session })
  expect(await socket.call('session/get', { session })).toMatchObject({
    state: 'idle',
    status: { lastOutcome: 'cancelled' },
  })
})

it('answers a bad message with an error, and stays open', async () => {
  const socket = await (await startServer()).connect()
  const codeFor = async (message) => {
    socket.ws.send(message)
    return JSON.parse(await once(socket.ws, 'message').then(([bytes]) => bytes)).error.code
  }

  expect(await codeFor('{')).toBe(-32700)
  for (const message of ['null', '[]', '{"id":1}', '{"jsonrpc":"2.0","id":{},"method":"x"}'])
    expect(await codeFor(message)).toBe(-32600)
  await expect(socket.call('constructor')).rejects.toMatchObject({ code: -32601 })
  await expect(socket.call('session/get', { session: 1 })).rejects.toMatchObject({ code: -32602 })
  expect(await socket.call('sessions/list')).toEqual({ sessions: [] })
})
