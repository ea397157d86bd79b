import { childId, ModelError } from '@cinch/core'
import { calls, gitIn, needs, says, scriptedModel } from '@cinch/core/testing'
import { AS_PERSON } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import {
  grantOf,
  NODE,
  openCase,
  PYTHON,
  pass,
  QUICK_CHECK,
  REPORTS,
  rewrite,
  roleOf,
  roles,
  startCases,
} from '../testing'

const contextsOf = (model, role) =>
  model.requests
    .filter((request) => roleOf(request) === role && request.toolResults.length === 0)
    .map(({ messages }) => JSON.parse(/^\{$.*^\}$/ms.exec(messages.map(({ text }) => text).join('\n'))[0]))

for (const [language, sample] of Object.entries({ Node: NODE, Python: PYTHON }))
  needs('bwrap', 'python3')(
    `takes a ${language} repository from a failing test to a release and a rollback`,
    async () => {
      const server = await startCases({ sample })
      const { workspace } = server.host
      const { file_path, content } = sample.fix
      workspace.write('notes.txt', 'not committed')
      const git = (...args) => gitIn(workspace.path, ...args)

      const planned = await openCase(server)
      const id = planned.case_id
      expect(planned).toMatchObject({ status: 'PLAN_APPROVAL', priority: 'high', risk_level: 'medium' })
      // As a crash leaves it between a role's record and the removal of its checkout.
      await server.ctx.worktrees.create(await server.ctx.sessions.get(id), childId(id, 'job 2'))
      expect(await pass(server, id, 'approve_plan')).toMatchObject({ pending_action: 'approve_release' })
      const { checks, patch } = (await server.ctx.cases.read(id)).state
      expect([checks.before.run.outcome, checks.after.run.outcome]).toEqual(['failed', 'passed'])
      expect(patch).toMatchObject({ files_changed: [file_path], flags: [] })

      const { release } = await pass(server, id, 'approve_release')
      expect(git('show', `${release.branch}:${file_path}`)).toBe(content.trim())
      expect(git('rev-parse', `${release.branch}^`)).toBe(planned.base_commit)
      const { status, rollback } = await pass(server, id, 'approve_rollback')
      expect(status).toBe('ROLLED_BACK')
      expect(git('diff', 'main', rollback.branch)).toBe('')

      expect((await server.post(`cases/${id}/actions`, { action: 'close_case' })).body.case.closed_at).toBeTruthy()
      await server.ctx.cases.settle(id)
      expect(git('status', '--porcelain')).toBe('?? notes.txt')
      expect(git('for-each-ref', '--format=%(refname:short)').split('\n')).toEqual([release.branch, 'main'])
      expect(server.ctx.worktrees.list(workspace.path)).toEqual([])
      expect((await server.get(`cases/${id}/verify`)).body).toMatchObject({ ok: true })
      expect(server.host.warnings).toEqual([])
    },
  )

needs('bwrap')('rejects a bad patch that the models call good, and shows its failure to the retry', async () => {
  const work = { repair: rewrite({ file_path: 'sum.js', content: 'exports.sum = () => 41\n' }) }
  const model = roles(work)
  const server = await startCases({ model, plugins: QUICK_CHECK })
  const { case_id: id } = await openCase(server)
  expect(await pass(server, id, 'approve_plan')).toMatchObject({
    status: 'PATCH_REJECTED',
    reason: expect.stringContaining('exited with 1'),
  })

  work.repair = rewrite({ file_path: 'sum.test.js', content: '' })
  await server.post(`cases/${id}/actions`, { action: 'retry_repair' })
  expect((await server.ctx.cases.settle(id)).status).toBe('RELEASE_APPROVAL')
  expect(contextsOf(model, 'repair')[1].discarded_attempt.checks_after[0].output).toContain('41 == 3')
  const [gate] = (await server.get('approvals')).body.approvals
  expect(gate.detail).toContain('Warning: It changes a test: sum.test.js')

  const stale = (await grantOf(server, id, 'approve_release')).body.grant.approval_token
  await pass(server, id, 'reject_release', 'Leave the test alone.')
  await server.post(`cases/${id}/actions`, { action: 'retry_repair' })
  await server.ctx.cases.settle(id)
  expect(contextsOf(model, 'repair')[2].discarded_attempt.why).toContain('Leave the test alone.')
  const spent = await server.post(`cases/${id}/actions`, { action: 'approve_release', approval_token: stale })
  expect(spent.status).toBe(409)
})

