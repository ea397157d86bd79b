import type { Actor, Case } from '../case/types'
import type { Report } from './report'

export interface Signals {
  exception_type?: string
  message_pattern?: string
  /** `file:line[:function]`. */
  key_frames: string[]
  keywords: string[]
}

export interface Observation {
  observation_id: string
  source_type: string
  source_uri: string
  title: string
  /** Redacted, and cut to what a role is shown. */
  raw_content: string
  /** The whole original, redacted. */
  artifact_id: string
  extracted_signals: Signals
  received_at: string
}

/** What a caller reports. `repository_ref` is a real path in which the actor may work. */
export interface Submission extends Report {
  repository_ref: string
  /** For the host alone: names the incident in this repository, in place of the signals. */
  fingerprint?: string
  /** For the host alone: a delivery id that never returns, so that a repeat is a duplicate after 5 minutes too. */
  delivery?: string
  /**
   * Whether the actor may work in another folder too: the repository's root, or a second checkout that has the case.
   * Without it, only the machine's own user may.
   */
  reaches?(folder: string): Promise<boolean>
}

export interface Filed {
  case: Case
  joined: boolean
}

export type Outcome = Filed | { pending: true; observation_id: string } | { duplicate: true; observation_id: string }

/** An observation whose signals are incomplete. It opens a case at its deadline, unless it is dropped. */
export interface Pending {
  observation_id: string
  repository_ref: string
  /** The id of the actor that sent it. */
  owner: string
  ceiling?: Actor['ceiling']
  incident_signature: string
  observation: Observation
  candidates: { case_id: string; confidence: number }[]
  deadline: string
  /** Why it is still here after its deadline. */
  problem?: string
}

/** It checks no rights: the routes do. An unknown id is `NOT_FOUND`, and a folder with no commit `BAD_INPUT`. */
export interface Intake {
  submit(input: Submission, actor: Actor): Promise<Outcome>
  /** The oldest first. */
  pending(): Promise<Pending[]>
  /** Opens its case now, for whoever sent it. `vouch` gives their present rights, or throws. */
  promote(id: string, vouch?: (pending: Pending) => Promise<Actor>): Promise<Filed>
  drop(id: string): Promise<void>
}

declare module '@cinch/core' {
  interface Context {
    intake: Intake
  }
}
