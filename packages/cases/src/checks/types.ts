import type { Draft, Head, SessionLog } from '@cinch/core'

export interface Check {
  /** The runner, such as `pytest` or `npm`, or `configured`. */
  kind: string
  command: string
}

/** `not_run` is a runner that is missing, was refused or was interrupted. It says nothing about the code. */
export type CheckOutcome = 'passed' | 'failed' | 'timed_out' | 'not_run'

export interface CheckResult extends Check {
  outcome: CheckOutcome
  exit_code: number | null
  duration_ms: number
  /** The end of what it printed, redacted. */
  output: string
}

export interface CheckRun {
  session: string
  head: Head
  /** `passed` only if there is a check, and each one exited with 0. */
  outcome: CheckOutcome
  /** For `not_run`: the cause and the next step. */
  problem?: string
  /** A crash or a cancel cut it short, so another run may do better. */
  isInterrupted?: boolean
  results: CheckResult[]
}

export interface CheckOrder {
  /** What people see the child as. */
  name: string
  /** What to check out. Without it, the parent's files as they are, committed or not. */
  commit?: string
  /** Without them, those that are configured or else detected in the checkout. */
  checks?: Check[]
  timeoutMs?: number
}

/** A project's own checks, run through the tool pipeline by a child session in a checkout that is then thrown away. */
export interface Checks {
  /** Makes the checkout, and resolves to the events that start `child` in it. Safe to repeat. */
  start(parent: SessionLog, child: string, order: CheckOrder): Promise<Draft[]>
  /** Once `child` is idle. Safe to repeat. */
  finish(child: string): Promise<CheckRun>
}

declare module '@cinch/core' {
  interface Context {
    checks: Checks
  }
}
