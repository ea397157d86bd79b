import { CinchError, type Draft } from '@cinch/core'

/** Every legal move. */
export const MOVES = {
  RECEIVED: ['TRIAGED', 'ESCALATED'],
  TRIAGED: ['DIAGNOSED', 'ESCALATED'],
  DIAGNOSED: ['PLAN_APPROVAL', 'ESCALATED'],
  PLAN_APPROVAL: ['REPAIRING', 'ESCALATED'],
  REPAIRING: ['VERIFYING', 'ESCALATED'],
  VERIFYING: ['RELEASE_APPROVAL', 'PATCH_REJECTED', 'ESCALATED'],
  RELEASE_APPROVAL: ['RELEASED', 'ESCALATED'],
  RELEASED: ['ROLLED_BACK', 'CLOSED'],
  PATCH_REJECTED: ['REPAIRING', 'CLOSED'],
  ESCALATED: ['REPAIRING', 'CLOSED'],
  ROLLED_BACK: ['CLOSED'],
  CLOSED: [],
} as const

export type Stage = keyof typeof MOVES
export const STAGES = Object.keys(MOVES) as [Stage, ...Stage[]]

/** Those that need a grant. */
export const GATE_ACTIONS = [
  'approve_plan',
  'reject_plan',
  'approve_release',
  'reject_release',
  'approve_rollback',
] as const
export const ACTIONS = [...GATE_ACTIONS, 'cancel', 'retry_repair', 'close_case'] as const

export type GateAction = (typeof GATE_ACTIONS)[number]
export type Action = (typeof ACTIONS)[number]

const leadingTo = (to: Stage): Stage[] => STAGES.filter((from) => mayMove(from, to))

/** An action names its own starting points, since a legal next state alone would let a retry pass the plan's gate. */
export const EFFECTS: Record<Action, { from: Stage[]; to: Stage }> = {
  approve_plan: { from: ['PLAN_APPROVAL'], to: 'REPAIRING' },
  reject_plan: { from: ['PLAN_APPROVAL'], to: 'ESCALATED' },
  approve_release: { from: ['RELEASE_APPROVAL'], to: 'RELEASED' },
  reject_release: { from: ['RELEASE_APPROVAL'], to: 'ESCALATED' },
  approve_rollback: { from: ['RELEASED'], to: 'ROLLED_BACK' },
  cancel: { from: leadingTo('ESCALATED'), to: 'ESCALATED' },
  retry_repair: { from: ['PATCH_REJECTED', 'ESCALATED'], to: 'REPAIRING' },
  close_case: { from: leadingTo('CLOSED'), to: 'CLOSED' },
}

export function needsGrant(action: Action): action is GateAction {
  return GATE_ACTIONS.some((gated) => gated === action)
}

export function mayMove(from: Stage, to: Stage): boolean {
  return MOVES[from].some((legal) => legal === to)
}

export function move(from: Stage, to: Stage, reason?: string): Draft {
  if (!mayMove(from, to)) throw new CinchError('CONFLICT', `A case cannot go from ${from} to ${to}.`)
  return { type: 'case/moved', data: { from, to, reason } }
}
