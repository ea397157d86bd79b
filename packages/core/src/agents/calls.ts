import type { Approval, Draft } from '../sessions/events'
import { type OpenCall, pendingApproval, type Status, steering } from '../sessions/status'
import type { Move } from './driver'
import { abandon, mayHaveTakenEffect } from './ending'

/** The move that gets the open calls answered, or nothing when there are none. Every driver needs it. */
export function answerCalls(status: Readonly<Status>): Move | undefined {
  const { profile, relayed } = status
  if (!profile.attended && relayed.length > 0) return { type: 'commit', events: relayed.map(refuse) }
  if (status.calls.length === 0) return undefined
  const calls = readyCalls(status)
  const [first] = calls
  if (!first) return { type: 'wait' }
  if (mayHaveTakenEffect(first)) return { type: 'commit', events: [abandon(first)] }
  const approval = pendingApproval(first)
  if (!approval) return { type: 'tools', calls }
  return profile.attended ? { type: 'wait' } : { type: 'commit', events: [refuse(approval)] }
}

/** Calls of the same tool start beside one that is parked. Any other waits, since it may need what that one does. */
function readyCalls(status: Readonly<Status>): readonly OpenCall[] {
  const { calls, busy } = status
  const isParked = ({ parkedOn, untilSteered }: OpenCall): boolean =>
    Boolean(parkedOn?.every((id) => id in busy)) && !(untilSteered && steering(status).length > 0)
  const at = calls.findIndex(isParked)
  if (at < 0) return calls
  const end = calls.findIndex(({ name, parkedOn }, index) => index > at && name !== calls[at]?.name && !parkedOn)
  return calls.slice(0, end < 0 ? undefined : end).filter((call) => !isParked(call))
}

function refuse({ call, digest, from }: Approval): Draft {
  const data = { call: from?.call ?? call, digest, decision: 'deny', by: 'nobody' } as const
  return { to: from?.session, type: 'approval/decided', data }
}
