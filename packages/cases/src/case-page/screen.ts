import type { SessionLog } from '@cinch/core'
import { gateOf } from '../case/gate'
import type { Outputs } from '../case/roles'
import { type CaseState, current } from '../case/state'
import { ACTIONS, type Action, EFFECTS, MOVES, type Stage } from '../case/transitions'
import type { Case, Job } from '../case/types'
import type { CheckRun } from '../checks/types'
import type { Landing } from '../release/types'

export interface Step {
  from: Stage
  to: Stage
  reason?: string
  time: number
}

/** A case's page, of one moment. */
export interface Screen {
  case: Case
  /** The binding of the gate, which a decision must name. */
  shown?: string
  /** Those that are legal now, and that the caller may take. */
  actions: Action[]
  moves: Record<Stage, readonly Stage[]>
  path: Step[]
  job?: Job
  plan?: Outputs['diagnosis']
  patch?: CaseState['patch']
  checks: { before?: CheckRun; after?: CheckRun }
  advice?: Outputs['verification']
  /** The release or its revert, once its branch is there. */
  landed?: Landing
}

export async function pathOf(log: SessionLog): Promise<Step[]> {
  const path: Step[] = []
  for await (const { type, data, time } of log.read()) if (type === 'case/moved') path.push({ ...data, time })
  return path
}

/** It awaits nothing, so that the binding is of the very plan or patch beside it. */
export function reviewOf(state: Readonly<CaseState>): Omit<Screen, 'case' | 'path'> {
  const { status, job, runs, patch, checks, planApproval } = state
  const isLegal = (action: Action): boolean =>
    EFFECTS[action].from.includes(status) && (action !== 'retry_repair' || Boolean(planApproval))
  return {
    shown: gateOf(state)?.binding,
    actions: ACTIONS.filter(isLegal),
    moves: MOVES,
    job,
    landed: state.owed ? undefined : (state.rollback ?? state.release),
    plan: runs.diagnosis?.output,
    patch: current(state, patch),
    checks: { before: checks.before?.run, after: current(state, checks.after)?.run },
    advice: current(state, runs.verification)?.output,
  }
}
