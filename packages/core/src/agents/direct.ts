import { isRecord } from '../json'
import type { Call } from '../sessions/events'
import { answerCalls } from './calls'
import type { Driver } from './driver'
import { commitFinal, endTurn } from './ending'

interface State {
  /** The texts of the inputs that have not become a call yet, by `seq`. */
  inputs: Record<number, string>
  current?: string
  result?: { error?: string }
}

/** Each input is a call as JSON, and its turn takes that one call through the pipeline. No model is involved. */
export const direct: Driver<State> = {
  name: 'direct',
  projection: {
    name: 'direct',
    version: 1,
    init: () => ({ inputs: {} }),
    apply(state, { type, data, seq }) {
      if (type === 'input/queued') state.inputs[seq] = data.text
      if (type === 'turn/start') Object.assign(state, { current: state.inputs[data.input], result: undefined })
      if (type === 'turn/start' || type === 'turn/cancel') delete state.inputs[data.input ?? 0]
      if (type === 'tool/result') state.result = { error: data.error }
    },
  },
  next(status, { current, result }) {
    const { turn, queue } = status
    if (!turn) return queue[0] ? commitFinal({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
    if (turn.cancelled) return commitFinal(...endTurn(status, 'cancelled'))
    if (result?.error) return commitFinal(...endTurn(status, 'failed', `The call failed with ${result.error}.`))
    if (result) return commitFinal(...endTurn(status, 'done'))
    const forCalls = answerCalls(status)
    if (forCalls) return forCalls

    const call = callIn(current)
    if (!call)
      return commitFinal(...endTurn(status, 'failed', 'This session only records tool calls. Start a new one.'))
    const id = `direct${status.callCount + 1}`
    return commitFinal({ type: 'tool/call', data: { id, ...call } })
  },
}

function callIn(text = ''): Pick<Call, 'name' | 'args'> | undefined {
  try {
    const { name, arguments: args } = JSON.parse(text)
    return typeof name === 'string' && isRecord(args ?? {}) ? { name, args: args ?? {} } : undefined
  } catch {
    return undefined
  }
}
