import type { Projection, SessionEvent, SessionEvents } from '@cinch/core'
import type { Observation } from '../intake/types'
import type { Landing } from '../release/types'
import type { Role } from './roles'
import type { Stage } from './transitions'
import type { Grant, Job, Level, Opening, Resolution, RoleRun } from './types'

/** The first ones. Later ones are only counted here, and are all in the log. */
const KEPT_OBSERVATIONS = 10

export interface CaseState extends Opening {
  status: Stage
  reason?: string
  /** The event that brought it to this state. */
  entered: { seq: number; time: number }
  held?: string
  priority: Level
  risk_level: Level
  observations: Observation[]
  source_count: number
  /** Counts the visits to REPAIRING. */
  attempt: number
  /** How many have been started, and the one that has not been recorded as ended. */
  jobs: number
  job?: Job
  /** The latest of each, which may be of an earlier attempt. */
  runs: { [Name in Role]?: Extract<RoleRun, { role: Name }> }
  checks: { before?: SessionEvents['case/checked']; after?: SessionEvents['case/checked'] }
  patch?: SessionEvents['case/patched']
  /** Why the attempt before this one came to nothing. */
  setback?: string
  /** Those that are neither spent nor known to have expired. */
  grants: Grant[]
  planApproval?: Resolution
  owed?: SessionEvents['case/landing']
  release?: Landing
  rollback?: Landing
  hasRetrospective: boolean
  createdAt: number
  updatedAt: number
  /** When a role's or a check's present request to a person was made. */
  askedAt?: number
}

export const caseState: Projection<CaseState> = {
  name: 'case',
  version: 1,
  init: () => ({
    title: '',
    repository_ref: '',
    base_commit: '',
    incident_signature: '',
    status: 'RECEIVED',
    entered: { seq: 0, time: 0 },
    priority: 'medium',
    risk_level: 'low',
    observations: [],
    source_count: 0,
    attempt: 0,
    jobs: 0,
    runs: {},
    checks: {},
    grants: [],
    hasRetrospective: false,
    createdAt: 0,
    updatedAt: 0,
  }),
  apply(state, event) {
    if (event.type.startsWith('case/')) state.updatedAt = event.time
    applyToStage(state, event)
    applyToWork(state, event)
    applyToGates(state, event)
  },
}

function applyToStage(state: CaseState, { type, data, seq, time }: SessionEvent): void {
  if (type === 'case/opened') Object.assign(state, data, { createdAt: time, entered: { seq, time } })
  if (type === 'case/observed' && state.source_count++ < KEPT_OBSERVATIONS) state.observations.push(data)
  if (type === 'case/held') state.held = data.reason
  if (type === 'input/queued') state.held = undefined
  if (type === 'approval/asked') state.askedAt = time
  if (type === 'case/retrospective') state.hasRetrospective = true
  if (type !== 'case/moved') return
  if (data.to === 'REPAIRING') state.hasRetrospective = false
  if (data.to === 'REPAIRING' && state.attempt++ > 0) state.setback = state.reason
  Object.assign(state, { status: data.to, reason: data.reason, entered: { seq, time }, held: undefined })
}

function applyToWork(state: CaseState, { type, data }: SessionEvent): void {
  if (type === 'case/job') Object.assign(state, { job: data, jobs: state.jobs + 1 })
  if (type === 'case/role' || type === 'case/checked') state.job = undefined
  if (type === 'case/checked') state.checks[data.phase] = data
  if (type === 'case/patched') state.patch = data
  if (type !== 'case/role') return
  state.runs = { ...state.runs, [data.role]: data }
  if (data.role === 'triage' && data.output) state.priority = data.output.priority
  if (data.role === 'diagnosis' && data.output) state.risk_level = data.output.risk_level
}

function applyToGates(state: CaseState, { type, data, time }: SessionEvent): void {
  if (type === 'case/granted')
    state.grants = [...state.grants.filter(({ expires_at }) => Date.parse(expires_at) > time), data]
  if (type === 'case/decided') state.grants = state.grants.filter(({ grant_id }) => grant_id !== data.grant_id)
  if (type === 'case/decided' && data.action === 'approve_plan') state.planApproval = data
  if (type === 'case/landing' || type === 'case/landed') {
    state[data.kind] = { branch: data.branch, commit: data.commit }
    state.owed = type === 'case/landing' ? data : undefined
  }
}

/** Something of the present attempt. */
export function current<Made extends { attempt: number }>(
  { attempt }: Readonly<CaseState>,
  made: Made | undefined,
): Made | undefined {
  return made?.attempt === attempt ? made : undefined
}
