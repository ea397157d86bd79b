import type { SessionLog } from '@cinch/core'
import type { CaseState } from './state'
import type { Case, Limits } from './types'

const DAY_MS = 86_400_000
const PENDING = { PLAN_APPROVAL: 'approve_plan', RELEASE_APPROVAL: 'approve_release' } as const

const iso = (time: number): string => new Date(time).toISOString()

export function caseOf(log: SessionLog, state: Readonly<CaseState>, limits: Limits): Case {
  const { title, status, priority, risk_level, repository_ref, base_commit, patch, incident_signature } = state
  const wait = waitOf(log, state, limits)
  return {
    case_id: log.id,
    title,
    status,
    priority,
    risk_level,
    repository_ref,
    base_commit,
    patch_ref: patch?.patch_ref ?? null,
    sandbox_ref: patch?.session ?? null,
    pending_action: status === 'PLAN_APPROVAL' || status === 'RELEASE_APPROVAL' ? PENDING[status] : null,
    reason: state.held ?? wait?.reason ?? state.reason ?? null,
    deadline: wait ? iso(wait.deadline) : null,
    release: state.release ?? null,
    rollback: state.rollback ?? null,
    incident_signature,
    trace_id: log.id,
    chain_anchor: log.head.hash,
    source_count: state.source_count,
    created_at: iso(state.createdAt),
    updated_at: iso(state.updatedAt),
    closed_at: status === 'CLOSED' ? iso(state.entered.time) : null,
  }
}

/** Work has no deadline of this kind: steps and checks have their limits, and time with no host does not count. */
export function waitOf(
  { status: { relayed } }: SessionLog,
  { status, held, entered, askedAt = 0 }: Readonly<CaseState>,
  { waitDays }: Limits,
): { reason: string; deadline: number } | undefined {
  const since = (time: number, reason: string) => ({ reason, deadline: time + waitDays * DAY_MS })
  if (status === 'RECEIVED' && held) return since(entered.time, held)
  if (status === 'PLAN_APPROVAL') return since(entered.time, 'The plan waits for a person.')
  if (status === 'RELEASE_APPROVAL') return since(entered.time, 'The patch waits for a person.')
  const [request] = relayed
  return request && since(askedAt, `${request.from?.name} waits for a person to allow: ${request.summary}`)
}
