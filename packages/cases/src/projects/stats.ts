import type { Case } from '../case/types'
import type { ReviewRun } from '../reviews/types'
import { tally } from './tally'
import type { Activity, Project, ProjectEvent, Stats } from './types'

const DAYS = 30
const DAY_MS = 86_400_000

export interface Stored {
  project: Project
  cases: Case[]
  runs: ReviewRun[]
  events: ProjectEvent[]
}

export function statsOf(stored: Stored): Stats {
  const { project, cases, runs, events } = stored
  const counts = (names: string[]): Record<string, number> => Object.fromEntries(tally(names))
  return {
    project,
    cases: {
      total: cases.length,
      open: cases.filter(({ status }) => status !== 'CLOSED').length,
      waiting: cases.filter(({ pending_action }) => pending_action).length,
      by_status: counts(cases.map(({ status }) => status)),
      by_priority: counts(cases.map(({ priority }) => priority)),
    },
    reviews: { total: runs.length, by_verdict: counts(runs.map(({ verdict, status }) => verdict ?? status)) },
    events: { total: events.length, by_type: counts(events.map(({ event_type }) => event_type)) },
    activity: activityOf(stored),
  }
}

function activityOf({ cases, runs, events }: Stored): Activity[] {
  const seen = events.filter(({ source }) => source === 'monitor')
  return Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(Date.now() - (DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10)
    const ofDay = seen.filter(({ at }) => at.startsWith(day))
    return {
      day,
      commits: ofDay.filter(({ commit }) => commit).length,
      file_changes: ofDay.reduce((sum, { file_count }) => sum + file_count, 0),
      cases: cases.filter(({ created_at }) => created_at.startsWith(day)).length,
      reviews: runs.filter(({ created_at }) => created_at.startsWith(day)).length,
    }
  })
}
