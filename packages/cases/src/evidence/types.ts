import type { Json, SessionEvents } from '@cinch/core'
import type { Case, Grant, Job, Resolution, RoleRun } from '../case/types'
import type { Observation } from '../intake/types'
import type { Entry, Proposal } from '../knowledge/types'
import type { Artifact } from './artifacts'

/** With its event's place in the case's chain. */
export type Chained<Data> = Data & { seq: number; at: string }

/** Long texts are cut here. The hashes are of the whole, which the child's log has. */
export interface ToolRun {
  /** From 1, through the whole case. */
  sequence: number
  role: Job['kind']
  attempt: number
  /** The grant of the plan, for what ran after it was approved. */
  approval_id: string | null
  tool: string
  /** The call without its values, such as `bash {command}`. */
  command_template: string
  arguments: Json
  working_directory: string
  policy_version: string
  input_sha256: string
  output_sha256: string
  output: string
  /** Of a check or a command that ran to its end. */
  exit_code: number | null
  /** Such as a refusal by the policy. */
  error: string | null
  started_at: string
  ended_at: string
  /** The result's event, and its hash. */
  result_ref: { session: string; seq: number }
  chain_hash: string
}

export interface ChainVerdict {
  ok: boolean
  /** The sound events of the case and its children. */
  checked: number
  /** In the case's own log. For a child or an artifact, the event that names it. */
  first_bad_sequence: number | null
  problem: string | null
  /** The hash that vouches for all of it. Nothing with a problem. */
  anchor: string | null
  /** What a sound chain does not prove. */
  caveat: string | null
}

export interface RetrospectiveRecord {
  report_artifact_id: string
  manifest_artifact_id: string
  knowledge_entries: Proposal[]
  skill_candidates: { skill_id: string; rationale: string; evidence_count: number }[]
  evidence_index: { kind: string; ref: string; seq: number }[]
}

export interface Retrospective extends RetrospectiveRecord {
  /** This call made it. */
  regenerated: boolean
}

export interface Evidence {
  case: Case
  /** The first hundred. */
  sources: Chained<Observation>[]
  transitions: Chained<SessionEvents['case/moved']>[]
  agent_runs: Chained<RoleRun>[]
  checks: Chained<SessionEvents['case/checked']>[]
  patches: Chained<SessionEvents['case/patched']>[]
  tool_runs: ToolRun[]
  /** The `after` of the next page, if there is one. */
  tool_runs_next: number | null
  grants: Chained<Omit<Grant, 'token_hash'>>[]
  approvals: Chained<Resolution & { resolved_at: string }>[]
  artifacts: Chained<Artifact>[]
  knowledge_records: Entry[]
  retrospective: RetrospectiveRecord | null
  chain: ChainVerdict
}

declare module '@cinch/core' {
  interface SessionEvents {
    'case/retrospective': RetrospectiveRecord
  }
}
