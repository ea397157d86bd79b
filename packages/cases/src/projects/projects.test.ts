import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync, statSync } from 'node:fs'
import { Folder, gitIn, says, scriptedModel } from '@cinch/core/testing'
import { AS_PERSON, startServer } from '@cinch/webserver/testing'
import fc from 'fast-check'
import { expect, it, onTestFinished } from 'vitest'
import { repository } from '../testing'
import { look } from './look'
import { Cursor } from './stream/cursor'

const at = (path: string, rest = ''): string => `projects/${encodeURIComponent(path)}${rest}`

it('discovers repositories, and registers only those that the caller may reach', async () => {
  const site = repository()
  const other = new Folder(site.userHome.join('code/商店'), { 'a.py': '' }).path
  for (const path of [other, new Folder(site.userHome.join('node_modules/x')).path]) gitIn(path, 'init', '-b', 'main')
  gitIn(other, 'remote', 'add', 'origin', 'https://me:p@ss@example.invalid/shop.git')
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()', 'private-argument'], { cwd: other })
  onTestFinished(() => void child.kill())
  await once(child, 'spawn')
  const server = await startServer({ site })

  const { body: found } = await server.get('projects/discover')
  expect(found.git).toMatchObject([
    { path: site.workspace.path, branch: 'main', last_commit: { subject: 'Start' } },
    { path: other, name: '商店', remote: 'https://example.invalid/shop.git', last_commit: null },
  ])
  expect(found.processes).toContainEqual({ pid: child.pid, name: 'node', cwd: other })
  expect((await server.get('projects')).body.count).toBe(0)

  expect((await server.post('projects', { workspace: other })).status).toBe(403)
  expect((await server.post('projects', { workspace: site.userHome.path }, AS_PERSON)).status).toBe(400)
  expect((await server.post('projects', { workspace: `${other}/` }, AS_PERSON)).status).toBe(201)
  expect((await server.ctx.access.workspaces.list()).map(({ path }) => path)).toEqual([site.workspace.path, other])
  expect((await server.get('projects')).body.projects).toMatchObject([{ workspace: other, dirty_count: 1 }])

  const { secret } = await server.ctx.access.tokens.create('bot', {})
  const bot = { authorization: `Bearer ${secret}` }
  expect((await server.get('projects', bot)).body.count).toBe(0)
  expect((await server.get('projects/discover', bot)).status).toBe(403)
  expect((await server.get(at(other, '/events'), bot)).status).toBe(404)
  expect((await server.post(at(other, '/drive'), {}, bot)).status).toBe(403)
  expect((await server.send('DELETE', at(other), undefined, bot)).status).toBe(404)

  const { body: summary } = await server.get(`project/summary?workspace=${encodeURIComponent(other)}`)
  expect(summary).toMatchObject({ stats: { cases: { total: 0 } }, llm: { status: 'unavailable' } })
  expect((await server.get('harness')).body.harness.roles[0]).toMatchObject({ role: 'triage', tier: 'read-only' })
  expect((await server.send('DELETE', at(other))).status).toBe(200)
  expect((await server.get('projects')).body.count).toBe(0)
})

it('reports each change once, across rivals and restarts, and writes nothing to the repository', async () => {
  const site = repository()
  const { path } = site.workspace
  const first = await startServer({ site, defaults: { 'project-monitor': false } })
  const project = await first.ctx.projects.register(path)
  const looks = (): Promise<unknown> => Promise.all([1, 2].map(() => look(first.ctx.kernel, project)))
  const indexTime = statSync(site.workspace.join('.git/index')).mtimeMs
  site.workspace.write('sum.js', 'changed')
  site.workspace.write('new 文件.js', '')
  await looks()
  expect(statSync(site.workspace.join('.git/index')).mtimeMs).toBe(indexTime)
  gitIn(path, 'commit', '-am', 'Mend it')
  await looks()
  renameSync(path, `${path}-moved`)
  await looks()
  expect((await first.ctx.projects.get(path)).status).toBe('error')
  renameSync(`${path}-moved`, path)

  const server = await first.restart({ defaults: { 'project-monitor': { config: { seconds: 0.02 } } } })
  const changed = new Promise((resolve) => server.ctx.on('project/changed', resolve))
  gitIn(path, 'commit', '--allow-empty', '-m', 'Again')
  await changed
  expect((await server.post('events', { workspace: path, event_type: 'deploy', note: 'Out' })).status).toBe(202)
  expect((await server.get(at(path, '/events'))).body.events).toMatchObject([
    { event_type: 'deploy', source: 'api' },
    { event_type: 'git_commit', note: 'Again' },
    { event_type: 'git_commit', note: 'Mend it' },
    { event_type: 'file_change', files: ['sum.js', 'new 文件.js'] },
  ])
  const { activity, project: now } = await server.ctx.projects.stats(path)
  expect(activity.at(-1)).toMatchObject({ commits: 2, file_changes: 2 })
  expect(now).toMatchObject({ status: 'watching', error: null })
})

it('answers from stored records alone, with no tools, until they change', async () => {
  const reply = { answer: 'No cases.', follow_ups: ['a', 'b', 'c', 'd'], sources: ['case_totals', 'sum.js'] }
  const model = scriptedModel(() => says(`\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``))
  const site = repository()
  const { path } = site.workspace
  gitIn(path, 'remote', 'add', 'origin', 'https://example.invalid/shop.git')
  const server = await startServer({ site, model })
  await server.post('projects', { workspace: path })
  const ask = async (question = 'How is it?') => (await server.post(at(path, '/assistant'), { question })).body

  expect(await ask()).toMatchObject({
    assistant: { status: 'ok', answer: 'No cases.', follow_ups: ['a', 'b', 'c'], sources: ['case_totals'] },
    cached: false,
  })
  expect(model.lastRequest.tools).toEqual([])
  expect(JSON.stringify(model.lastRequest.messages)).not.toMatch(/example\.invalid|a - b/)
  expect((await ask()).cached).toBe(true)
  await server.post('events', { workspace: path, event_type: 'deploy' })
  expect((await ask()).cached).toBe(false)
  expect((await ask('x'.repeat(1001))).code).toBe('BAD_INPUT')
})

it('keeps a place in a log until no late commit can come before it', () => {
  const cursor = new Cursor('0')
  cursor.pass({ session: 'old', seq: 4, time: 10_000 })
  cursor.pass({ session: 'a', seq: 2, time: 20_000 })
  cursor.pass({ session: 'late', seq: 7, time: 19_000 })
  expect(new Cursor(cursor.id).id).toBe('15000,a:2,late:7')
})

it("reads a stream's place back from its id", () => {
  const event = fc.record({ session: fc.constantFrom('a', 'case-1', 'b'), seq: fc.nat(), time: fc.nat(20_000) })
  const property = fc.property(fc.array(event), (events) => {
    const cursor = new Cursor('0')
    for (const one of events) cursor.pass(one)
    const placeOf = (one) => [one.since, ...events.map(({ session }) => one.seqIn(session))]
    expect(placeOf(new Cursor(cursor.id))).toEqual(placeOf(cursor))
  })
  fc.assert(property, { seed: 1 })
})
