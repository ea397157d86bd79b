import { CinchError, type Context, z } from '@cinch/core'
import { checkTiming, keyOf, type Schedule, ScheduleRequest, timing } from './schedule'

const MAX_SCHEDULES = 100
const MAX_NAME = 200

const Shown = z.looseObject({
  name: z.string(),
  owner: z.string(),
  source: z.enum(['settings', 'api']),
  ...timing,
  prompt: z.string(),
  nextRun: z.iso.datetime().optional(),
  lastTaskId: z.string().optional(),
  problem: z.string().optional().describe('Why the last due time started no task'),
})

const ok = z.boolean()

interface Schedules {
  all(): Promise<Schedule[]>
  check(schedule: Schedule): Promise<void>
  advance(schedule: Schedule): Promise<unknown>
  remove(key: string): Promise<boolean>
}

export function scheduleRoutes({ http, store }: Context, { all, check, advance, remove }: Schedules): void {
  const stored = store.records('schedule')

  async function show(schedule: Schedule): Promise<z.output<typeof Shown>> {
    const { next, lastTaskId, problem } = (await store.records('schedule-progress').get(keyOf(schedule)))?.data ?? {}
    return { ...schedule, nextRun: next ? new Date(next).toISOString() : undefined, lastTaskId, problem }
  }

  http.route({
    method: 'GET',
    path: 'schedules',
    credential: 'token',
    summary: "The caller's schedules, or for an admin everyone's",
    replies: { 200: { description: 'The schedules', schema: z.object({ ok, schedules: z.array(Shown) }) } },
    async handle({ principal }) {
      const own = (await all()).filter(({ owner }) => principal.isAdmin || owner === principal.id)
      return { body: { ok: true, schedules: await Promise.all(own.map(show)) } }
    },
  })

  http.route({
    method: 'PUT',
    path: 'schedules/:name',
    credential: 'token',
    summary: 'Make or replace a schedule',
    body: ScheduleRequest.extend({ prompt: ScheduleRequest.shape.prompt.max(20_000) }).superRefine(checkTiming),
    replies: { 200: { description: 'It is stored', schema: z.object({ ok, schedule: Shown }) } },
    async handle({ principal, params: { name = '' }, body }) {
      if (name.length > MAX_NAME) throw new CinchError('BAD_INPUT', `A name is at most ${MAX_NAME} characters.`)
      const schedule: Schedule = { ...body, name, owner: principal.id, source: 'api' }
      await check(schedule)
      const key = keyOf(schedule)
      const known = await stored.get(key)
      if (!known && (await stored.list({ prefix: `${principal.id}\n` })).length >= MAX_SCHEDULES) {
        throw new CinchError('QUEUE_FULL', `A token has at most ${MAX_SCHEDULES} schedules. Delete one.`)
      }
      if (!(await (known ? stored.replace(known, schedule) : stored.add(key, schedule)))) {
        throw new CinchError('CONFLICT', 'Another request changed this schedule just now. Send it again.')
      }
      await advance(schedule)
      return { body: { ok: true, schedule: await show(schedule) } }
    },
  })

  http.route({
    method: 'DELETE',
    path: 'schedules/:name',
    credential: 'token',
    summary: 'Delete a schedule. A run that has begun goes on',
    replies: { 200: { description: 'It is gone', schema: z.object({ ok }) } },
    async handle({ principal, params: { name = '' } }) {
      if (await remove(keyOf({ owner: principal.id, source: 'api', name }))) return { body: { ok: true } }
      throw new CinchError('NOT_FOUND', 'This token made no such schedule. One from the settings is removed there.')
    },
  })
}
