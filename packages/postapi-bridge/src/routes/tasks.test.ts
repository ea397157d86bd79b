import { startHost } from '@cinch/core/testing'
import { AS_BOT, AS_PERSON, eventsOf } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { promptsOf, startGateway, tokenFor, WRITE } from '../testing'

it('keeps one private session for each name, whatever the name is', async () => {
  const { server, model } = await startGateway()
  const other = await tokenFor(server, 'other')
  for (const sessionId of ['群聊/张三 #1?%41', 'x'.repeat(4000), -1001234567890]) {
    const first = await server.post('task', { prompt: 'one', sessionId })
    expect(first).toMatchObject({ status: 200, body: { ok: true, sessionId, output: 'Re: one', result: 'Re: one' } })
    await server.post('/api/dsh/v1/task', { prompt: 'two', sessionId: String(sessionId) })
    expect(promptsOf(model.lastRequest)).toEqual(['one', 'two'])

    const path = `sessions/${encodeURIComponent(sessionId)}/events`
    for await (const { data } of eventsOf(await server.fetch(path))) {
      expect(data.session).toBe(first.body.realSessionId)
      break
    }
    expect((await server.get(path, other)).status).toBe(404)
    expect((await server.get(`tasks/${first.body.taskId}`, other)).status).toBe(404)
    for (const name of [sessionId, first.body.realSessionId]) {
      await server.post('task', { prompt: 'three', sessionId: name }, other)
      expect(promptsOf(model.lastRequest)).toEqual(['three'])
    }
  }
  const { sessionId } = (await server.post('task', { prompt: 'new', sessionId: null })).body
  await server.post('task', { prompt: 'again', sessionId })
  expect(promptsOf(model.lastRequest)).toEqual(['new', 'again'])
})

it('refuses a bad request before it stores anything', async () => {
  const { server, workspace } = await startGateway()
  const refusals = [
    [{ prompt: ' ' }, 400],
    [{ prompt: 'Go.', session_id: 'chat' }, 400],
    [{ sessionId: 2 ** 60 }, 400],
    [{ model: 'nowhere/model' }, 400],
    [{ provider: 'nowhere' }, 400],
    [{ cwd: server.host.site.userHome.path }, 403],
    [{ callbackUrl: 'http://127.0.0.1:9/' }, 403],
    [{ callbackUrl: 'file:///tmp/x' }, 400],
  ]
  for (const [body, status] of refusals) {
    expect(await server.post('task', { prompt: 'hi', ...Object(body) })).toMatchObject({ status, body: { ok: false } })
  }
  expect(await server.ctx.sessions.list({ limit: 1 })).toEqual([])

  workspace.write('sub/a', '')
  await server.post('task', { prompt: 'hi', sessionId: 'chat' })
  expect((await server.post('task', { prompt: 'hi', sessionId: 'chat', cwd: workspace.join('sub') })).status).toBe(409)
})

it('uses a model for its own task alone, and never answers a failure with earlier text', async () => {
  const { server, model } = await startGateway()
  await server.post('task', { prompt: 'one', sessionId: 'chat', provider: 'replay', model: 'large' })
  const failed = await server.post('task', { prompt: 'fail', sessionId: 'chat' })
  expect(model.requests.map(({ model }) => model.id)).toEqual(['replay/large', 'replay/scripted'])
  const body = { ok: false, status: 'failed', output: '', error: expect.stringContaining('The model is down.') }
  expect(failed).toMatchObject({ status: 502, body })
  expect(await server.get(`tasks/${failed.body.taskId}`)).toMatchObject({ status: 502, body })
})

it('runs a key once for each token: at once, later, with another body and after a restart', async () => {
  const { server, model } = await startGateway()
  const keyed = { ...AS_BOT, 'idempotency-key': 'k' }
  const replies = await Promise.all(
    [1, 2, 3, 4].map((n) => server.post('task', { prompt: `p${n}`, sessionId: n }, keyed)),
  )
  const [{ body }] = replies as [(typeof replies)[0]]
  expect(replies.map((reply) => reply.body)).toEqual(Array(4).fill(body))
  expect(await server.ctx.sessions.list({ limit: 9 })).toHaveLength(1)

  const restarted = await server.restart()
  expect((await restarted.post('task', { prompt: 'other', model: 'nowhere/x' }, keyed)).body).toEqual(body)
  await restarted.ctx.sessions.remove(body.realSessionId)
  expect((await restarted.post('task', { prompt: 'p1' }, keyed)).status).toBe(410)
  expect(model.requests).toHaveLength(1)

  const other = { ...(await tokenFor(restarted, 'other')), 'idempotency-key': 'k' }
  expect((await restarted.post('task', { prompt: 'mine' }, other)).body.output).toBe('Re: mine')
})