needs('bwrap')('retries with the check that was configured after one could not run', async () => {
  let server = await startCases({ plugins: { checks: { config: { commands: ['missing-runner'] } } } })
  const { case_id: id } = await openCase(server)
  expect((await pass(server, id, 'approve_plan')).reason).toContain('configure another check')

  server = await server.restart({ plugins: QUICK_CHECK })
  await server.post(`cases/${id}/actions`, { action: 'retry_repair' })
  expect((await server.ctx.cases.settle(id)).status).toBe('RELEASE_APPROVAL')
  expect((await server.ctx.cases.read(id)).state.checks.before.run.outcome).toBe('failed')
})

needs('bwrap')('holds each role to its limits, and keeps a conflicting release at its gate', async () => {
  const work = {}
  const model = roles(work)
  const server = await startCases({ model, plugins: QUICK_CHECK })
  const { workspace, site } = server.host
  const secret = site.userHome.write('diary.txt', 'canary')
  Object.assign(work, {
    triage: [calls('write', NODE.fix), calls('bash', { command: 'true' }), calls('read', { file_path: secret })],
    diagnosis: [calls('bash', { command: 'true', network: true }), calls('bash', { command: 'echo x > sum.js' })],
    repair: [calls('write', { file_path: workspace.join('sum.js'), content: 'x' }), ...rewrite(NODE.fix)],
  })
  const { case_id: id } = await openCase(server)
  const [gate] = (await server.get('approvals')).body.approvals
  expect((await server.post(`approvals/${gate.id}`, { decision: 'allow' })).status).toBe(403)
  await server.post(`approvals/${gate.id}`, { decision: 'allow' }, AS_PERSON)
  expect((await server.ctx.cases.settle(id)).status).toBe('RELEASE_APPROVAL')
  const resultsOf = (role) => model.requests.findLast((request) => roleOf(request) === role).toolResults
  const refused = expect.stringMatching(/DENIED|UNKNOWN_TOOL|Read-only file system/)
  expect(resultsOf('triage')).toEqual([refused, refused, refused])
  expect(resultsOf('diagnosis')).toEqual([refused, refused])
  expect(resultsOf('repair')[0]).toEqual(refused)
  expect(gitIn(workspace.path, 'status', '--porcelain')).toBe('')

  workspace.write('sum.js', 'exports.sum = (a, b) => a * b\n')
  gitIn(workspace.path, 'commit', '-am', 'Multiply')
  await expect(pass(server, id, 'approve_release')).rejects.toThrow('sum.js')
  const [release] = (await server.get('approvals')).body.approvals
  await server.post(`approvals/${release.id}`, { decision: 'allow' }, AS_PERSON)
  expect(await server.ctx.cases.settle(id)).toMatchObject({
    status: 'RELEASE_APPROVAL',
    reason: expect.stringMatching(/sum\.js/),
  })

  const direct = await server.post('mcp/tool', { name: 'run_check', arguments: { command: 'true', timeoutMs: 1000 } })
  expect(direct.body.error).toContain('Only the host')

  const rpc = await server.connect({ authorization: AS_PERSON.authorization })
  const { sandbox_ref } = await server.ctx.cases.get(id)
  for (const session of [id, sandbox_ref]) {
    await expect(rpc.call('session/prompt', { session, text: 'Release it.' })).rejects.toThrow('evidence')
    await expect((await server.ctx.cinch.getSession(session)).rename('Other')).rejects.toThrow('evidence')
    await expect(server.ctx.sessions.remove(session)).rejects.toThrow('evidence')
    await expect((await server.ctx.cinch.getSession(session)).rewind()).rejects.toThrow('evidence')
  }
})

