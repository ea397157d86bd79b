import {
  answerCalls,
  commitFinal,
  type Driver,
  type Environment,
  endTurn,
  type Kernel,
  type Move,
  type Work,
} from '@cinch/core'
import type { Config } from './config'
import { ACP, runtimeState, type State } from './state'

export interface Setting {
  kernel: Kernel
  host: Environment
  config: Config
}

/** Each turn takes one call through the pipeline for leave to start, sends its prompt, and attends the agent until it answers. */
export function driverOf(setting: Setting): Driver<State> {
  const run = (name: 'askToStart' | 'send' | 'attend' | 'stop'): Move => ({
    type: 'run',
    spends: name === 'send',
    run: async (work: Work) => (await import('./moves'))[name](setting, work),
  })
  return {
    name: ACP,
    projection: runtimeState,
    next(status, { isSent, result }) {
      const { turn, queue } = status
      if (!turn)
        return queue[0] ? commitFinal({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
      if (isSent) return run(turn.cancelled ? 'stop' : 'attend')
      if (turn.cancelled) return commitFinal(...endTurn(status, 'cancelled'))
      if (result?.error) return commitFinal(...endTurn(status, 'failed', result.text))
      return result ? run('send') : (answerCalls(status) ?? run('askToStart'))
    },
  }
}
