import type { ModelRequest, ScriptedReply } from '@cinch/core'
import type { Outputs, Role } from '../case/roles'

const call = (name: string, args: object): ScriptedReply => ({ calls: [{ name, args }] })

const WORK: Record<Role, ScriptedReply[]> = {
  triage: [call('read', { file_path: 'split.test.js' })],
  diagnosis: [call('read', { file_path: 'split.js' })],
  repair: [
    call('read', { file_path: 'split.js' }),
    call('edit', {
      file_path: 'split.js',
      old_string: '  return Array.from({ length: people }, () => share)',
      new_string: [
        '  const remainder = total % people',
        '  return Array.from({ length: people }, (_, index) => (index < remainder ? share + 1 : share))',
      ].join('\n'),
    }),
  ],
  verification: [call('read', { file_path: 'split.js' })],
}

const REPORTS: Outputs = {
  triage: {
    priority: 'high',
    confidence: 0.9,
    classification: 'A wrong result',
    symptoms: ['The shares of an uneven bill add up to a cent too little.'],
    evidence_sources: ['split.test.js'],
  },
  diagnosis: {
    hypotheses: [
      {
        description: 'Each share is rounded down, and nobody pays the remainder.',
        confidence: 0.95,
        code_locations: ['split.js:3'],
      },
    ],
    impact_scope: 'Every bill that does not divide evenly',
    risk_level: 'low',
    remediation_strategy: 'In split(), have the first people pay a cent more each, until the remainder is paid.',
  },
  repair: { summary: 'The first people now pay the remainder.' },
  verification: { quality_gate_passed: true, checks: ['Read split.js'], recommendation: 'release' },
}

/** Stands in for the model of every role, on the project in demo/project. */
export function respond({ system, messages }: ModelRequest): ScriptedReply {
  const role = /You are the (\w+) role/.exec(system)?.[1] as Role
  return WORK[role][messages.filter(({ role }) => role === 'assistant').length] ?? call('report', REPORTS[role])
}