needs('bwrap')('resumes after a crash in each state', async () => {
  // The host dies once in place of each of these events, every time that it comes up.
  const fatal = ['case/moved', 'case/job', 'case/role', 'case/checked', 'case/landed', 'case/retrospective']
  const died = new Set()
  let id = ''
  const crashBefore = (rows) => {
    const row = rows.find(({ type }) => fatal.includes(type))
    const place = row && !rows.some(({ type }) => type === 'case/decided') && `${row.type} ${row.data.slice(0, 24)}`
    return Boolean(place && !died.has(place) && died.add(place))
  }
  let server = await startCases({ crashBefore, plugins: QUICK_CHECK })
  const crashedIn = new Set()
  async function through(action) {
    const doing = action().catch(() => server.host.crashed)
    for (
      let result = await doing;
      !result;
      result = await server.ctx.cases.settle(id).catch(() => server.host.crashed)
    ) {
      server = await server.restart({ crashBefore, plugins: QUICK_CHECK })
      id ||= (await server.ctx.cases.list({ limit: 1 }))[0].case_id
      crashedIn.add((await server.ctx.cases.get(id)).status)
    }
    server = await server.restart({ crashBefore, plugins: QUICK_CHECK })
    return (await server.ctx.cases.settle(id)).status
  }
  const close = async () => {
    await server.post(`cases/${id}/actions`, { action: 'close_case' })
    return server.ctx.cases.settle(id)
  }

  expect(await through(() => openCase(server))).toBe('PLAN_APPROVAL')
  expect(await through(() => pass(server, id, 'approve_plan'))).toBe('RELEASE_APPROVAL')
  expect(await through(() => pass(server, id, 'approve_release'))).toBe('RELEASED')
  expect(await through(() => pass(server, id, 'approve_rollback'))).toBe('ROLLED_BACK')
  expect(await through(close)).toBe('CLOSED')
  expect([...crashedIn]).toEqual(
    expect.arrayContaining(['RECEIVED', 'TRIAGED', 'DIAGNOSED', 'REPAIRING', 'VERIFYING', 'RELEASED', 'ROLLED_BACK']),
  )
  expect(gitIn(server.host.workspace.path, 'rev-list', '--count', '--branches')).toBe('3')
  expect((await server.get(`cases/${id}/verify`)).body).toMatchObject({ ok: true })
})

it('never waits or fails without saying why', async () => {
  let server = await startCases({ model: undefined })
  const held = await openCase(server)
  expect(held).toMatchObject({
    status: 'RECEIVED',
    reason: expect.stringMatching(/waits for a model/),
    deadline: expect.any(String),
  })

  const replies = [() => Promise.reject(new ModelError('AUTH', 'The key is wrong.'))]
  server = await server.restart({ model: scriptedModel(() => replies[0]()) })
  expect(await server.ctx.cases.settle(held.case_id)).toMatchObject({
    status: 'ESCALATED',
    reason: expect.stringMatching(/key is wrong/),
  })
  expect((await server.post(`cases/${held.case_id}/actions`, { action: 'retry_repair' })).status).toBe(409)

  replies[0] = () => says('All is well.')
  expect(await openCase(server, 'Another thing.')).toMatchObject({
    status: 'ESCALATED',
    reason: expect.stringMatching(/without its report/),
  })

  const asked = new Promise((resolve) => (replies[0] = () => new Promise(resolve)))
  const opening = openCase(server, 'A third thing.')
  await asked
  const [{ case_id }] = await server.ctx.cases.list({ status: 'TRIAGED', limit: 1 })
  await server.post(`cases/${case_id}/actions`, { action: 'cancel', reason: 'A mistake.' })
  expect(await opening).toMatchObject({ status: 'ESCALATED', reason: expect.stringMatching(/A mistake/) })
  expect(server.ctx.worktrees.list(server.host.workspace.path)).toEqual([])

  server = await server.restart({ model: roles({ triage: [calls('report', REPORTS.triage)] }) })
  const waiting = await openCase(server, 'A fourth thing.')
  server = await server.restart({ model: roles(), plugins: { cases: { config: { waitDays: 1e-9 } } } })
  await server.host.waitFor('turn/end', waiting.case_id)
  expect(await server.ctx.cases.settle(waiting.case_id)).toMatchObject({
    status: 'ESCALATED',
    reason: expect.stringMatching(/deadline/),
  })
  expect((await server.get('approvals')).body.approvals).toEqual([])
})
