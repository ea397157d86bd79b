import { EXIT, note } from '@cinch/cli'
import { CinchError, type Host } from '@cinch/core'
import { gateOf } from '../case/gate'
import type { Action, GateAction } from '../case/transitions'
import type { Case } from '../case/types'
import { checkFlagsHold } from './choices'
import { describeCase, describeRequest } from './describe'
import { type Flags, LOCAL, withCase } from './desk'
import { follow } from './follow'
import { needPerson } from './person'

type Verb = 'approve' | 'reject' | 'rollback'
type Decision = Flags & { reason?: string; target?: string }

const QUESTIONS: Record<GateAction, string> = {
  approve_plan: 'Approve this plan, and start the repair?',
  reject_plan: 'Reject this plan?',
  approve_release: 'Release this patch, as a commit on a branch?',
  reject_release: 'Reject this patch?',
  approve_rollback: 'Revert this release?',
}

export function decide(verb: Verb, id: string, flags: Decision): Promise<void> {
  return withCase(id, flags, async (host, id) => {
    if (verb === 'approve') await checkFlagsHold(host, id, flags)
    const spend = await askAtGate(host, id, verb, flags)
    const reached = await follow(host, id, flags, spend)
    if (verb !== 'reject') failIfStopped(reached)
  })
}

/** Shows the gate and has a person vouch for it. Resolves to what spends their grant. */
export async function askAtGate(
  host: Host,
  id: string,
  verb: Verb,
  { reason, target }: Decision,
  vouch = needPerson,
): Promise<() => Promise<Case>> {
  const { cases } = host.ctx
  const { state } = await cases.read(id)
  const gate = gateOf(state)
  const action = verb === 'reject' ? gate?.reject : gate?.approve
  if (!gate || !action || (verb === 'rollback') !== (action === 'approve_rollback'))
    throw conflict(`The case is in ${state.status}, with nothing to ${verb === 'rollback' ? 'roll back' : verb}.`, id)
  if (target !== undefined && target !== gate.target) throw conflict(`The gate's target is ${gate.target} now.`, id)
  await describeCase(host, id, note)
  const approver = await vouch(QUESTIONS[action])
  const { approval_token } = await cases.grant(id, { action, target_ref: gate.target, approver }, LOCAL)
  // A grant is bound to the gate as it stands, which another process may have changed while the person read.
  if (gateOf((await cases.read(id)).state)?.binding !== gate.binding)
    throw conflict('The case changed after it was shown, so nothing was decided.', id)
  return () => cases.act(id, { action, reason, target_ref: gate.target, approval_token }, LOCAL)
}

export function answer(decision: 'allow' | 'deny', id: string, flags: Decision): Promise<void> {
  return withCase(id, flags, async (host, id) => {
    const session = await host.getSession(id)
    const [request] = session.status.relayed
    if (!request) throw conflict('No agent of this case is asking for anything.', id)
    await checkFlagsHold(host, id, flags)
    describeRequest(request, note)
    const who = await needPerson(decision === 'allow' ? 'Allow it?' : 'Deny it?')
    failIfStopped(await follow(host, id, flags, () => session.decide(request, { decision, note: flags.reason }, who)))
  })
}

export function act(action: Action, id: string, flags: Decision): Promise<void> {
  return withCase(id, flags, async (host, id) => {
    const reached = await follow(host, id, flags, () => host.ctx.cases.act(id, { action, reason: flags.reason }, LOCAL))
    if (action === 'retry_repair') failIfStopped(reached)
  })
}

export function resume(id: string, flags: Flags): Promise<void> {
  return withCase(id, flags, async (host, id) => {
    await checkFlagsHold(host, id, flags)
    failIfStopped(await follow(host, id, flags))
  })
}

/** For work that was meant to reach a gate. */
export function failIfStopped({ status }: Case): void {
  if (['RECEIVED', 'ESCALATED', 'PATCH_REJECTED'].includes(status)) process.exitCode = EXIT.failed
}

function conflict(problem: string, id: string): CinchError {
  return new CinchError('CONFLICT', `${problem} See \`cinch cases show ${id}\`.`)
}
