import { messageOf, z } from '@cinch/core'
import { Cron } from 'croner'
import { TaskRequest } from '../tasks/schemas'

export const timing = {
  cron: z.string().max(200).describe('Five fields, or six with the seconds first'),
  timezone: z.string().max(100).optional().describe("Such as Asia/Shanghai. The default is the server's"),
}

export const ScheduleRequest = TaskRequest.extend(timing)

export interface Schedule extends z.output<typeof ScheduleRequest> {
  name: string
  owner: string
  source: 'settings' | 'api'
}

/** How far a schedule has got. */
export interface Progress {
  /** The pattern and zone that `next` was worked out from. */
  timing: string
  next?: number
  lastTaskId?: string
  /** Why the last due time started no task. */
  problem?: string
}

declare module '@cinch/core' {
  interface RecordKinds {
    schedule: Schedule
    'schedule-progress': Progress
  }
}

type Timing = Pick<Schedule, 'cron' | 'timezone'>

export function keyOf({ owner, source, name }: Pick<Schedule, 'owner' | 'source' | 'name'>): string {
  return `${owner}\n${source}\n${name}`
}

export function fromNow({ cron, timezone }: Timing): Pick<Progress, 'timing' | 'next'> {
  return { timing: timingOf({ cron, timezone }), next: new Cron(cron, { timezone }).nextRun()?.getTime() }
}

export function timingOf({ cron, timezone = '' }: Timing): string {
  return `${cron} ${timezone}`
}

export function checkTiming(schedule: Timing, issues: z.RefinementCtx): void {
  try {
    if (!fromNow(schedule).next) issues.addIssue({ code: 'custom', path: ['cron'], message: 'It is never due' })
  } catch (error) {
    issues.addIssue({ code: 'custom', message: `The cron pattern or time zone cannot be used. ${messageOf(error)}` })
  }
}
