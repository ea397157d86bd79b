import { randomBytes } from 'node:crypto'
import { CinchError, codeOf, type Draft, messageOf, type SessionLog } from '@cinch/core'
import { prepareRelease, prepareRollback } from '../release/release'
import { gateOf } from './gate'
import { grantFor, mint } from './grants'
import { type CaseState, caseState } from './state'
import { type Action, EFFECTS, move, needsGrant } from './transitions'
import type { ActionRequest, Actor, Desk, Grant, Resolution } from './types'

type State = Readonly<CaseState>

const REASONS: Partial<Record<Action, string>> = {
  reject_plan: 'The plan was rejected',
  reject_release: 'The patch was rejected',
  cancel: 'Cancelled',
  approve_rollback: 'Rolled back',
  close_case: 'Closed',
}

/** Sets the case going, with the rights of `actor`. A server finishes it after a restart, since it has a sender. */
export function wakeUp({ id, ceiling }: Actor): Draft {
  const claim = randomBytes(6).toString('hex')
  return { type: 'input/queued', data: { text: 'Go on.', sender: id, claim, profile: { ceiling } } }
}

/** The checks are made again inside the commit, which burns the grant, records the decision and moves the case. */
export async function act(log: SessionLog, request: ActionRequest, actor: Actor): Promise<void> {
  const { action, reason } = request
  const state = await log.view(caseState)
  if (!needsGrant(action)) {
    const resolution = { action, decision: 'recorded', approver: actor.id, reason } as const
    await log.commit(() => [...resolve(state, resolution), ...stopIf(action === 'cancel', log), wakeUp(actor)], SYNC)
    return
  }
  const landing = await landingFor(log, state, grantFor(state, action, request))
  await log.commit(() => {
    const grant = grantFor(state, action, request)
    return [...answer(log, grant, reason), ...spend(log, state, grant, reason), ...landing, ...wakeIfIdle(log, actor)]
  }, SYNC)
}

/** A person answered the gate among the other approvals. That is the right to a grant, which is made and spent here. */
export async function honourAnswer({ limits }: Desk, log: SessionLog): Promise<void> {
  const state = await log.view(caseState)
  const [gate, call] = [gateOf(state), log.status.calls[0]]
  if (!gate?.reject || !call?.approval || !call.decision) return
  const { decision, by, digest, who = 'local', note } = call.decision
  const isStanding = (): boolean => log.status.calls[0] === call && gateOf(state)?.binding === digest
  const action = decision === 'allow' && by === 'person' ? gate.approve : gate.reject
  const { grant } = mint(state, { action, target_ref: gate.target, approver: who }, who, limits)
  try {
    const landing = await landingFor(log, state, grant)
    const granted: Draft = { type: 'case/granted', data: grant }
    await log.commit(() => (isStanding() ? [granted, ...spend(log, state, grant, note), ...landing] : []), SYNC)
  } catch (error) {
    if (codeOf(error) !== 'CONFLICT') throw error
    const again: Draft[] = [
      { type: 'case/held', data: { reason: messageOf(error) } },
      { type: 'approval/asked', data: { ...call.approval, questions: [{ reason: messageOf(error) }] } },
    ]
    await log.commit(() => (isStanding() ? again : []))
  }
}

const SYNC = { sync: true }

/** Made before the grant is spent, so that a conflict refuses the action and leaves the case at its gate. */
async function landingFor(log: SessionLog, state: State, { action, approver }: Grant): Promise<Draft[]> {
  if (action !== 'approve_release' && action !== 'approve_rollback') return []
  const kind = action === 'approve_release' ? 'release' : 'rollback'
  const landing = await (kind === 'release' ? prepareRelease : prepareRollback)(state, log.id, approver)
  return [{ type: 'case/landing', data: { ...landing, kind } }]
}

function answer({ status }: SessionLog, { action, binding, by }: Grant, note?: string): Draft[] {
  const [call] = status.calls
  if (call?.decision) throw new CinchError('CONFLICT', 'A person has just answered this gate. Read the case again.')
  if (!call) return []
  const decision = action.startsWith('approve') ? 'allow' : 'deny'
  return [{ type: 'approval/decided', data: { call: call.id, digest: binding, decision, by: 'person', who: by, note } }]
}

function spend({ status }: SessionLog, state: State, grant: Grant, reason?: string): Draft[] {
  const { action, approver, target_ref, grant_id } = grant
  const decision = action.startsWith('approve') ? 'approved' : 'rejected'
  return [
    ...status.calls.map(
      ({ id }): Draft => ({ type: 'tool/result', data: { id, text: `${approver} ${decision} it.` } }),
    ),
    ...resolve(state, { action, decision, approver, reason, target_ref, grant_id }),
  ]
}

function resolve({ status, planApproval, owed }: State, resolution: Resolution): Draft[] {
  const { action, approver, reason } = resolution
  const { from, to } = EFFECTS[action]
  if (!from.includes(status))
    throw new CinchError('CONFLICT', `The case is in ${status}, and ${action} is possible in ${from.join(', ')}.`)
  if (action === 'retry_repair' && !planApproval)
    throw new CinchError('CONFLICT', 'No plan of this case was approved. Close it, and open a new one.')
  if (action === 'approve_rollback' && owed)
    throw new CinchError('CONFLICT', 'The release has not landed yet. Resume the case first.')
  const why = REASONS[action] && `${REASONS[action]} by ${approver}${reason ? `: ${reason}` : '.'}`
  return [{ type: 'case/decided', data: resolution }, move(status, to, why)]
}

export function stopIf(isWanted: boolean, { status }: SessionLog): Draft[] {
  return isWanted && status.turn ? [{ type: 'turn/cancel', data: {} }] : []
}

/** At a gate the turn is still open, and goes on with the rights of whoever began it. */
function wakeIfIdle({ status }: SessionLog, actor: Actor): Draft[] {
  return status.calls.length > 0 ? [] : [wakeUp(actor)]
}
