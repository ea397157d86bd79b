import type { ScriptedReply } from '@cinch/core'
import {
  calls,
  type Files,
  initRepository,
  type ScriptedModel,
  Site,
  scriptedModel,
  type TestHostOptions,
} from '@cinch/core/testing'
import { type Answer, AS_PERSON, startServer, type TestServer } from '@cinch/webserver/testing'
import type { Outputs, Role } from './case/roles'
import type { GateAction } from './case/transitions'
import type { Case } from './case/types'

/** A repository whose test fails, and the edit that mends it. */
interface Sample {
  files: Files
  fix: { file_path: string; content: string }
}

export const NODE: Sample = {
  files: {
    'package.json': '{ "name": "shop", "scripts": { "test": "node sum.test.js" } }\n',
    'sum.js': 'exports.sum = (a, b) => a - b\n',
    'sum.test.js': "require('node:assert').equal(require('./sum').sum(1, 2), 3)\n",
  },
  fix: { file_path: 'sum.js', content: 'exports.sum = (a, b) => a + b\n' },
}

/** The check of `NODE`, without the wait for npm. */
export const QUICK_CHECK = { checks: { config: { commands: ['node sum.test.js'] } } }

export const PYTHON: Sample = {
  files: {
    'total.py': 'def total(a, b):\n    return a - b\n',
    'test_total.py':
      'import unittest\nfrom total import total\n\nclass Total(unittest.TestCase):\n' +
      '    def test_adds(self):\n        self.assertEqual(total(1, 2), 3)\n',
  },
  fix: { file_path: 'total.py', content: 'def total(a, b):\n    return a + b\n' },
}

export const REPORTS: Outputs = {
  triage: { priority: 'high', confidence: 0.9, classification: 'bug', symptoms: ['A wrong sum'], evidence_sources: [] },
  diagnosis: {
    hypotheses: [{ description: 'It subtracts.', confidence: 0.9, code_locations: ['sum.js:1'] }],
    impact_scope: 'Every total',
    risk_level: 'medium',
    remediation_strategy: 'Add in place of subtracting.',
  },
  repair: { summary: 'It adds now.', test_results: ['All pass'] },
  verification: { quality_gate_passed: true, checks: ['Read the diff'], recommendation: 'release' },
}

export function repository(files: Files = NODE.files): Site {
  const site = new Site(files)
  initRepository(site.workspace.path)
  return site
}

export function roleOf({ system }: { system: string }): Role | undefined {
  return /You are the (\w+) role/.exec(system)?.[1] as Role | undefined
}

export function rewrite(file: Sample['fix']): ScriptedReply[] {
  return [calls('read', { file_path: file.file_path }), calls('write', file)]
}

/** Each role makes the calls that `work` gives it, one a step, and then claims success. */
export function roles(work: Partial<Record<Role, ScriptedReply[]>> = { repair: rewrite(NODE.fix) }): ScriptedModel {
  return scriptedModel((request) => {
    const role = roleOf(request)
    if (!role) return { text: 'Nothing to add.' }
    return work[role]?.[request.toolResults.length] ?? calls('report', REPORTS[role])
  })
}

/** A server whose workspace is a repository of `sample`, with roles that mend it. */
export function startCases({
  sample = NODE,
  ...options
}: TestHostOptions & { sample?: Sample } = {}): Promise<TestServer> {
  const model = roles({ repair: rewrite(sample.fix) })
  return startServer({ preset: 'coding', model, ...options, site: options.site ?? repository(sample.files) })
}

/** Resolves once the case first waits. */
export async function openCase(server: TestServer, raw_content = 'The sum is wrong.'): Promise<Case> {
  const observation = { source_type: 'feedback', repository_ref: server.host.workspace.path, raw_content, open: true }
  const { body } = await server.post('cases', observation)
  if (!body.ok) throw new Error(body.error)
  return server.ctx.cases.settle(body.case.case_id)
}

export async function grantOf(server: TestServer, id: string, action: GateAction): Promise<Answer> {
  const { base_commit, patch_ref } = await server.ctx.cases.get(id)
  const target_ref = action.endsWith('plan') ? base_commit : patch_ref
  return server.post(`cases/${id}/approval-grant`, { action, target_ref, approver: 'reviewer' }, AS_PERSON)
}

/** Mints a grant and spends it, and resolves once the case waits again. */
export async function pass(server: TestServer, id: string, action: GateAction, reason?: string): Promise<Case> {
  const { approval_token } = (await grantOf(server, id, action)).body.grant ?? {}
  const { body } = await server.post(`cases/${id}/actions`, { action, approval_token, reason })
  if (!body.ok) throw new Error(body.error)
  return server.ctx.cases.settle(id)
}
