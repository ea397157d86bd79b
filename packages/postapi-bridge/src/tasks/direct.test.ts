import { startHost } from '@cinch/core/testing'
import { AS_BOT, AS_PERSON } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { startGateway, tokenFor } from '../testing'

const write = { name: 'write', arguments: { file_path: 'new.txt', content: 'hi' } }

it("takes a token's calls through the pipeline in one session, and calls no failure ok", async () => {
  const { server, model, workspace } = await startGateway({ files: { 'a.txt': 'old' }, deny: ['edit(locked/**)'] })
  const call = (name: string, args: object, headers = AS_BOT) =>
    server.post('mcp/tool', { name, arguments: args }, headers)
  const edit = { file_path: 'a.txt', old_string: 'old', new_string: 'new' }
  server.ctx.on('turn/finish', () => [{ type: 'input/queued', data: { text: 'Go on.', steer: true } }])
  expect(await call('edit', edit)).toMatchObject({ status: 502, body: { ok: false, code: 'NOT_READ' } })
  const read = await server.post('/api/dsh/v1/mcp/tool', { name: 'read', arguments: { file_path: 'a.txt' } })
  expect(read).toMatchObject({ status: 200, body: { ok: true, output: expect.stringContaining('old') } })
  expect((await call('edit', edit)).body.ok).toBe(true)
  expect(workspace.read('a.txt')).toBe('new')

  expect(await call('write', { file_path: 'locked/a', content: '' })).toMatchObject({
    status: 403,
    body: { ok: false },
  })
  expect(await call('nothing', {})).toMatchObject({ status: 404, body: { ok: false } })
  expect(await call('read', {})).toMatchObject({ status: 400, body: { ok: false } })
  expect(await server.ctx.sessions.list({ limit: 9 })).toHaveLength(1)
  expect(await server.host.events('tool/result', read.body.realSessionId)).toHaveLength(6)
  expect((await server.post('task', { prompt: 'hi', sessionId: read.body.realSessionId })).status).toBe(409)

  const reader = await tokenFor(server, 'reader', { ceiling: 'read-only' })
  expect(await server.post('mcp/tool', write, reader)).toMatchObject({ status: 403, body: { ok: false } })
  expect(workspace.has('new.txt')).toBe(false)
  expect(model.requests).toEqual([])

  const elsewhere = await (await startHost({ site: server.host.site })).host.getSession(read.body.realSessionId)
  await expect(elsewhere.prompt('hi')).rejects.toThrow('takes no prompts here')
  expect(elsewhere.status.queue).toEqual([])
})

it('denies a call that needs approval, unless it has a session of its own to wait in', async () => {
  const { server, workspace } = await startGateway({ mode: 'ask' })
  expect(await server.post('mcp/tool', write)).toMatchObject({ status: 403, body: { ok: false, code: 'DENIED' } })
  const { status, body } = await server.post('mcp/tool', { ...write, sessionId: 'job' })
  expect([status, body.ok, body.status]).toEqual([202, false, 'waiting_approval'])
  expect((await server.post('mcp/tool', { name: 'glob', arguments: { pattern: '*' } })).body.ok).toBe(true)

  await server.post(`approvals/${body.approvals[0].id}`, { decision: 'allow' }, AS_PERSON)
  expect((await server.get(`tasks/${body.taskId}?wait=true`)).body.ok).toBe(true)
  expect(workspace.read('new.txt')).toBe('hi')
})

it('does not repeat a call whose result is lost in a crash', async () => {
  const { server, workspace } = await startGateway({ crashBefore: 'tool/result', allow: ['bash'] })
  const pay = { name: 'bash', arguments: { command: 'echo paid >> ledger' } }
  const keyed = { ...AS_BOT, 'idempotency-key': 'pay' }
  const lost = server.post('mcp/tool', pay, keyed).catch(() => {})
  await server.host.crashed
  await lost
  const restarted = await server.restart()
  expect((await restarted.post('mcp/tool', pay, keyed)).body).toMatchObject({ ok: false, code: 'OUTCOME_UNKNOWN' })
  expect(workspace.read('ledger')).toBe('paid\n')
})