it('queues in order, within its limits, and lets a queued task be cancelled', async () => {
  const plugins = { tasks: { config: { maxPerSession: 4, maxSessions: 1 } } }
  const { server, model, release } = await startGateway({ plugins })
  const ids = []
  for (const prompt of ['hold', 'b', 'c', 'd']) {
    const { status, body } = await server.post('task', { prompt, sessionId: 'chat', wait: false })
    expect([status, body.status]).toEqual([202, 'running'])
    ids.push(body.taskId)
  }
  expect((await server.post('task', { prompt: 'e', sessionId: 'chat' })).status).toBe(429)
  expect((await server.post('task', { prompt: 'e' })).status).toBe(429)
  expect(await server.post(`tasks/${ids[2]}/cancel`)).toMatchObject({ status: 200, body: { status: 'cancelled' } })
  release()
  const replies = await Promise.all(ids.map((id) => server.get(`tasks/${id}?wait=true`)))
  expect(replies.map(({ body }) => body.output)).toEqual(['Re: hold', 'Re: b', '', 'Re: d'])
  expect(promptsOf(model.lastRequest)).toEqual(['hold', 'b', 'd'])
  expect(await server.ctx.sessions.list({ limit: 9 })).toHaveLength(1)
})

it('keeps its limit in a burst', async () => {
  const { server, release } = await startGateway({ plugins: { tasks: { config: { maxSessions: 3 } } } })
  const burst = await Promise.all([1, 2, 3, 4, 5].map(() => server.post('task', { prompt: 'hold', wait: false })))
  expect(burst.map(({ status }) => status).sort()).toEqual([202, 202, 202, 429, 429])
  release()
})

it('answers `running` when its patience ends, and stops a running task only on request', async () => {
  const { server } = await startGateway({ plugins: { gateway: { config: { waitSeconds: 0.01 } } } })
  const { status, body } = await server.post('task', { prompt: 'hold' })
  expect([status, body.status]).toEqual([202, 'running'])
  await server.post(`tasks/${body.taskId}/cancel`)
  const events = []
  for await (const event of eventsOf(await server.fetch(`tasks/${body.taskId}/events`))) events.push(event)
  expect(events.at(-1)).toMatchObject({ event: 'task', data: { ok: false, status: 'cancelled' } })
})

it('never answers `running` to a bot that was written for DeepSeek Harness', async () => {
  const { server, release } = await startGateway({ plugins: { gateway: { config: { waitSeconds: 0.01 } } } })
  const awaited = server.post('/api/dsh/v1/task', { prompt: 'hold' })
  await new Promise((resolve) =>
    server.ctx.on('session/event', ({ type }) => void (type === 'step/start' && resolve(0))),
  )
  expect((await server.post('task', { prompt: 'hold' })).status).toBe(202)
  release()
  expect(await awaited).toMatchObject({ status: 200, body: { output: 'Re: hold' } })
})

it("keeps a stopped server's tasks from a prompt that drops abandoned work", async () => {
  const { server, model, release } = await startGateway()
  const { body } = await server.post('task', { prompt: 'hold', wait: false })
  await server.host.host.close()
  const other = await startHost({ site: server.host.site, model })
  const session = await other.host.getSession(body.realSessionId)
  await expect(session.prompt('Mine.', { dropAbandoned: true })).rejects.toThrow('cinch serve')
  release()
  expect((await (await session.resume())?.result)?.answer).toBe('Re: hold')
})

it('lets go of whoever follows a session that is deleted', async () => {
  const { server } = await startGateway({ mode: 'ask' })
  const { body } = await server.post('task', { prompt: WRITE })
  const turn = await (await server.host.host.getSession(body.realSessionId)).resume()
  const stream = await server.fetch(`tasks/${body.taskId}/events`)
  await expect.poll(() => server.ctx.sessions.isRunning(body.realSessionId)).toBe(false)
  await server.ctx.sessions.remove(body.realSessionId)
  await expect(turn?.result).rejects.toThrow('was deleted')
  expect(await stream.text()).toMatch(/event: error\n.*was deleted/)
})

it('finishes an awaited task while its rows are replaced', async () => {
  const { server, release } = await startGateway()
  const awaited = server.post('task', { prompt: 'hold' })
  await new Promise((resolve) =>
    server.ctx.on('session/event', ({ type }) => void (type === 'step/start' && resolve(0))),
  )
  const plugins = { tasks: { config: { maxSessions: 1 } }, gateway: { config: { waitSeconds: 60 } } }
  server.host.site.home.write('config.yml', JSON.stringify({ plugins }))
  await server.ctx.loader.reload()
  expect((await server.post('task', { prompt: 'more' })).status).toBe(429)
  release()
  expect((await awaited).body.output).toBe('Re: hold')
})

