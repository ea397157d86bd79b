import { stopChildren } from '../family/children'
import type { Draft, TurnOutcome } from '../sessions/events'
import { type OpenCall, OUTCOME_UNKNOWN, type Status } from '../sessions/status'
import { failedResult } from '../tools/results'
import type { Move } from './driver'

/** Ends the turn with a history that every provider accepts: each open call gets its result. */
export function endTurn(status: Readonly<Status>, outcome: TurnOutcome, message?: string): Draft[] {
  const stops = outcome === 'cancelled' ? stopChildren(status) : []
  return [...status.calls.map(abandon), ...stops, { type: 'turn/end', data: { outcome, message } }]
}

/** For a driver with no agent that a Stop hook could send back to work, and no history to compact. */
export function commitFinal(...events: Draft[]): Move {
  return { type: 'commit', events, isFinal: true }
}

export function mayHaveTakenEffect({ started }: OpenCall): boolean {
  return started !== undefined && !started.readOnly
}

export function abandon(call: OpenCall): Draft {
  if (call.parkedOn)
    return failedResult(
      call.id,
      'CANCELLED',
      'The turn was interrupted while other agents did this. It may be partly done.',
    )
  if (!mayHaveTakenEffect(call))
    return failedResult(call.id, 'CANCELLED', 'The turn was interrupted before this call ran.')
  return failedResult(
    call.id,
    OUTCOME_UNKNOWN,
    'Cinch was interrupted while this call ran, so it may have taken effect fully, partly or not at all. ' +
      'Check the current state before you go on. Repeating the identical call needs approval.',
  )
}
