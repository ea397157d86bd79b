import { type Draft, digestOf, headOf, type SessionLog } from '@cinch/core'
import { readArtifact } from '../evidence/artifacts'
import type { CaseState } from './state'
import type { GateAction, Stage } from './transitions'
import { describeChecks, describePlan } from './words'

/** An approval is listed whole in every front end. */
const MAX_SHOWN_DIFF = 200_000

export interface Gate {
  approve: GateAction
  reject?: GateAction
  /** What a request for a grant names. */
  target: string
  /** Of all that is decided. It differs for each visit to a gate, and is the digest of the gate's approval. */
  binding: string
}

export function gateOf(state: Readonly<CaseState>, stage: Stage = state.status): Gate | undefined {
  const { base_commit, runs, patch, attempt, release } = state
  const bound = (subject: unknown): string => digestOf([stage, attempt, base_commit, subject])
  if (stage === 'PLAN_APPROVAL')
    return { approve: 'approve_plan', reject: 'reject_plan', target: base_commit, binding: bound(runs.diagnosis) }
  if (stage === 'RELEASE_APPROVAL' && patch)
    return { approve: 'approve_release', reject: 'reject_release', target: patch.patch_ref, binding: bound(patch) }
  if (stage === 'RELEASED' && patch)
    return { approve: 'approve_rollback', target: patch.patch_ref, binding: bound([patch, release?.commit]) }
  return undefined
}

/** A gate is an approval, so it waits in the same list as every other, in each front end. */
export async function askAtGate(log: SessionLog, state: Readonly<CaseState>, stage: Stage): Promise<Draft[]> {
  const { approve: tool, binding: digest } = gateOf(state, stage) as Gate
  const isPlan = stage === 'PLAN_APPROVAL'
  const call = `gate${log.status.callCount + 1}`
  const reason = isPlan ? 'Approve this plan, and an agent starts the repair.' : 'Approve this patch for release.'
  const detail = isPlan ? describePlan(state) : await describePatch(log, state)
  // Neither gate changes the user's files, so whoever owns the case may decide.
  const asked = { call, tool, summary: state.title, detail, questions: [{ reason }], isConfined: true, digest }
  return [
    { type: 'tool/call', data: { id: call, name: tool, args: {} } },
    { type: 'approval/asked', data: { kind: 'permission', ...asked } },
  ]
}

async function describePatch(log: SessionLog, state: Readonly<CaseState>): Promise<string> {
  const diff = String(await readArtifact(log, state.patch?.diff ?? ''))
  const cut = `Warning: Only the start of the diff is here. Read all of it in case ${log.id}.\n`
  return `${diff.length > MAX_SHOWN_DIFF ? cut : ''}${describeChecks(state)}\n\n${headOf(diff, MAX_SHOWN_DIFF)}`
}
