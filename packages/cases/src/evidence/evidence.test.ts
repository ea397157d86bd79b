import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '@cinch/core'
import { calls } from '@cinch/core/testing'
import { AS_PERSON } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { contextFor } from '../case/context'
import { NODE, openCase, pass, QUICK_CHECK, rewrite, roles, startCases } from '../testing'
import { attachment, storing } from './artifacts'
import { verifyBundle } from './bundle'
import type { Evidence } from './types'

/** As a forger would, with every hash made anew. */
function rechained(session: string, lines: string[]): string[] {
  let hash = ''
  const events = lines.map((line, at) => {
    const event = { ...JSON.parse(line), seq: at + 1 }
    const { seq, type, version, time, key, data } = event
    hash = sha256(`${JSON.stringify([hash, session, seq, type, version, time, key ?? null])}\n${JSON.stringify(data)}`)
    return JSON.stringify({ ...event, hash })
  })
  return [JSON.stringify({ type: 'cinch/export', version: 1, session, head: { seq: lines.length, hash } }), ...events]
}

it('shows, exports and checks the evidence of a released case, and learns from it what a person verifies', async () => {
  const model = roles({ repair: [...rewrite(NODE.fix), calls('bash', { command: 'true' })] })
  const server = await startCases({ model, plugins: QUICK_CHECK })
  const { case_id: id, repository_ref } = await openCase(server)
  expect(await pass(server, id, 'approve_plan')).toMatchObject({ status: 'RELEASE_APPROVAL' })
  expect((await server.post(`cases/${id}/retrospective`)).status).toBe(409)
  await pass(server, id, 'approve_release')
  await server.post(`cases/${id}/actions`, { action: 'close_case' })
  const { chain_anchor: anchor } = await server.ctx.cases.settle(id)

  const evidence: Evidence = (await server.get(`cases/${id}/evidence`)).body.evidence
  const { tool_runs, approvals, patches, retrospective, knowledge_records } = evidence
  expect(evidence.chain).toMatchObject({ ok: true, anchor, caveat: expect.stringContaining('With no anchor') })
  expect(tool_runs.flatMap(({ exit_code }) => exit_code ?? [])).toEqual([1, 0, 0])
  expect(tool_runs.find(({ tool }) => tool === 'bash')).toMatchObject({
    command_template: 'bash {command}',
    policy_version: expect.stringMatching(/\+[0-9a-f]{12}$/),
  })
  expect(tool_runs.find(({ tool }) => tool === 'write')?.approval_id).toBe(approvals[0]?.grant_id)
  expect(JSON.stringify(evidence)).not.toContain('token_hash')
  const page = (await server.get(`cases/${id}/evidence?after=1&limit=2`)).body.evidence
  expect(page).toMatchObject({ tool_runs: tool_runs.slice(1, 3), tool_runs_next: 3 })
  const artifact = (name?: string) => server.get(`cases/${id}/artifacts/${name}`)
  expect((await artifact(patches[0]?.diff)).body).toContain(`+${NODE.fix.content}`)
  expect((await artifact(retrospective?.report_artifact_id)).body).toContain(`on cinch/fix-${id}`)
  expect((await artifact('none')).status).toBe(404)

  const lines: string[] = (await (await server.fetch(`cases/${id}/export`)).text()).trimEnd().split('\n')
  const file = join(repository_ref, 'bundle.jsonl')
  const verify = (edited: string[], expected?: string) => {
    writeFileSync(file, `\ufeff${edited.join('\r\n\r\n')}`)
    return verifyBundle(file, expected)
  }
  expect(await verify(lines, anchor)).toEqual({ ...evidence.chain, caveat: null })
  const [, child = 0, next = 0] = lines.flatMap((line, at) => (line.startsWith('{"type":"cinch/export"') ? at : []))
  const [events, rest] = [lines.slice(1, child), lines.slice(child)]
  const forged = (keeps: (line: string) => boolean) => [...rechained(id, events.filter(keeps)), ...rest]
  const otherChild = lines.slice(child + 1, next).map((line) => line.replace('A wrong sum', 'Nothing'))
  const damages: [string, string[], string?][] = [
    ['no case in it', []],
    ['was altered', lines.map((line) => line.replace('"approver":"reviewer"', '"approver":"other"'))],
    ['removed or moved', lines.toSpliced(5, 1)],
    ['removed or moved', lines.toSpliced(5, 2, ...lines.slice(5, 7).reverse())],
    ['tail was cut', lines.toSpliced(child - 1, 1)],
    ['does not start a case', rest],
    ['is missing', lines.toSpliced(child, next - child)],
    [
      'the case recorded',
      lines.toSpliced(child, next - child, ...rechained(evidence.agent_runs[0]?.session ?? '', otherChild)),
    ],
    ['is missing', lines.slice(0, -1)],
    ['was changed', lines.map((line) => line.replace('"base64":"', '"base64":"AAAA'))],
    ['no unspent grant', forged((line) => !line.includes('"case/granted"'))],
    ['passes a gate', forged((line) => !line.includes('"case/decided"'))],
    ['No event has the given anchor', forged((line) => !line.includes('"case/retrospective"')), anchor],
    ['vouches for none', lines, JSON.parse(events[3] ?? '').hash],
  ]
  for (const [problem, edited, expected] of damages)
    expect(await verify(edited, expected)).toMatchObject({ ok: false, problem: expect.stringContaining(problem) })

  const entry = knowledge_records.find(({ category }) => category === 'root_cause')
  const review = (decision: string, headers = AS_PERSON) =>
    server.post(`knowledge/${entry?.knowledge_id}/review`, { decision, reviewer: 'someone else' }, headers)
  const { log, state } = await server.ctx.cases.read(id)
  const reused = async () => [
    (await server.ctx.memory.open(repository_ref)).list().length,
    JSON.parse(await contextFor(server.ctx.kernel, log, state, 'triage')).verified_knowledge.length,
  ]
  expect((await server.post(`knowledge/${entry?.knowledge_id}/review`, { decision: 'verified' })).status).toBe(403)
  expect(await reused()).toEqual([0, 0])
  const [{ body }] = await Promise.all([review('verified'), review('verified')])
  expect(body.record).toMatchObject({ status: 'verified', reviewer: expect.not.stringContaining('someone') })
  expect(await reused()).toEqual([1, 1])
  await review('rejected')
  expect(await reused()).toEqual([0, 0])
  expect((await server.get('knowledge?status=rejected')).body.count).toBe(1)

  const stored = async () => (await server.get(`cases/${id}/verify?anchor=${anchor}`)).body
  expect(await stored()).toMatchObject({ ok: true, caveat: expect.stringContaining('3 later events') })
  await server.ctx.store.remove(patches[0]?.session ?? '')
  expect(await stored()).toMatchObject({ ok: false, problem: expect.stringContaining('is missing') })
  const { drafts } = storing(attachment('intake', 'True'))
  await log.commit(drafts, { blobs: new Map([[sha256('True'), Buffer.from('False')]]) })
  expect(await stored()).toMatchObject({
    first_bad_sequence: log.head.seq,
    problem: expect.stringContaining('changed'),
  })
  expect((await artifact(sha256('True'))).body.code).toBe('BROKEN_CHAIN')
}, 60_000)

it('makes one retrospective under concurrent requests, and another only after a retry', async () => {
  const server = await startCases({ model: roles({ repair: [calls('glob', { pattern: '*' })] }) })
  const { case_id: id } = await openCase(server)
  expect(await pass(server, id, 'approve_plan')).toMatchObject({ status: 'ESCALATED' })
  const ask = async () => (await server.post(`cases/${id}/retrospective`)).body.retrospective
  const answers = await Promise.all([ask(), ask(), ask()])
  expect(answers.filter(({ regenerated }) => regenerated)).toHaveLength(1)

  for (const action of ['retry_repair', 'close_case']) {
    await server.post(`cases/${id}/actions`, { action })
    await server.ctx.cases.settle(id)
  }
  expect(await ask()).toMatchObject({ regenerated: false })
  const { artifacts, knowledge_records }: Evidence = (await server.get(`cases/${id}/evidence`)).body.evidence
  expect(artifacts.filter(({ kind }) => kind === 'retrospective_report')).toHaveLength(2)
  expect(knowledge_records.map(({ category }) => category).sort()).toEqual(['failure', 'failure', 'root_cause'])
}, 60_000)
