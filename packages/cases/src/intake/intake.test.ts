import { createHmac } from 'node:crypto'
import { join } from 'node:path'
import { REDACTED } from '@cinch/core'
import { gitIn } from '@cinch/core/testing'
import type { Answer, TestServer } from '@cinch/webserver/testing'
import { expect, it, onTestFinished, vi } from 'vitest'
import { readArtifact } from '../evidence/artifacts'
import { startCases } from '../testing'

const TRACE = 'TypeError: a is not a number\n    at sum (/ci/shop/sum.js:1:9)'
const SECRET = 'webhook-secret-0123456789'

function later(minutes: number): void {
  vi.setSystemTime(Date.now() + minutes * 60_000)
  onTestFinished(() => void vi.useRealTimers())
}

async function member({ ctx }: TestServer, name: string, folder: string): Promise<Record<string, string>> {
  const { secret } = await ctx.access.tokens.create(name, await ctx.access.workspaces.rights({ workspaces: [folder] }))
  return { authorization: `Bearer ${secret}` }
}

it('stores each delivery once and each incident in one case, across servers, clones and owners', async () => {
  const server = await startCases()
  const second = await startCases({ site: server.host.site })
  const root = server.host.workspace.path
  const burst = (report: (at: number) => object): Promise<Answer[]> =>
    Promise.all([0, 1, 2, 3].map((at) => (at % 2 ? server : second).post('cases', report(at))))
  const statuses = (answers: Answer[]): number[] => answers.map(({ status }) => status).sort()

  const log = `${'Installing\n'.repeat(2000)}TOKEN=abcdef123456\n${TRACE}`
  const opened = await burst((at) => ({ raw_content: log, client_nonce: `run-${at}`, fingerprint: `${at}` }))
  expect(opened.map(({ body }) => body.joined).sort()).toEqual([false, true, true, true])
  const id = opened[0]?.body.case.case_id
  const { log: stored, state } = await server.ctx.cases.read(id)
  const original = await readArtifact(stored, state.observations[0]?.artifact_id ?? '')
  expect(original.toString()).toBe(log.replace('abcdef123456', REDACTED))
  expect(state.observations[0]?.raw_content).toContain(TRACE)

  const repeat = { raw_content: TRACE, client_nonce: 'again' }
  const repeats = await burst(() => repeat)
  expect(statuses(repeats)).toEqual([201, 409, 409, 409])
  expect(statuses(await burst(() => ({ raw_content: 'Slow.', client_nonce: 'words' })))).toEqual([202, 409, 409, 409])

  gitIn(root, 'clone', '.', 'copy')
  const fromClone = await server.post('cases', { raw_content: TRACE, repository_ref: 'copy' })
  expect(fromClone.body.case).toMatchObject({ case_id: id, source_count: 6 })
  const guest = await member(server, 'guest', root)
  const theirs = (await server.post('cases', repeat, guest)).body
  expect(theirs).toMatchObject({ joined: false, case: { incident_signature: fromClone.body.case.incident_signature } })
  expect((await server.get('observations', guest)).body.count).toBe(0)
  const [held] = (await server.get('observations')).body.observations
  expect((await server.post(`observations/${held.observation_id}/open`, {}, guest)).status).toBe(404)

  const mine = { source_type: 'log', raw_content: 'From a terminal.', open: true }
  const byHand = await server.ctx.intake.submit({ ...mine, repository_ref: root }, { id: 'local' })
  const joined = (await server.post('cases', mine)).body
  expect(byHand).toMatchObject({ case: { case_id: joined.case.case_id } })
  const cancel = (as?: typeof guest) => server.post(`cases/${joined.case.case_id}/actions`, { action: 'cancel' }, as)
  expect([(await cancel(guest)).status, (await cancel()).status]).toEqual([404, 200])

  const part = await member(server, 'part', join(root, 'copy'))
  expect((await server.post('cases', { raw_content: TRACE, repository_ref: root }, part)).status).toBe(403)
  gitIn(root, 'init', 'empty')
  const empty = await server.post('cases', { raw_content: TRACE, repository_ref: 'empty' })
  expect([empty.status, empty.body.error]).toEqual([400, expect.stringContaining('no commit')])
  expect((await server.post('cases', {})).status).toBe(400)

  await server.ctx.cases.act(id, { action: 'cancel' }, { id: 'local' })
  later(6)
  expect((await server.post('cases', repeat)).body.joined).toBe(false)
})

