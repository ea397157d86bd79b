import type { Head, Kernel, NewRecord, SessionLog, Tier } from '@cinch/core'
import type { CheckRun } from '../checks/types'
import type { Artifact, Attachment } from '../evidence/artifacts'
import type { Observation } from '../intake/types'
import type { Landing, Patch } from '../release/types'
import type { Outputs, Role } from './roles'
import type { CaseState } from './state'
import type { Action, GateAction, Stage } from './transitions'

// What the HTTP API shows is in snake case, and is stored just so.

export type Level = 'low' | 'medium' | 'high' | 'critical'

export interface Case {
  case_id: string
  title: string
  status: Stage
  priority: Level
  risk_level: Level
  repository_ref: string
  base_commit: string
  patch_ref: string | null
  /** The session in whose worktree the patch was made. */
  sandbox_ref: string | null
  pending_action: 'approve_plan' | 'approve_release' | null
  /** Why it is where it is, or what it waits for. */
  reason: string | null
  /** When a case that still waits is escalated. */
  deadline: string | null
  /** Where the fix, and then its revert, can be found. */
  release: Landing | null
  rollback: Landing | null
  incident_signature: string
  /** The case's session, whose id is the case's own. */
  trace_id: string
  chain_anchor: string
  source_count: number
  created_at: string
  updated_at: string
  closed_at: string | null
}

/** A role's run or a run of the checks, each in a child session. `attempt` is 0 until the first repair. */
export interface Job {
  kind: Role | 'before' | 'after'
  session: string
  attempt: number
  /** Cinch's version, and a hash of the rules and limits as the job began. */
  policy_version: string
}

/** `head` ties the child's whole log, with every tool run, into the case's chain. */
export type RoleRun = {
  [Name in Role]: { role: Name; session: string; attempt: number; head: Head; output?: Outputs[Name]; error?: string }
}[Role]

export interface Grant {
  grant_id: string
  token_hash: string
  action: GateAction
  target_ref: string
  /** Of this visit to the gate, with its exact plan or patch. */
  binding: string
  approver: string
  /** The account or token behind the approver's name, as the host knows it. */
  by: string
  expires_at: string
}

export interface Resolution {
  action: Action
  decision: 'approved' | 'rejected' | 'recorded'
  approver: string
  reason?: string
  target_ref?: string
  /** The grant that this burns. Cancel, retry and close need none. */
  grant_id?: string
}

/** Whoever sets a case going. Its agents and checks never have more rights than they do. */
export interface Actor {
  /** `local`, `user:NAME` or `token:NAME`. */
  id: string
  ceiling?: Tier
}

export interface Opening {
  title: string
  /** A real path. */
  repository_ref: string
  base_commit: string
  /** The branch that was checked out, if any. */
  base_branch?: string
  incident_signature: string
}

/** An observation, with what is stored in the same commit. A record whose key is taken means that nothing is. */
export interface Arrival {
  observation: Observation
  original: Attachment
  records?: NewRecord[]
}

export interface CaseFilter {
  status?: Stage
  repository_ref?: string
  limit: number
  /** Leaves out the sessions that the caller may not see. */
  admits?(session: { id: string; owner?: string; cwd: string }): Promise<boolean>
}

/** It checks no rights: the routes do. An unknown id is `NOT_FOUND`, and a wrong state or target `CONFLICT`. */
export interface Cases {
  /** Resolves to nothing when one of the arrival's records is taken. */
  open(id: string, opening: Opening, arrival: Arrival, actor: Actor): Promise<Case | undefined>
  /** Adds to a case that is neither closed nor escalated, and starts no role. Otherwise as `open`. */
  join(id: string, arrival: Arrival): Promise<Case | undefined>
  get(id: string): Promise<Case>
  /** The latest change first. */
  list(filter: CaseFilter): Promise<Case[]>
  read(id: string): Promise<{ log: SessionLog; state: Readonly<CaseState> }>
  /** For a person alone. */
  grant(id: string, request: GrantRequest, actor: Actor): Promise<Minted>
  act(id: string, request: ActionRequest, actor: Actor): Promise<Case>
  /** Carries the case on in this process, until it waits for a person or a model, or has nothing left to do. */
  settle(id: string): Promise<Case>
}

export type GrantRequest = Pick<Grant, 'action' | 'target_ref' | 'approver'>

export type Minted = Pick<Grant, 'grant_id' | 'action' | 'target_ref' | 'expires_at'> & {
  case_id: string
  approval_token: string
}

export interface ActionRequest {
  action: Action
  reason?: string
  target_ref?: string
  approval_token?: string
}

export interface Limits {
  maxRoleSteps: number
  grantMinutes: number
  waitDays: number
}

export interface Desk {
  kernel: Kernel
  limits: Limits
}

declare module '@cinch/core' {
  interface Context {
    cases: Cases
  }
  interface SessionEvents {
    'case/opened': Opening
    'case/observed': Observation
    'case/artifact': Artifact
    'case/moved': { from: Stage; to: Stage; reason?: string }
    /** It cannot go on for now. The next input makes it try again. */
    'case/held': { reason: string }
    'case/job': Job
    'case/role': RoleRun
    'case/checked': { phase: 'before' | 'after'; attempt: number; run: CheckRun; report: string }
    /** `diff` names the artifact. */
    'case/patched': Patch & { attempt: number; session: string; diff: string }
    'case/granted': Grant
    'case/decided': Resolution
    /** A commit is ready, and its branch is owed until `case/landed`. */
    'case/landing': Landing & { kind: 'release' | 'rollback' }
    'case/landed': Landing & { kind: 'release' | 'rollback' }
  }
}