it('streams a task, which outlives its caller, and resumes the stream with no gap or repeat', async () => {
  const { server, release } = await startGateway()
  await server.post('task', { prompt: 'earlier', sessionId: 'chat' })
  const body = JSON.stringify({ prompt: 'hold', sessionId: 'chat', stream: true })
  const seen = []
  for await (const event of eventsOf(await server.fetch('task', { method: 'POST', body }))) {
    seen.push(event)
    if (event.event === 'step/start') break
  }
  const headers = { ...AS_BOT, 'last-event-id': seen.at(-1)?.id ?? '' }
  const resumed = await server.fetch(`tasks/${seen[0]?.data.taskId}/events`, { headers })
  const whole = await server.fetch('sessions/chat/events', { headers })
  release()
  for await (const event of eventsOf(resumed)) seen.push(event)
  const ids = seen.flatMap(({ id }) => (id ? Number(id) : []))
  expect(ids).toEqual(ids.map((_, index) => Number(ids[0]) + index))
  expect(seen.find(({ event }) => event === 'delta')?.data.text).toBe('Re: hold')
  expect(seen.at(-1)).toMatchObject({ event: 'task', data: { status: 'completed', output: 'Re: hold' } })

  const rest = []
  for await (const { id, event } of eventsOf(whole)) {
    if (id) rest.push(Number(id))
    if (event === 'turn/end') break
  }
  expect(rest).toEqual(ids.filter((id) => id > Number(headers['last-event-id'])))
  expect((await server.get('sessions/chat/events', { ...AS_BOT, 'last-event-id': '999' })).status).toBe(400)
})

it('answers at once when a person is needed, also for a task behind that one', async () => {
  const { server, workspace } = await startGateway({ mode: 'ask' })
  const first = await server.post('task', { prompt: WRITE, sessionId: 'chat' })
  const asked = { sessionId: 'chat', taskId: first.body.taskId, kind: 'permission', tool: 'write' }
  expect(first).toMatchObject({ status: 202, body: { status: 'waiting_approval', approvals: [asked] } })
  const second = await server.post('task', { prompt: 'next', sessionId: 'chat' })
  expect(second.body).toMatchObject({ status: 'waiting_approval', queued: true, approvals: [asked] })

  const { approvals } = (await server.get('approvals')).body
  expect(approvals).toEqual(first.body.approvals)
  const path = `approvals/${approvals[0].id}`
  const other = { ...AS_PERSON, ...(await tokenFor(server, 'other')) }
  expect((await server.get('approvals', other)).body.approvals).toEqual([])
  expect((await server.post(path, { decision: 'allow' }, other)).status).toBe(404)
  expect((await server.post(path, { decision: 'allow' })).status).toBe(403)
  expect(workspace.has('note.txt')).toBe(false)

  expect((await server.post(path, { decision: 'allow' }, AS_PERSON)).body).toEqual({ ok: true })
  expect((await server.post(path, { decision: 'deny' }, AS_PERSON)).status).toBe(409)
  expect((await server.get(`tasks/${second.body.taskId}?wait=true`)).body.output).toBe('Re: next')
  expect(workspace.read('note.txt')).toBe('hi')
})

it('carries a question and a plan to a person, and shows an admin those of other front ends', async () => {
  const { server } = await startGateway({ mode: 'plan' })
  const { body } = await server.post('task', { prompt: 'call ask_user {"question":"Which?","choices":["A","B"]}' })
  expect(body.approvals).toMatchObject([{ kind: 'question', detail: 'Which?', choices: ['A', 'B'] }])
  const path = `approvals/${body.approvals[0].id}`
  expect((await server.post(path, { decision: 'allow' }, AS_PERSON)).status).toBe(400)
  await server.post(path, { decision: 'allow', note: 'B' }, AS_PERSON)
  expect((await server.get(`tasks/${body.taskId}?wait=1`)).body.output).toBe('The user answered: B')

  const session = await server.host.host.openSession({ id: 'test', attended: true })
  const turn = await session.prompt('call propose_plan {"plan":"Do it."}')
  await server.host.waitFor('approval/asked')
  const admin = { ...AS_PERSON, ...(await tokenFor(server, 'boss', { role: 'admin' })) }
  const { approvals } = (await server.get('approvals', admin)).body
  expect(approvals).toMatchObject([{ sessionId: 'test', kind: 'plan', detail: 'Do it.' }])
  await server.post(`approvals/${approvals[0].id}`, { decision: 'allow', mode: 'auto' }, admin)
  expect((await turn.result).outcome).toBe('done')
  expect(session.status.profile.mode).toBe('auto')
})
