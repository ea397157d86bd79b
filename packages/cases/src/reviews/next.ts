import {
  commitFinal,
  type Draft,
  endTurn,
  type Kernel,
  type Move,
  type Status,
  stopChildren,
  type Work,
} from '@cinch/core'
import { isOpen, type ReviewState } from './state'
import { probeOf, type Review, startProbe, TASKS, whySkipped } from './tasks'
import type { Scope, Task } from './types'

type Limits = Record<Scope['mode'], Review['limits']>

export function next(kernel: Kernel, status: Readonly<Status>, state: Readonly<ReviewState>, limits: Limits): Move {
  const { turn, queue, busy } = status
  if (!turn) return queue[0] ? commitFinal({ type: 'turn/start', data: { input: queue[0].input } }) : { type: 'wait' }
  const isTesting = Object.keys(busy).length > 0
  if (turn.cancelled) return stop(kernel, status, state, isTesting)

  const open = Object.values(state.tasks).filter(isOpen)
  const scope = state.opened?.scope
  if (!scope || open.length === 0) return commitFinal(...endTurn(status, 'done'))
  // The tests run in a child, so the scan goes on beside them.
  const task = open.find(
    ({ name, after }) => !(name === 'test_probe' && isTesting) && !after.some((other) => isOpen(state.tasks[other])),
  )
  if (!task) return { type: 'wait' }
  const reason = whySkipped(task.name, state, scope)
  if (reason) return commitFinal({ type: 'review/task', data: { name: task.name, status: 'skipped', reason } })

  const run = async (work: Work): Promise<void> => {
    const { log, signal } = work
    const review = { kernel, log, state, scope, limits: limits[scope.mode], signal }
    const drafts = await advance(task, review).catch((error): Draft[] => {
      if (signal.aborted || work.isStale()) throw error
      return [{ type: 'review/task', data: { name: task.name, status: 'error', reason: kernel.explain(error) } }]
    })
    await work.commit(drafts)
  }
  return { type: 'run', run }
}

async function advance({ name, status }: Task, review: Review): Promise<Draft[]> {
  if (status === 'running') return [{ type: 'review/task', data: { name, ...(await TASKS[name](review)) } }]
  const child = name === 'test_probe' ? await startProbe(review) : []
  return [{ type: 'review/task', data: { name, status: 'running' } }, ...child]
}

function stop(kernel: Kernel, status: Readonly<Status>, state: Readonly<ReviewState>, isTesting: boolean): Move {
  if (state.tasks.test_probe.status !== 'running') return commitFinal(...endTurn(status, 'cancelled'))
  if (!state.isStopping) return commitFinal({ type: 'review/stopping', data: {} }, ...stopChildren(status))
  if (isTesting) return { type: 'wait' }
  return {
    type: 'run',
    async run(work) {
      await kernel.need('checks').finish(probeOf(work.log, state.probes))
      const reason = 'The review was stopped.'
      await work.commit([{ type: 'review/task', data: { name: 'test_probe', status: 'skipped', reason } }])
    },
  }
}
