import { randomBytes } from 'node:crypto'
import type { Records, Store } from '@cinch/core'
import type { Project, ProjectEvent } from './types'

export const KEPT_EVENTS = 2000
const PATHS_PER_EVENT = 40

/** What the last look at a project found. It changes in one step, so only one process reports each change. */
export interface Sighting {
  facts: Pick<Project, 'status' | 'error' | 'remote' | 'branch' | 'head' | 'dirty_count' | 'revision'>
  /** The size and time of each file that differs from `head`. */
  stamps: [path: string, stamp: string][]
  /** Earlier heads, whose history is no news. */
  tips: string[]
  /** What that look found new, until it is in the history. */
  owed: ProjectEvent[]
}

declare module '@cinch/core' {
  interface RecordKinds {
    project: Pick<Project, 'project_id' | 'workspace' | 'name' | 'created_at'>
    'project/sighting': Sighting
    'project/event': ProjectEvent
  }
}

export function newEvent(event: Omit<ProjectEvent, 'event_id' | 'file_count' | 'at'>): ProjectEvent {
  const files = event.files.slice(0, PATHS_PER_EVENT)
  // The clock that never goes back orders the events of one millisecond.
  const id = `${process.hrtime.bigint().toString(16).padStart(16, '0')}${randomBytes(4).toString('hex')}`
  return { event_id: id, ...event, files, file_count: event.files.length, at: new Date().toISOString() }
}

/** One project's latest events. */
export class History {
  readonly #records: Records<ProjectEvent>
  readonly #prefix: string

  constructor(store: Store, project: string) {
    this.#records = store.records('project/event')
    this.#prefix = `${project}/`
  }

  /** The oldest first. */
  async list(): Promise<ProjectEvent[]> {
    return (await this.#records.list({ prefix: this.#prefix })).map(({ data }) => data)
  }

  /** Safe to repeat. */
  async add(events: ProjectEvent[]): Promise<void> {
    for (const event of events) await this.#records.add(`${this.#prefix}${event.at}/${event.event_id}`, event)
    await this.keep(KEPT_EVENTS)
  }

  async keep(count: number): Promise<void> {
    const all = await this.#records.list({ prefix: this.#prefix })
    for (const { key } of all.slice(0, Math.max(0, all.length - count))) await this.#records.remove(key)
  }
}
