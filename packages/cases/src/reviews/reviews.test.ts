import { type Files, gitIn, type TestHostOptions } from '@cinch/core/testing'
import { AS_BOT, eventsOf, startServer, type TestServer } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { NODE, repository } from '../testing'
import type { ReviewRun } from './types'

async function start(files: Files, options: TestHostOptions = {}): Promise<TestServer> {
  const server = await startServer({ preset: 'coding', site: repository(files), ...options })
  await server.ctx.projects.register('.')
  return server
}

const drive = ({ host }: TestServer): string => `projects/${encodeURIComponent(host.workspace.path)}/drive`
const statuses = ({ tasks }: ReviewRun): string => tasks.map(({ status }) => status).join(' ')
const checking = (command: string) => ({ checks: { config: { commands: [command] } } })

async function review(server: TestServer, scope = {}): Promise<ReviewRun> {
  return server.ctx.reviews.settle((await server.post(drive(server), { scope })).body.run.run_id)
}

async function readUntil(server: TestServer, type: string, headers: Record<string, string>) {
  const events = []
  for await (const event of eventsOf(await server.fetch('stream', { headers }))) {
    if (event.data.type !== 'ready') events.push(event)
    if (event.data.type === type) break
  }
  return events
}

it('opens one case for failing tests, with no model, and streams each task', async () => {
  const handlers =
    '\ufeff# TODO\r\ntry:\r\n    x()\r\nexcept ValueError:\r\n    pass\r\nexcept Exception as e:\r\n    log(e)\r\n'
  const server = await start({ ...NODE.files, 'a.py': handlers, 'b.js': 'function b() { try {} catch {} }' })
  const starts = await Promise.all([1, 2].map(() => server.post(drive(server), {})))
  expect(starts.map(({ status }) => status).sort()).toEqual([202, 409])
  const early = await readUntil(server, 'review/task', { ...AS_BOT, 'last-event-id': '0' })
  const late = await readUntil(server, 'review/ended', { ...AS_BOT, 'last-event-id': early.at(-1)?.id ?? '' })
  const tasks = [...early, ...late]
    .filter(({ event }) => event === 'task')
    .map(({ data }) => `${data.name} ${data.status}`)
  expect(new Set(tasks).size).toBe(12)
  expect(tasks).toHaveLength(12)

  const { run } = (await server.get(drive(server))).body
  expect(statuses(run)).toBe('complete complete error complete complete complete')
  expect(run).toMatchObject({ status: 'error', verdict: 'failed' })
  expect(run.tasks[0].result).toMatchObject({ file_count: 5, git: { branch: 'main' } })
  expect(run.tasks[1].result.llm.status).toBe('unavailable')
  expect(run.tasks[3].result).toMatchObject({
    markers: { TODO: 1 },
    handlers: [
      { path: 'a.py', line: 4, kind: 'empty' },
      { path: 'a.py', line: 6, kind: 'catch_all' },
      { path: 'b.js', line: 1, kind: 'empty' },
    ],
  })
  expect(late).toContainEqual(expect.objectContaining({ event: 'case' }))
  expect((await review(server, { mode: 'fast' })).case_id).toBe(run.case_id)
  expect(await server.ctx.cases.get(run.case_id)).toMatchObject({ source_count: 2 })

  server.host.workspace.write(NODE.fix.file_path, NODE.fix.content)
  expect(await review(server)).toMatchObject({ status: 'complete', verdict: 'passed', case_id: null })
  expect((await server.ctx.projects.stats('.')).reviews).toEqual({ total: 3, by_verdict: { failed: 2, passed: 1 } })

  const { secret } = await server.ctx.access.tokens.create('bot', {})
  const seen = await readUntil(server, 'review/ended', { authorization: `Bearer ${secret}`, 'last-event-id': '0' })
  expect(seen.map(({ event }) => event)).not.toContain('case')
})

it('opens no case, and does not pass, when the tests did not run', async () => {
  const none = await start({ 'a.js': '// FIXME' })
  const run = await review(none, { components: { static: false } })
  expect(statuses(run)).toBe('complete complete skipped skipped skipped complete')
  expect(run).toMatchObject({ verdict: 'incomplete', case_id: null })

  const missing = await none.restart({ defaults: checking('no-such-runner') })
  expect(await review(missing)).toMatchObject({ status: 'error', verdict: 'incomplete', case_id: null })
})

it('stops on a cancel, and after a restart runs the tests again until they time out', async () => {
  const first = await start(NODE.files, { defaults: checking('sleep 60') })
  const testing = (): Promise<void> =>
    new Promise((resolve) => first.ctx.on('session/event', ({ type }) => void (type === 'tool/start' && resolve())))
  await Promise.all([testing(), first.post(drive(first), {})])
  const { run } = (await first.post(`${drive(first)}/cancel`)).body
  expect(run).toMatchObject({ status: 'cancelled', verdict: 'incomplete', case_id: null })
  expect(gitIn(first.host.workspace.path, 'worktree', 'list').split('\n')).toHaveLength(1)

  await Promise.all([testing(), first.post(drive(first), {})])
  const reviews = { config: { full: { testSeconds: 0.2 } } }
  const server = await first.restart({ defaults: { ...checking('sleep 60'), reviews } })
  await readUntil(server, 'case/opened', { ...AS_BOT, 'last-event-id': '0' })
  const resumed = await server.ctx.reviews.settle((await server.get(drive(server))).body.run.run_id)
  expect(resumed.tasks[2]).toMatchObject({ status: 'error', result: { outcome: 'timed_out' } })
  expect(resumed.case_id).toEqual(expect.any(String))
})
