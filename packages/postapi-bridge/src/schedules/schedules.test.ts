import { startServer, type TestServer } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { startGateway, startReceiver, tokenFor } from '../testing'

const YEARLY = { cron: '0 9 1 1 *', timezone: 'Asia/Shanghai' }
const PATIENTLY = { timeout: 15_000 }

/** As if the only schedule had been due at `next`. */
async function makeDue({ ctx }: TestServer, next: number): Promise<void> {
  const progress = ctx.store.records('schedule-progress')
  for (const known of await progress.list()) await progress.replace(known, { ...known.data, next })
}

const shown = async (server: TestServer) => (await server.get('schedules')).body.schedules[0]

it('runs once for a due time, with two hosts and after a crash', async () => {
  const { server, model } = await startGateway()
  const second = await startServer({ site: server.host.site, model })
  const { schedule } = (await server.send('PUT', 'schedules/早报', { ...YEARLY, prompt: 'news' })).body
  expect(schedule.nextRun).toMatch(/-01-01T01:00:00.000Z$/)

  // The second round is what a host finds that died between storing the task and noting it.
  for (const host of [server, second]) {
    await makeDue(host, 1000)
    await expect.poll(async () => (await shown(host)).nextRun, PATIENTLY).toBe(schedule.nextRun)
    const { body } = await host.get(`tasks/${(await shown(host)).lastTaskId}?wait=true`)
    expect(body).toMatchObject({ output: 'Re: news', sessionId: 'schedule:早报' })
  }
  expect(model.requests).toHaveLength(1)
  expect((await server.send('DELETE', 'schedules/早报')).status).toBe(200)
  expect(await shown(second)).toBeUndefined()
})

it('runs one from the settings, and skips the times at which its last run goes on', async () => {
  const receiver = await startReceiver()
  const job = { cron: '* * * * * *', prompt: 'hold', token: 'service', callbackUrl: receiver.url }
  const plugins = { schedules: { config: { jobs: { job } } }, callbacks: { config: { allowHosts: [receiver.host] } } }
  const { server, release } = await startGateway({ plugins })
  await expect.poll(async () => (await shown(server)).problem, PATIENTLY).toContain('had not ended')
  const [session] = await server.ctx.sessions.list({ limit: 9 })
  expect(await server.host.events('input/queued', session?.id)).toHaveLength(1)
  release()
  expect((await receiver.next()).reply.output).toBe('Re: hold')
})

it('tells of a mistake in the settings long before the due time', async () => {
  const jobs = { digest: { ...YEARLY, prompt: 'news', token: 'mistyped' } }
  const { server } = await startGateway({ plugins: { schedules: { config: { jobs } } } })
  await expect.poll(() => server.host.warnings.join(), PATIENTLY).toMatch(/"digest" cannot run.*mistyped/)
})

it('refuses what could never run, and ends with its token', async () => {
  const { server, model } = await startGateway()
  const bot = await tokenFor(server, 'bot')
  const put = (change: object) => server.send('PUT', 'schedules/a', { ...YEARLY, prompt: 'hi', ...change }, bot)
  for (const change of [{ cron: 'often' }, { cron: '0 0 30 2 *' }, { timezone: 'Mars/Base' }, { model: 'nowhere/x' }]) {
    expect((await put(change)).status).toBe(400)
  }
  expect((await server.send('PUT', `schedules/${'a'.repeat(201)}`, { ...YEARLY, prompt: 'hi' }, bot)).status).toBe(400)
  expect((await put({})).status).toBe(200)
  expect(await shown(server)).toBeUndefined()
  expect((await server.send('DELETE', 'schedules/a')).status).toBe(404)

  await server.ctx.access.tokens.revoke('bot')
  await makeDue(server, 1000)
  await expect.poll(() => server.ctx.store.records('schedule').list(), PATIENTLY).toEqual([])
  expect(model.requests).toEqual([])
})
