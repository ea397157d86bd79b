import { needs } from '@cinch/core/testing'
import { AS_BOT, AS_PERSON } from '@cinch/webserver/testing'
import fc from 'fast-check'
import { expect, it, vi } from 'vitest'
import { grantOf, openCase, QUICK_CHECK, startCases } from '../testing'
import { ACTIONS, GATE_ACTIONS } from './transitions'

const OPEN_TO_ALL = { ...QUICK_CHECK, http: { config: { requestsPerMinute: 100_000, failuresPerMinute: 100_000 } } }
const GATED = { REPAIRING: 'approve_plan', RELEASED: 'approve_release', ROLLED_BACK: 'approve_rollback' }

const Call = fc.record({
  kind: fc.constantFrom('act', 'act', 'mint', 'mint and spend', 'mint as a bot', 'answer as a bot'),
  action: fc.constantFrom(...ACTIONS, 'retry_repair'),
  token: fc.nat(),
})

needs('bwrap')('passes no gate without its own grant, whatever is called in whatever order', async () => {
  const server = await startCases({ plugins: OPEN_TO_ALL })
  // Those of earlier cases stay in the pool, as do spent ones.
  const pool = [{ approval_token: undefined }, { approval_token: 'made up' }]
  const reached = new Set()

  async function play(id, { kind, action, token }, spent) {
    const before = await server.ctx.cases.get(id)
    const target_ref = action.endsWith('plan') ? before.base_commit : (before.patch_ref ?? 'none')
    const isGranted = kind === 'mint and spend'
    if (kind === 'mint as a bot')
      expect((await server.post(`cases/${id}/approval-grant`, { action, target_ref, approver: 'bot' })).status).toBe(
        403,
      )
    if (kind === 'answer as a bot')
      for (const approval of (await server.get('approvals')).body.approvals)
        expect((await server.post(`approvals/${approval.id}`, { decision: 'allow' }, AS_BOT)).status).toBe(403)
    if (kind === 'mint' || isGranted) pool.push(...[(await grantOf(server, id, action)).body.grant ?? []].flat())
    if (kind !== 'act' && !isGranted) return
    const grant = isGranted ? pool.at(-1) : pool[token % pool.length]
    const { status } = await server.post(`cases/${id}/actions`, { action, approval_token: grant.approval_token })
    if (status !== 200) return expect((await server.ctx.cases.get(id)).status).toBe(before.status)
    if (GATE_ACTIONS.includes(action)) {
      expect(grant).toMatchObject({ case_id: id, action })
      expect(spent).not.toContain(grant)
      spent.push(grant)
    }
    await server.ctx.cases.settle(id)
  }

  let opened = 0
  await fc.assert(
    fc.asyncProperty(fc.array(Call, { minLength: 30, maxLength: 40 }), async (sequence) => {
      const { case_id: id } = await openCase(server, `Report ${++opened}`)
      const spent = []
      // Runs start at each gate in turn, since chance alone would seldom get that far.
      const start = Object.values(GATED)
        .slice(0, opened % 3)
        .map((action) => ({ kind: 'mint and spend', action }))
      for (const call of [...start, ...sequence]) await play(id, call, spent)
      for (const { data } of await server.host.events('case/moved', id)) {
        reached.add(data.to)
        if (GATED[data.to]) expect(spent.map(({ action }) => action)).toContain(GATED[data.to])
      }
    }),
    { seed: 9, numRuns: 6, endOnFailure: true },
  )
  expect([...reached]).toEqual(expect.arrayContaining(['REPAIRING', 'RELEASED', 'ESCALATED', 'CLOSED']))
})

it('binds a grant to its target, lets it expire, spends it once and stores only its hash', async () => {
  const server = await startCases()
  const { case_id: id } = await openCase(server)
  const spend = (approval_token, more) =>
    server.post(`cases/${id}/actions`, { action: 'reject_plan', approval_token, ...more })
  const wrong = { action: 'approve_plan', target_ref: 'f'.repeat(40), approver: 'reviewer' }
  expect((await server.post(`cases/${id}/approval-grant`, wrong, AS_PERSON)).status).toBe(409)
  const { approval_token, expires_at } = (await grantOf(server, id, 'reject_plan')).body.grant

  expect((await spend(undefined)).status).toBe(403)
  expect((await spend(approval_token, { action: 'approve_plan' })).status).toBe(403)
  expect((await spend(approval_token, { target_ref: wrong.target_ref })).status).toBe(409)
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(expires_at))
  expect((await spend(approval_token)).status).toBe(401)
  clock.mockRestore()

  const racing = await Promise.all([1, 2, 3].map(() => spend(approval_token)))
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 401, 401])
  expect((await server.post(`cases/${id}/actions`, { action: 'retry_repair' })).status).toBe(409)
  expect(JSON.stringify(await server.ctx.store.read(id, 0, 1000))).not.toContain(approval_token)
})
