import { answerCalls } from '../agents/calls'
import type { Move } from '../agents/driver'
import { endTurn } from '../agents/ending'
import { MAX_RETRY_WAIT_MS } from '../errors'
import type { Draft, TurnOutcome } from '../sessions/events'
import { type Status, steering } from '../sessions/status'
import { count } from '../text'
import type { Limits } from './loop'
import { type LoopState, NUDGE } from './state'

const MAX_UNFINISHED_REPLIES = 3

type Ending = [TurnOutcome, string?]

/** The agent loop. After a crash it is asked like at any other time, so these are all the recovery rules too. */
export function next(status: Readonly<Status>, state: Readonly<LoopState>, limits: Limits): Move {
  const { turn, queue } = status
  if (!turn) return queue[0] ? commit({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
  if (turn.cancelled) {
    const note: Draft = { type: 'prompt/note', data: { text: 'The user interrupted the previous turn.' } }
    return commit(note, ...endTurn(status, 'cancelled'))
  }
  const forCalls = answerCalls(status)
  if (forCalls) return forCalls

  const inputs = steering(status)
  const steered = inputs.length > 0
  const ending = failed(state, limits) ?? finished(state, steered) ?? overLimit(state, limits)
  // Nobody would be there to hear what the children report later.
  if (ending?.[0] === 'done' && !status.profile.attended && Object.keys(status.busy).length > 0) return { type: 'wait' }
  if (ending) return commit(...endTurn(status, ...ending))

  const nudge = state.nudged || steered ? undefined : nudgeFor(state, limits)
  if (nudge) return commit({ type: 'prompt/note', data: { topic: NUDGE, text: nudge } })
  return {
    type: 'model',
    attempt: state.attempts + 1,
    inputs: steered ? inputs : undefined,
    notBefore: retryTime(state, limits),
  }
}

function commit(...events: Draft[]): Move {
  return { type: 'commit', events }
}

function failed({ failure, attempts }: Readonly<LoopState>, { retries }: Limits): Ending | undefined {
  if (failure && !failure.retryable) return ['failed', failure.message]
  if (failure?.retryAfterMs && failure.retryAfterMs > MAX_RETRY_WAIT_MS) {
    return [
      'failed',
      `${failure.message} The server asks for a wait of ${count(Math.round(failure.retryAfterMs / 60_000), 'minute')}.`,
    ]
  }
  // Without a failure, the last attempt was cut short by a crash, and it always gets another.
  if (failure && attempts > retries)
    return ['failed', `${failure.message} Gave up after ${count(attempts, 'attempt')}.`]
  return undefined
}

function finished({ reply, unfinishedReplies }: Readonly<LoopState>, steered: boolean): Ending | undefined {
  if (!reply || reply.hasCalls) return undefined
  if (reply.stop === 'refusal') return ['refused', `The model refused. ${reply.detail ?? 'Rephrase the request.'}`]
  if (steered) return undefined
  if (reply.stop === 'end' && reply.hasText) return ['done']
  if (reply.stop === 'pause' || unfinishedReplies < MAX_UNFINISHED_REPLIES) return undefined
  return reply.stop === 'length'
    ? ['length', `The reply reached the output limit ${unfinishedReplies} times. Ask for less at once.`]
    : ['failed', `The model gave ${unfinishedReplies} replies with no answer. Try again, or try another model.`]
}

function overLimit({ steps, unknownSteps, staleSteps }: Readonly<LoopState>, limits: Limits): Ending | undefined {
  if (unknownSteps >= limits.maxRepeats) {
    return ['looping', `Stopped: the model called unknown tools ${unknownSteps} times in a row. Try another model.`]
  }
  if (staleSteps >= limits.maxRepeats) {
    return [
      'looping',
      `Stopped: the model repeated the same call with the same result ${staleSteps} times. Give it a hint.`,
    ]
  }
  if (steps < limits.maxSteps) return undefined
  return ['step-limit', `Stopped at the step limit of ${steps}. Continue the session, or raise CINCH_MAX_STEPS.`]
}

function nudgeFor({ reply, staleSteps, steps }: Readonly<LoopState>, limits: Limits): string | undefined {
  if (!reply || reply.stop === 'pause') return undefined
  if (!reply.hasCalls && reply.stop === 'length') {
    if (!reply.hasText) return 'Your thinking used up the output limit. Think more briefly, then act.'
    return 'Your reply reached the output limit. Go on from exactly where it stopped, without repeating any of it.'
  }
  if (!reply.hasCalls) return 'Your reply was empty. Go on with the task, or give your answer.'
  if (staleSteps === Math.ceil(limits.maxRepeats / 2)) {
    return 'You are repeating calls and getting the same results. Try something else, or say what blocks you.'
  }
  return steps === limits.maxSteps - 3
    ? 'Three steps are left in this turn. Wrap up and report what remains.'
    : undefined
}

function retryTime({ failure, attempts }: Readonly<LoopState>, { retryDelayMs }: Limits): number | undefined {
  if (!failure) return undefined
  // The clock's last digits spread out the retries of many sessions, and keep this function pure.
  const jitter = 1 - (failure.time % 100) / 400
  return failure.time + (failure.retryAfterMs ?? retryDelayMs * 2 ** Math.min(attempts - 1, 4) * jitter)
}