it('holds incomplete signals until they are opened, dropped or due', async () => {
  const server = await startCases()
  const first = (await server.post('cases', { raw_content: '合计不对。', open: true })).body.case
  expect(first.title).toBe('合计不对。')
  const hold = async (raw_content: string): Promise<Answer['body']> =>
    (await server.post('cases', { raw_content, extracted_signals: { keywords: ['sum'] } })).body
  const [now, dropped, due] = [await hold('Now'), await hold('Dropped'), await hold('Due')]
  expect(now).toMatchObject({ pending: true, candidates: [{ case_id: first.case_id, confidence: 0.5 }] })
  expect(Date.parse(now.deadline) - Date.now()).toBeGreaterThan(3.9 * 3_600_000)
  expect((await server.post(`observations/${now.observation_id}/open`)).body.case.title).toBe('Now')
  const deliveries = server.ctx.store.records('case/delivery')
  await deliveries.add('long ago', { observation_id: 'old', received_at: '', dropped_at: 1 })
  expect((await server.send('DELETE', `observations/${dropped.observation_id}`)).status).toBe(200)
  expect((await deliveries.list()).filter(({ data }) => data.dropped_at)).toMatchObject([
    { data: { observation_id: dropped.observation_id } },
  ])
  expect(await server.ctx.intake.pending()).toMatchObject([{ observation_id: due.observation_id }])

  await server.host.host.close()
  later(241)
  const [{ ctx }] = await Promise.all([server.restart(), server.restart()])
  await expect.poll(() => ctx.intake.pending(), { timeout: 10_000 }).toEqual([])
  const cases = await ctx.cases.list({ limit: 10 })
  expect(cases.map(({ title, source_count }) => `${title} ${source_count}`).sort()).toEqual([
    'Due 1',
    'Now 1',
    '合计不对。 1',
  ])
})

it('opens cases for signed GitHub deliveries from trusted people and watched branches', async () => {
  const github = { repositories: { 'Shop/Cart': '.' }, casesPerHour: 4 }
  let server = await startCases({
    env: { CINCH_GITHUB_WEBHOOK_SECRET: SECRET },
    defaults: { 'case-intake-routes': { config: { github } } },
  })
  const repository = { full_name: 'shop/cart', default_branch: 'main' }
  let deliveries = 0
  async function deliver(
    event: string,
    payload: object,
    { id = `${++deliveries}`, secret = SECRET, isForm = false } = {},
  ) {
    const json = JSON.stringify({ repository, ...payload }, null, 2)
    const body = isForm ? `${new URLSearchParams({ payload: json })}` : json
    const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`
    const headers = { 'x-github-event': event, 'x-github-delivery': id, 'x-hub-signature-256': signature }
    const response = await server.fetch('webhooks/github', { method: 'POST', headers, body })
    return { status: response.status, ...((await response.json()) as object) }
  }
  const issue = (title: string, author_association: string): object => ({
    action: 'opened',
    issue: { title, body: null, author_association },
  })
  const failed = { name: 'CI', conclusion: 'failure', head_branch: 'main', head_repository: repository }
  const run = (changes = {}): object => ({ action: 'completed', workflow_run: { ...failed, ...changes } })
  const [opens, ignored] = [
    { status: 201, joined: false },
    { status: 200, ignored: expect.any(String) },
  ]

  expect(await deliver('ping', {})).toEqual({ status: 200, ok: true })
  expect(await deliver('issues', issue('A', 'OWNER'), { secret: 'another' })).toMatchObject({ status: 401 })
  expect(await deliver('issues', issue('A', 'NONE'))).toMatchObject(ignored)
  expect(await deliver('issues', { ...issue('A', 'OWNER'), repository: { full_name: 'x/y' } })).toMatchObject(ignored)
  for (const changes of [
    { conclusion: 'success' },
    { head_branch: 'try' },
    { head_repository: { full_name: 'x/cart' } },
  ])
    expect(await deliver('workflow_run', run(changes))).toMatchObject(ignored)

  const labelled = { ...issue('A', 'NONE'), action: 'labeled', label: { name: 'Cinch' } }
  expect(await deliver('issues', labelled, { id: 'first' })).toMatchObject(opens)
  later(10)
  expect(await deliver('issues', labelled, { id: 'first' })).toMatchObject({ status: 200, duplicate: true })
  expect(await deliver('issues', issue('乙', 'MEMBER'), { isForm: true })).toMatchObject(opens)
  expect(await deliver('workflow_run', run())).toMatchObject(opens)
  expect(await deliver('workflow_run', run({ head_sha: 'next' }))).toMatchObject({ joined: true })
  const check_run = { name: 'lint', conclusion: 'timed_out', check_suite: { head_branch: 'main' } }
  expect(await deliver('check_run', { action: 'completed', check_run })).toMatchObject(opens)
  server = await server.restart()
  expect(await deliver('issues', issue('C', 'OWNER'))).toMatchObject({ status: 429 })
  expect((await server.get('cases')).body.count).toBe(4)
})
