import { answerCalls, commitFinal, type Driver, endTurn, type Projection, type SessionEvents } from '@cinch/core'
import type { Check } from './types'

export const TOOL = 'run_check'

declare module '@cinch/core' {
  interface SessionEvents {
    'checks/ordered': { checks: Check[]; timeoutMs: number }
  }
}

export interface Progress {
  order?: SessionEvents['checks/ordered']
  /** One for each check so far, in order. */
  results: Omit<SessionEvents['tool/result'], 'id' | 'text'>[]
}

export const progress: Projection<Progress> = {
  name: 'checks',
  version: 1,
  init: () => ({ results: [] }),
  apply(state, { type, data }) {
    if (type === 'checks/ordered') state.order = data
    if (type === 'tool/result')
      state.results.push({ error: data.error, meta: data.meta ?? { problem: data.text.slice(-1000) } })
  },
}

/** One turn, which takes each check through the pipeline. No model is involved. */
export const driver: Driver<Progress> = {
  name: 'checks',
  projection: progress,
  next(status, { order, results }) {
    const { turn, queue } = status
    if (!turn) return queue[0] ? commitFinal({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
    if (turn.cancelled) return commitFinal(...endTurn(status, 'cancelled'))
    const forCalls = answerCalls(status)
    if (forCalls) return forCalls
    const check = order?.checks[results.length]
    if (!check) return commitFinal(...endTurn(status, 'done'))
    const args = { command: check.command, timeoutMs: order.timeoutMs }
    return commitFinal({ type: 'tool/call', data: { id: `check${results.length + 1}`, name: TOOL, args } })
  },
}
