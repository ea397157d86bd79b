import {
  commitFinal,
  type Draft,
  endTurn,
  type Kernel,
  type Move,
  messageOf,
  type Status,
  type Work,
} from '@cinch/core'
import { makeRetrospective } from '../evidence/retrospective'
import { forgetPatches } from '../release/patch'
import { land } from '../release/release'
import { honourAnswer } from './actions'
import { askAtGate } from './gate'
import { discardLeftovers, finishJob, startJob } from './jobs'
import { type CaseState, current } from './state'
import { move, type Stage } from './transitions'
import type { Desk, Job } from './types'
import { describeRun } from './words'

type State = Readonly<CaseState>

/** What the state calls for. */
type Step = { start: Job['kind'] } | { to: Stage; reason?: string }

const WAIT: Move = { type: 'wait' }
const run = (work: (work: Work) => Promise<unknown>): Move => ({
  type: 'run',
  run: async (at) => void (await work(at)),
})

/** The state machine. A turn lasts while the case has work or waits at a gate, and an input's text means nothing. */
export function next(desk: Desk, status: Readonly<Status>, state: State): Move {
  const { turn, queue, busy, calls } = status
  const { job } = state
  if (!turn) return queue[0] ? commitFinal({ type: 'turn/start', data: { input: queue[0].input } }) : WAIT
  if (turn.cancelled) return commitFinal(...endTurn(status, 'cancelled'))
  if (job) return job.session in busy ? WAIT : run((work) => finishJob(desk.kernel, work, state, job))
  if (calls[0]) return calls[0].decision ? run(({ log }) => honourAnswer(desk, log)) : WAIT
  if (state.status === 'RECEIVED') return state.held ? WAIT : run((work) => begin(desk.kernel, work, state))

  const step = stepIn(state)
  if (!step) return tidyUp(desk.kernel, status, state)
  if ('start' in step) return run((work) => startJob(desk.kernel, work, state, step.start))
  const moved = move(state.status, step.to, step.reason)
  if (!step.to.endsWith('_APPROVAL')) return commitFinal(moved)
  return run((work) =>
    unlessMoved(work, state, async () => {
      await discardLeftovers(desk.kernel, work.log, state)
      return [moved, ...(await askAtGate(work.log, state, step.to))]
    }),
  )
}

function stepIn(state: State): Step | undefined {
  const { status, runs, checks, patch } = state
  if (status === 'TRIAGED') return owedBy(state, 'triage') ?? { to: 'DIAGNOSED' }
  if (status === 'DIAGNOSED' && !isDone(checks.before)) return { start: 'before' }
  if (status === 'DIAGNOSED') return owedBy(state, 'diagnosis') ?? { to: 'PLAN_APPROVAL' }
  if (status === 'REPAIRING' && lacksBaseline(state)) return { start: 'before' }
  if (status === 'REPAIRING') return owedBy(state, 'repair') ?? (current(state, patch) && { to: 'VERIFYING' })
  if (status !== 'VERIFYING') return undefined

  const after = current(state, checks.after)
  if (!after || !isDone(after)) return { start: 'after' }
  const verdict = `The checks after the patch: ${describeRun(after.run)}`
  if (after.run.outcome === 'timed_out' || after.run.outcome === 'not_run') return { to: 'ESCALATED', reason: verdict }
  if (!current(state, runs.verification)) return { start: 'verification' }
  if (after.run.outcome === 'failed') return { to: 'PATCH_REJECTED', reason: verdict }
  return owedBy(state, 'verification') ?? { to: 'RELEASE_APPROVAL' }
}

/** Nothing once the role has handed in its result. */
function owedBy(state: State, role: keyof State['runs']): Step | undefined {
  const made = current(state, state.runs[role])
  if (!made) return { start: role }
  return made.error === undefined ? undefined : { to: 'ESCALATED', reason: `The ${role} failed. ${made.error}` }
}

/** A checkout is thrown away after its checks, so those that a crash cut short are simply run again. */
function isDone(checked: State['checks']['before']): boolean {
  return checked !== undefined && !checked.run.isInterrupted
}

/** Before a retry, the user may have installed the runner or configured another check. */
function lacksBaseline(state: State): boolean {
  const { before } = state.checks
  return state.attempt > 1 && before?.run.outcome === 'not_run' && !isDone(current(state, before))
}

/** With no model the case waits, so that repeats of its incident still join it. */
function begin(kernel: Kernel, work: Work, state: State): Promise<unknown> {
  return unlessMoved(work, state, () =>
    kernel
      .need('models')
      .resolve(work.log.status.profile.model)
      .then(
        () => [move('RECEIVED', 'TRIAGED')],
        (error): Draft[] => [{ type: 'case/held', data: { reason: `It waits for a model. ${messageOf(error)}` } }],
      ),
  )
}

/** What is left to do in a state that has no role. */
function tidyUp(kernel: Kernel, status: Readonly<Status>, state: State): Move {
  const { status: stage, held, owed, repository_ref, hasRetrospective } = state
  const end = endTurn(status, 'done')
  if (held) return commitFinal(...end)
  if (owed)
    return run(async (work) => {
      const { branch, commit } = await land(repository_ref, owed)
      await work.commit([{ type: 'case/landed', data: { kind: owed.kind, branch, commit } }])
    })
  if (!hasRetrospective && (stage === 'CLOSED' || stage === 'ROLLED_BACK'))
    return run(({ log }) => makeRetrospective(kernel, log))
  if (stage !== 'CLOSED') return commitFinal(...end)
  return run(async (work) => {
    // The repository may be gone by now, and a case must close all the same.
    await forgetPatches(repository_ref, work.log.id).catch(() => {})
    await discardLeftovers(kernel, work.log, state).catch(() => {})
    await work.commit(end)
  })
}

/** Anyone may cancel the case while the events are being prepared. */
async function unlessMoved(work: Work, state: State, prepare: () => Promise<Draft[]>): Promise<unknown> {
  const { entered } = state
  const drafts = await prepare()
  return work.commit(() => (state.entered === entered ? drafts : []))
}
