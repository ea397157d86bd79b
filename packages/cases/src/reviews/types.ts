import type { Actor } from '../case/types'
import type { CheckOutcome, CheckResult } from '../checks/types'
import type { Prose } from '../projects/prose'
import type { Commit } from '../projects/types'

export interface Scope {
  mode: 'full' | 'fast'
  components: { tests: boolean; static: boolean; git: boolean }
}

export interface Inventory {
  file_count: number
  total_bytes: number
  /** The top 10. */
  languages: { language: string; files: number }[]
  /** Top-level declarations, of 40 files. */
  symbols: { path: string; names: string[] }[]
  /** Folders at the root, the largest first. */
  folders: { path: string; files: number }[]
  git?: { branch: string | null; dirty_count: number; commits: Commit[] }
}

export interface Scan {
  files_scanned: number
  /** Of this many source files. */
  files_total: number
  markers: Record<'TODO' | 'FIXME' | 'HACK' | 'XXX', number>
  /** The first 30 of `handler_count`. */
  handlers: { path: string; line: number; kind: 'catch_all' | 'empty' }[]
  handler_count: number
}

export interface Results {
  prepare: Inventory
  project_review: { llm: Prose }
  test_probe: { outcome: CheckOutcome; session: string; results: CheckResult[] }
  static_scan: Scan
  case_handling: { case_id: string | null }
  summary: { verdict: Verdict }
}

export type TaskName = keyof Results
export type TaskStatus = 'pending' | 'running' | 'complete' | 'skipped' | 'error'

/** `passed` only if the tests ran and passed, and no task was skipped or failed. */
export type Verdict = 'passed' | 'failed' | 'incomplete'

export type Task<Of extends TaskName = TaskName> = {
  [Name in Of]: {
    name: Name
    /** The tasks that it waits for. */
    after: TaskName[]
    /** Tests that fail are an `error`, with a `result`. */
    status: TaskStatus
    /** Why it was skipped, or what went wrong. */
    reason?: string
    result?: Results[Name]
    started_at?: string
    finished_at?: string
  }
}[Of]

export interface ReviewRun {
  /** Also its session's id. */
  run_id: string
  workspace: string
  scope: Scope
  /** `complete` only with no task in `error`. */
  status: 'running' | 'complete' | 'error' | 'cancelled'
  verdict: Verdict | null
  /** In the graph's order. */
  tasks: Task[]
  case_id: string | null
  created_at: string
  finished_at: string | null
}

/** It checks no rights: whoever may see a project may see its reviews. */
export interface Reviews {
  /** Sets it going. `FORBIDDEN` for a project that is not registered, and `CONFLICT` while another runs. */
  start(path: string, scope: Scope, actor: Actor): Promise<ReviewRun>
  get(id: string): Promise<ReviewRun>
  /** The latest first. */
  list(path: string, limit?: number): Promise<ReviewRun[]>
  cancel(id: string): Promise<ReviewRun>
  /** Carries the run on in this process, until it ends. */
  settle(id: string): Promise<ReviewRun>
}

declare module '@cinch/core' {
  interface Context {
    reviews: Reviews
  }
  interface SessionEvents {
    'review/opened': { scope: Scope }
    /** The tests were told to stop. Their checkout is still to be removed. */
    'review/stopping': Record<string, never>
    'review/task': Pick<Task, 'name' | 'status' | 'reason' | 'result'>
  }
}
