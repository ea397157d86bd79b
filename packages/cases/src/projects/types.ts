import type { Level } from '../case/types'
import type { ProseStatus } from './prose'

export interface Project {
  project_id: string
  /** The real path of a git repository's root. */
  workspace: string
  name: string
  /** `pending` until a server has looked at it. */
  status: 'pending' | 'watching' | 'error'
  error: string | null
  /** Without credentials. */
  remote: string | null
  branch: string | null
  head: string | null
  /** Files that differ from `head`. */
  dirty_count: number
  /** Changes whenever the monitor sees a file or `head` change. */
  revision: string
  created_at: string
}

export interface Commit {
  sha: string
  author: string
  subject: string
  at: string
}

export interface ProjectEvent {
  event_id: string
  /** `file_change` and `git_commit` come from the monitor. Any other is a caller's own word. */
  event_type: string
  source: 'monitor' | 'api'
  note: string
  /** The first 40 of `file_count`. */
  files: string[]
  file_count: number
  commit?: Commit
  at: string
}

export interface Discovery {
  git: { path: string; name: string; remote: string | null; branch: string | null; last_commit: Commit | null }[]
  processes: { pid: number; name: string; cwd: string }[]
  /** There may be more repositories than these. */
  truncated: boolean
}

/** One day, in UTC. */
export interface Activity {
  day: string
  commits: number
  file_changes: number
  cases: number
  reviews: number
}

export interface Stats {
  project: Project
  cases: {
    total: number
    open: number
    /** At a gate. */
    waiting: number
    by_status: Record<string, number>
    by_priority: Partial<Record<Level, number>>
  }
  reviews: { total: number; by_verdict: Record<string, number> }
  events: { total: number; by_type: Record<string, number> }
  /** The last 30 days, the oldest first. */
  activity: Activity[]
}

export interface Question {
  question: string
  history?: { role: 'user' | 'assistant'; content: string }[]
}

export interface Answer {
  status: ProseStatus
  /** Without a model's answer, why there is none. */
  answer: string
  follow_ups: string[]
  sources: string[]
}

/** Which cases count. Without it, all of the project's. */
export type Admits = (session: { id: string; owner?: string; cwd: string }) => Promise<boolean>

/** It checks no rights: see rights.ts. A path that is not registered is `NOT_FOUND`, except to `find`. */
export interface Projects {
  /** By name. */
  list(): Promise<Project[]>
  find(path: string): Promise<Project | undefined>
  get(path: string): Promise<Project>
  /** Safe to repeat, which renames it. */
  register(path: string, name?: string): Promise<Project>
  /** Forgets its events. Its cases, its reviews and its files stay. */
  unregister(path: string): Promise<void>
  discover(): Promise<Discovery>
  /** The latest first. */
  events(path: string, limit?: number): Promise<ProjectEvent[]>
  record(path: string, event: Pick<ProjectEvent, 'event_type' | 'note' | 'files'>): Promise<ProjectEvent>
  stats(path: string, admits?: Admits): Promise<Stats>
  /** It has no tools, and sees stored records only. */
  ask(
    path: string,
    question: Question,
    options?: { admits?: Admits; signal?: AbortSignal; refresh?: boolean },
  ): Promise<{ assistant: Answer; cached: boolean }>
}

declare module '@cinch/core' {
  interface Context {
    projects: Projects
  }
  interface Events {
    /** In this process: it was registered or unregistered, or its files or commits changed. */
    'project/changed'(workspace: string): void
  }
}
