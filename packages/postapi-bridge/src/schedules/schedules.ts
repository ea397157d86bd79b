import { CinchError, type Context, codeOf, messageOf, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { repeat } from '../repeat'
import { taskOrder } from '../tasks/orders'
import { scheduleRoutes } from './routes'
import { checkTiming, fromNow, keyOf, type Progress, type Schedule, ScheduleRequest, timingOf } from './schedule'

export const name = 'schedules'
export const inject = ['http', 'access', 'tasks', 'store']

const Configured = z
  .strictObject({ ...ScheduleRequest.shape, token: z.string().optional().describe('The name of the token to run as') })
  .superRefine(checkTiming)

export const Config = z.strictObject({
  jobs: z.record(z.string(), Configured).default({}).describe('Schedules by name'),
})

/** These pass, so the due time is tried again. */
const PASSING = ['QUEUE_FULL', 'STORE_FAILED']

export function apply(ctx: Context, { jobs }: z.infer<typeof Config>) {
  const { http, access, tasks, store } = ctx
  const stored = store.records('schedule')
  const progress = store.records('schedule-progress')

  async function all(): Promise<Schedule[]> {
    const configured = Object.entries(jobs).map(async ([name, { token, ...job }]): Promise<Schedule> => {
      const holder = token && (await access.tokens.named(token))
      return { ...job, name, owner: holder ? holder.id : token ? `token:${token}` : 'local', source: 'settings' }
    })
    return [...(await Promise.all(configured)), ...(await stored.list()).map(({ data }) => data)]
  }

  async function remove(key: string): Promise<boolean> {
    const wasThere = await stored.remove(key)
    await progress.remove(key)
    return wasThere
  }

  async function advance(schedule: Schedule): Promise<unknown> {
    const key = keyOf(schedule)
    if (schedule.source === 'api' && !(await access.principal(schedule.owner))) return remove(key)
    const known = await progress.get(key)
    if (!known) return progress.add(key, fromNow(schedule))
    const { timing, next = Infinity, lastTaskId } = known.data
    if (timing !== timingOf(schedule)) return progress.replace(known, { lastTaskId, ...fromNow(schedule) })
    if (next > Date.now()) return undefined
    const outcome = await fire(schedule, known.data).catch((error) => {
      if (PASSING.includes(codeOf(error) ?? '')) throw error
      http.log('warn', 'schedule skipped', { schedule: schedule.name, problem: messageOf(error) })
      return { lastTaskId, problem: messageOf(error) }
    })
    // Counting from now turns all the times that were missed while no server ran into one run.
    return progress.replace(known, { ...outcome, ...fromNow(schedule) })
  }

  /** Every host, before or after a crash, makes the same key for a due time, so it runs once. */
  async function fire(schedule: Schedule, { next, lastTaskId }: Progress): Promise<Partial<Progress>> {
    const principal = await principalOf(schedule)
    if (lastTaskId && (await tasks.find(lastTaskId))?.isOpen) {
      throw new CinchError('CONFLICT', 'The run before had not ended. Cancel it, or answer its approval.')
    }
    const request = { ...schedule, sessionId: schedule.sessionId ?? `schedule:${schedule.name}` }
    return { lastTaskId: (await tasks.submit(principal, request, `${keyOf(schedule)}\n${next}`)).record.id }
  }

  async function principalOf({ owner }: Schedule): Promise<Principal> {
    const principal = await access.principal(owner)
    if (principal) return principal
    throw new CinchError('FORBIDDEN', `${owner} is revoked or unknown. Name another token.`)
  }

  /** What would be refused at the due time is refused now. */
  async function check(schedule: Schedule): Promise<void> {
    await (await taskOrder(ctx.kernel, await principalOf(schedule), schedule.name, schedule)).find()
  }

  const unchecked = new Set(Object.keys(jobs))
  repeat(ctx, async (stopped) => {
    for (const schedule of await all()) {
      stopped.throwIfAborted()
      if (schedule.source === 'settings' && unchecked.delete(schedule.name)) {
        await check(schedule).catch((error) => ctx.kernel.report(`The schedule "${schedule.name}" cannot run`, error))
      }
      await advance(schedule).catch((error) => stopped.aborted || ctx.kernel.report('A schedule is late', error))
    }
  })
  scheduleRoutes(ctx, { all, check, advance, remove })
}
