import { type Tier, z } from '@cinch/core'

const Level = z.enum(['low', 'medium', 'high', 'critical'])
const Confidence = z.number().min(0).max(1)
const Line = z.string().min(1).max(1000)
const Prose = z.string().min(1).max(8000)
const Lines = z.array(Line).max(30)

export const OUTPUTS = {
  triage: z.object({
    priority: Level,
    confidence: Confidence,
    classification: Line,
    symptoms: Lines,
    evidence_sources: Lines,
  }),
  diagnosis: z.object({
    hypotheses: z
      .array(z.object({ description: Prose, confidence: Confidence, code_locations: Lines }))
      .min(1)
      .max(5),
    impact_scope: Prose,
    risk_level: Level,
    remediation_strategy: Prose,
  }),
  repair: z.object({ summary: Prose.optional(), test_results: Lines.optional() }),
  verification: z.object({
    quality_gate_passed: z.boolean(),
    checks: Lines,
    recommendation: z.enum(['release', 'reject', 'rollback', 'escalate']),
  }),
}

export type Role = keyof typeof OUTPUTS
export type Outputs = { [Name in Role]: z.infer<(typeof OUTPUTS)[Name]> }

const READING = ['read', 'glob', 'grep', 'report']

/** The tier and the tools are the role's profile, which the policy enforces at each call. */
export const ROLES: Record<Role, { tier: Tier; tools: string[]; task: string }> = {
  triage: {
    tier: 'read-only',
    tools: READING,
    task: 'Say how urgent the incident is, what kind it is and what was seen. Look at the code only as far as that needs. Name no root cause.',
  },
  diagnosis: {
    tier: 'read-only',
    tools: [...READING, 'bash'],
    task: 'Find the cause by reading the code and its git history, and give places as path:line. A person will approve your remediation_strategy as the plan, so say exactly what is to change.',
  },
  repair: {
    tier: 'workspace-write',
    tools: [...READING, 'bash', 'write', 'edit'],
    task: 'Carry out the approved plan in this copy of the repository, with the smallest change that works. Run the checks. Never weaken a test or the check command. Whatever you leave in these files is the patch.',
  },
  verification: {
    tier: 'read-only',
    tools: [...READING, 'bash'],
    task: 'These files hold the patch, and the host has run the checks on them. Judge whether it mends the cause, keeps to the plan and weakens no test. List what you examined under checks. A person reads your advice; the exit codes decide.',
  },
}

export function isRole(name: string | undefined): name is Role {
  return name !== undefined && Object.hasOwn(ROLES, name)
}
