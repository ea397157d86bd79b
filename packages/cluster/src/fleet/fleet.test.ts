import { mkdirSync, renameSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import {
  calls,
  initRepository,
  listen,
  type SeenRequest,
  Site,
  says,
  scriptedModel,
  startHost,
} from '@cinch/core/testing'
import { AS_PERSON, eventsOf, startServer, type TestServer } from '@cinch/webserver/testing'
import { afterAll, expect, vi } from 'vitest'
import { startPostgres, type TestPostgres, withPostgres } from '../testing'

type Options = NonNullable<Parameters<typeof startServer>[0]>

let shared: Promise<TestPostgres> | undefined
afterAll(async () => (await shared)?.close())

async function newFleet() {
  shared ??= startPostgres({ shared: true })
  const postgres = await shared
  const env = { CINCH_DATABASE_URL: await postgres.newDatabase() }
  return { postgres, env, join: (options: Options = {}) => startServer({ ...options, env }) }
}

function latch(): { promise: Promise<void>; resolve(): void } {
  let resolve = (): void => {}
  const promise = new Promise<void>((done) => (resolve = done))
  return { promise, resolve }
}

const promptOf = ({ messages }: SeenRequest): string =>
  messages.flatMap((message) => (message.role === 'user' ? message.text : [])).join('\n')
const eventually = <Value>(look: () => Promise<Value>) => expect.poll(look, { timeout: 60_000 })
const cwdOf = (server: TestServer): string => server.host.workspace.path

withPostgres('runs a task where its workspace is, and answers for it on any host', async () => {
  const { join, env } = await newFleet()
  const long = '字\u0001'.repeat(5000)
  const seen = latch()
  const model = scriptedModel(async (request) => {
    const prompt = promptOf(request)
    if (prompt.includes('Stream.')) {
      request.onDelta('text', long)
      await seen.promise
    }
    if (prompt.includes('Hang.')) await new Promise((resolve) => request.signal.addEventListener('abort', resolve))
    const call = prompt.includes('Delegate.')
      ? calls('subagent', { prompt: 'Write.', worktree: true })
      : prompt.includes('Write.') && calls('write', { file_path: 'out.txt', content: 'x' })
    return call && request.toolResults.length === 0 ? call : says('from the back')
  })
  const frontModel = scriptedModel(() => says('from the front'))
  const [front, back] = await Promise.all([
    join({ model: frontModel }),
    join({ model, ask: ['write'], files: { 'sub/a': '' }, plugins: { fleet: { config: { concurrency: 1 } } } }),
  ])
  const cwd = cwdOf(back)
  initRepository(cwd)

  expect((await front.post('task', { prompt: 'Hi.', cwd: `${cwd}/sub` })).body.output).toBe('from the back')
  expect((await back.post('task', { prompt: 'Hi.', cwd: cwdOf(front) })).body.output).toBe('from the front')
  expect((await front.post('task', { prompt: 'Hi.', cwd: '/etc' })).status).toBe(403)

  // With one slot, neither the parent nor the child that waits for a person may be holding it.
  const waiting = (await front.post('task', { prompt: 'Delegate.', cwd })).body
  expect(waiting.status).toBe('waiting_approval')
  expect((await front.post('task', { prompt: 'Hi.', cwd })).status).toBe(200)
  await front.post(`approvals/${waiting.approvals[0].id}`, { decision: 'allow' }, AS_PERSON)
  await eventually(async () => (await front.get(`tasks/${waiting.taskId}`)).body.status).toBe('completed')

  const hanging = (await front.post('task', { prompt: 'Hang.', cwd, wait: false })).body
  await front.host.waitFor('step/start', hanging.realSessionId)
  const streamed = (await front.post('task', { prompt: 'Stream.', cwd, wait: false })).body
  const stream = await front.fetch(`tasks/${streamed.taskId}/events`)
  expect((await front.post(`tasks/${hanging.taskId}/cancel`)).body.status).toBe('cancelled')
  let text = ''
  for await (const { event, data } of eventsOf(stream)) {
    if (event === 'delta' && text !== long) text += data.text
    if (text === long) seen.resolve()
  }
  expect(text).toBe(long)

  const terminal = await startHost({ env, site: back.host.site, model: scriptedModel([says('from the terminal')]) })
  expect((await terminal.run('Hi.', 'own')).answer).toBe('from the terminal')
  expect(frontModel.requests).toHaveLength(1)
  expect([...front.host.warnings, ...back.host.warnings]).toEqual([])
})

withPostgres('keeps a task for a host that is away, says why, and refuses a link out of its workspace', async () => {
  const { join, postgres, env } = await newFleet()
  const site = new Site()
  const front = await join({ model: scriptedModel() })
  await (await join({ site })).host.host.close()
  await postgres.sql(
    `UPDATE cinch.records SET data = jsonb_set(data::jsonb, '{seenAt}', '${Date.now() - 60_000}') WHERE kind = 'fleet/host'`,
    env.CINCH_DATABASE_URL,
  )
  // As if it were on another machine.
  const cwd = site.workspace.path
  renameSync(cwd, `${cwd}.away`)
  const [task, escaping] = await Promise.all(
    [cwd, `${cwd}/link`].map(async (cwd) => (await front.post('task', { prompt: 'Hi.', cwd, wait: false })).body),
  )
  expect((await front.host.waitFor('session/notice', task.realSessionId)).data.text).toContain(
    `No running host has ${cwd}`,
  )

  renameSync(`${cwd}.away`, cwd)
  mkdirSync(site.root.join('outside'))
  symlinkSync(site.root.join('outside'), `${cwd}/link`)
  // As after a host that died between storing a task and queueing it.
  await postgres.sql('DELETE FROM graphile_worker._private_jobs', env.CINCH_DATABASE_URL)
  await join({ site, model: scriptedModel(() => says('back again')) })
  expect((await front.get(`tasks/${task.taskId}?wait=true`)).body.output).toBe('back again')
  expect((await front.get(`tasks/${escaping.taskId}?wait=true`)).body.error).toContain('is a link')
})

withPostgres('fires a schedule and sends a callback once, and rides out an outage', async () => {
  const { join, postgres } = await newFleet()
  const received: string[] = []
  const receiver = createServer((request, response) => response.end(String(received.push(request.url ?? ''))))
  const address = `127.0.0.1:${await listen(receiver)}`
  const gate = latch()
  const model = scriptedModel(async (request) => {
    if (promptOf(request).includes('Slow.')) await gate.promise
    return says('done')
  })
  const options = { site: new Site(), model, plugins: { callbacks: { config: { allowHosts: [address] } } } }
  const [one, two] = await Promise.all([join(options), join(options)])
  const asked = (prompt: string): number =>
    model.requests.filter((request) => promptOf(request).includes(prompt)).length

  const due = new Date(Date.now() + 2000)
  const cron = `${due.getUTCSeconds()} ${due.getUTCMinutes()} ${due.getUTCHours()} * * *`
  await one.send('PUT', 'schedules/daily', {
    cron,
    timezone: 'UTC',
    prompt: 'Tick.',
    callbackUrl: `http://${address}/tick`,
  })
  const awaited = two.post('task', { prompt: 'Slow.', callbackUrl: `http://${address}/slow` })
  await vi.waitUntil(() => asked('Slow.'), { timeout: 60_000 })

  await postgres.stop('immediate')
  gate.resolve()
  for (const refused of [await one.post('task', { prompt: 'No.' }), await one.get('health')]) {
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1'])
  }
  await postgres.start()
  expect((await awaited).body.output).toBe('done')
  await eventually(async () => received.length > 1 && (await one.ctx.store.records('callback').list())).toEqual([])
  expect([asked('Slow.'), asked('Tick.'), received.sort()]).toEqual([1, 1, ['/slow', '/tick']])
})
