import { answerCalls, type Draft, type Driver, endTurn, type Move, type SessionLog } from '@cinch/core'
import { type TaskReply, ToolCall } from './schemas'

export const DIRECT = 'direct'

interface State {
  /** The texts of the inputs that have not become a call yet, by `seq`. */
  inputs: Record<number, string>
  current?: string
  result?: { error?: string }
}

/** Each input is a call as JSON, and its turn takes that one call through the pipeline. No model is involved. */
export const direct: Driver<State> = {
  name: DIRECT,
  projection: {
    name: DIRECT,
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
    if (!turn) return queue[0] ? commit({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
    if (turn.cancelled) return commit(...endTurn(status, 'cancelled'))
    if (result?.error) return commit(...endTurn(status, 'failed', `The call failed with ${result.error}.`))
    if (result) return commit(...endTurn(status, 'done'))
    const forCalls = answerCalls(status)
    if (forCalls) return forCalls

    const call = callIn(current)
    if (!call) return commit(...endTurn(status, 'failed', 'This session only records tool calls. Start a new one.'))
    const id = `direct${status.callCount + 1}`
    return commit({ type: 'tool/call', data: { id, name: call.name, args: call.arguments ?? {} } })
  },
}

/** There is no agent that a Stop hook could send back to work, and no history to compact. */
function commit(...events: Draft[]): Move {
  return { type: 'commit', events, isFinal: true }
}

function callIn(text = '') {
  try {
    return ToolCall.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

/** What the call of an ended turn returned, if it got that far. */
export async function toolResult(log: SessionLog, input: number): Promise<Partial<TaskReply>> {
  let isOwn = false
  for await (const { type, data } of log.read(input)) {
    isOwn ||= type === 'turn/start' && data.input === input
    if (isOwn && type === 'turn/end') break
    if (!isOwn || type !== 'tool/result') continue
    const images = data.images?.map(async ({ mediaType, blob }) => ({
      mediaType,
      data: (await log.blob(blob))?.toString('base64') ?? '',
    }))
    const failure = data.error && { code: data.error, error: data.text }
    return { output: data.text, result: data.text, images: images && (await Promise.all(images)), ...failure }
  }
  return {}
}
