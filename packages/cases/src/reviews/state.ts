import type { Projection, SessionEvent } from '@cinch/core'
import type { Results, ReviewRun, Scope, Task, TaskName, Verdict } from './types'

/** Each task, after those that it waits for. */
const GRAPH: Record<TaskName, TaskName[]> = {
  prepare: [],
  project_review: ['prepare'],
  test_probe: ['project_review'],
  static_scan: ['project_review'],
  case_handling: ['test_probe', 'static_scan'],
  summary: ['case_handling'],
}

export interface ReviewState {
  opened?: { scope: Scope; at: string }
  tasks: { [Name in TaskName]: Task<Name> }
  /** How often the tests were started. */
  probes: number
  hasBegun?: boolean
  isStopping?: boolean
  ended?: { isCancelled: boolean; at: string }
}

export const reviewState: Projection<ReviewState> = {
  name: 'review',
  version: 1,
  init() {
    const tasks = Object.entries(GRAPH).map(([name, after]) => [name, { name, after, status: 'pending' }])
    return { tasks: Object.fromEntries(tasks), probes: 0 }
  },
  apply(state, event) {
    if (state.ended) return
    const { type, data } = event
    const at = new Date(event.time).toISOString()
    if (type === 'review/opened') state.opened = { scope: data.scope, at }
    if (type === 'review/stopping') state.isStopping = true
    if (type === 'turn/start') state.hasBegun = true
    if (type === 'review/task') {
      Object.assign(state.tasks[data.name], data, { [data.status === 'running' ? 'started_at' : 'finished_at']: at })
      if (data.name === 'test_probe' && data.status === 'running') state.probes++
    }
    if (type === 'turn/end' || (type === 'turn/cancel' && !state.hasBegun)) end(state, event, at)
  },
}

function end(state: ReviewState, { type, data }: SessionEvent, at: string): void {
  const isCancelled = type !== 'turn/end' || data.outcome === 'cancelled'
  const reason = (type === 'turn/end' && data.message) || 'The review was stopped.'
  for (const task of Object.values(state.tasks)) {
    if (isOpen(task)) Object.assign(task, { status: isCancelled ? 'skipped' : 'error', reason })
  }
  state.ended = { isCancelled, at }
}

export function isOpen({ status }: Task): boolean {
  return status === 'pending' || status === 'running'
}

/** The check that really ran and failed, if one did. */
export function failedCheck({ tasks }: Readonly<ReviewState>): Results['test_probe']['results'][number] | undefined {
  return tasks.test_probe.result?.results.find(({ outcome }) => outcome === 'failed' || outcome === 'timed_out')
}

export function verdictOf(state: Readonly<ReviewState>): Verdict {
  if (failedCheck(state)) return 'failed'
  const isWhole = Object.values(state.tasks).every(({ name, status }) => name === 'summary' || status === 'complete')
  return isWhole ? 'passed' : 'incomplete'
}

export function runOf(id: string, workspace: string, state: Readonly<ReviewState>): ReviewRun | undefined {
  const { opened, ended } = state
  if (!opened) return undefined
  const tasks = structuredClone(Object.values(state.tasks))
  const ending = tasks.some(({ status }) => status === 'error') ? 'error' : 'complete'
  return {
    run_id: id,
    workspace,
    scope: opened.scope,
    status: ended ? (ended.isCancelled ? 'cancelled' : ending) : 'running',
    verdict: ended ? verdictOf(state) : null,
    tasks,
    case_id: state.tasks.case_handling.result?.case_id ?? null,
    created_at: opened.at,
    finished_at: ended?.at ?? null,
  }
}
