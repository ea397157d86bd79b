import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { User } from '@cinch/cli/testing'
import { type Context, type SessionEvents, sha256 } from '@cinch/core'
import { says, scriptedModel, startHost } from '@cinch/core/testing'
import { startServer } from '@cinch/webserver/testing'
import Sqlite from 'better-sqlite3'
import { expect, it, vi } from 'vitest'
import { startPostgres, withPostgres } from '../testing'
import { writeBackup } from './backup'
import { Pruning } from './prune'
import { inPostgres, inSqlite, type Opener } from './tables'

const model = scriptedModel(() => says('好\u0000\u0001'))
const images = [{ mediaType: 'image/png' as const, data: Buffer.from('89504e470d0a1a0a00ff', 'hex') }]

function dump(file: string): unknown[] {
  const db = new Sqlite(file)
  const tables = ['sessions', 'events', 'blobs', 'records'].map((name) =>
    db.prepare(`SELECT * FROM ${name} ORDER BY 1, 2`).all(),
  )
  db.close()
  return tables
}

function create({ sessions, host }: Context, id: string, more: Partial<SessionEvents['session/created']> = {}) {
  return sessions.open(id, { driver: 'loop', profile: { cwd: host.cwd }, ...more })
}

const idsIn = async ({ store }: Context): Promise<string[]> =>
  (await store.list({ limit: 99 })).map(({ id }) => id).sort()

async function longAgo<Result>(work: () => Promise<Result>): Promise<Result> {
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 100 * 86_400_000)
  return work().finally(() => now.mockRestore())
}

/** The session grows after each of the backup's statements. */
async function expectOneMoment({ sessions }: Context, source: Opener, file: string): Promise<void> {
  const log = await sessions.get('child')
  const grow = () => log.commit([{ type: 'session/notice', data: { text: 'Meanwhile.' } }])
  const busy: Opener = (work) =>
    source(({ name, query }) =>
      work({ name, query: <Row>(sql: string, ...values: unknown[]) => query<Row>(sql, ...values).finally(grow) }),
    )
  const { events, damaged } = await writeBackup(busy, file)
  expect(damaged).toEqual([])
  expect(dump(file)[1]).toHaveLength(events)
}

withPostgres('takes a home to PostgreSQL and back, with every byte, and overwrites nothing', async () => {
  const user = new User()
  const [postgres, host] = await Promise.all([startPostgres(), startHost({ site: user, model, preset: 'minimal' })])
  await (await (await host.session()).prompt('看', { images })).result
  const child = await create(host.ctx, 'child', { lineage: ['test'] })
  await child.commit(Array.from({ length: 250 }, (_, at) => ({ type: 'session/notice', data: { text: `${at}` } })))
  await host.ctx.store.records('task-key').add('a\u0000b', 1, { session: 'child' })
  user.home.write('memory/notes.md', 'A note.')
  const [home, early, late] = [user.home.join('sessions.db'), user.root.join('early.db'), user.root.join('late.db')]

  expect((await user.cinch('data', 'backup', early)).stdout).toContain('2 sessions')
  expect(statSync(early).mode & 0o777).toBe(0o600)
  expect((await user.cinch('data', 'backup', early)).stderr).toContain('already exists')
  user.env.CINCH_DATABASE_URL = postgres.url
  expect((await user.cinch('data', 'copy')).stderr).toContain('is in use')
  await expectOneMoment(host.ctx, inSqlite(home, 'snapshot'), user.workspace.join('sqlite.db'))
  await host.run('More.')
  await host.host.close()

  const bytes = readFileSync(home)
  expect((await user.cinch('data', 'restore', early)).code).toBe(0)
  expect((await user.cinch('data', 'copy')).stderr).toContain('is not empty')
  const copied = JSON.parse((await user.cinch('data', 'copy', '--merge', '--json')).stdout)
  expect(copied).toMatchObject({ sessions: 2, blobs: 1, records: 1, notInDatabase: expect.arrayContaining(['memory']) })
  expect((await user.cinch('data', 'copy')).stdout).toContain('Already there')
  expect(readFileSync(home).equals(bytes)).toBe(true)

  await user.cinch('data', 'backup', late)
  const heir = new User()
  expect((await heir.cinch('data', 'restore', late)).code).toBe(0)
  expect(dump(heir.home.join('sessions.db'))).toEqual(dump(home))
  expect(readdirSync(user.root.path).filter((name) => name.includes('.db'))).toEqual(['early.db', 'late.db'])

  const shared = await startHost({ site: user, model, preset: 'minimal' })
  const own = await host.restart({ env: { CINCH_DATABASE_URL: '' } })
  await Promise.all([shared.run('This way.'), own.run('That way.'), create(own.ctx, 'new')])
  await own.host.close()
  expect((await user.cinch('data', 'copy', '--merge')).stderr).toContain('Session test has another history')
  expect(await idsIn(shared.ctx)).toEqual(['child', 'test'])

  await expectOneMoment(shared.ctx, inPostgres(shared.ctx.postgres, 'snapshot'), user.workspace.join('postgres.db'))
  await postgres.sql(`UPDATE cinch.events SET data = '{}' WHERE session = 'child' AND seq = 200`)
  const damaged = await user.cinch('data', 'backup', user.root.join('damaged.db'))
  expect(damaged).toMatchObject({ code: 1, stderr: expect.stringContaining('Event 200 was altered') })

  await longAgo(() => create(shared.ctx, 'old'))
  await longAgo(() => shared.ctx.store.records('task-key').add('spent', Date.now()))
  const pruned = await new Pruning(shared.ctx.kernel, { olderThan: '90d', include: [] }).run()
  expect(pruned).toEqual({ sessions: 1, keys: 2, kept: 0, failed: [] })
})

it('prunes only whole, idle, old families, by command and from a server', async () => {
  const user = new User()
  const { ctx, host } = await startHost({ site: user, model, preset: 'minimal' })
  const keys = ctx.store.records('task-key')
  await longAgo(async () => {
    for (const id of ['old', 'parent', 'owing']) await create(ctx, id)
    await create(ctx, 'old-child', { lineage: ['old'] })
    await create(ctx, 'case', { kind: 'case', sealed: true })
    await create(ctx, 'role', { lineage: ['case'], sealed: true })
    await create(ctx, 'sealed', { sealed: true })
    await (await create(ctx, 'working')).commit([{ type: 'input/queued', data: { text: 'Go.' } }])
    for (const key of ['spent', 'owed']) await keys.add(key, Date.now())
  })
  await create(ctx, 'young-child', { lineage: ['parent'] })
  await keys.add('recent', Date.now())
  await ctx.store.records('task').add('owed', { id: 'owed', owner: 'bot', session: 'owing', name: 1 })
  await ctx.store.records('callback').add('owed', { url: 'http://127.0.0.1/unused' })
  const transcript = `transcripts/${sha256('old').slice(0, 32)}.jsonl`
  user.home.write(transcript, '{}')
  const prune = (...args: string[]) => user.cinch('data', 'prune', '--older-than', ...args)

  expect(await prune('90')).toMatchObject({ code: 2, stderr: expect.stringContaining('such as 12h') })
  expect(JSON.parse((await prune('90D', '--dry-run', '--json')).stdout)).toMatchObject({ ids: ['old'], kept: 5 })
  expect(await idsIn(ctx)).toHaveLength(9)
  expect((await prune('90d')).stderr).toMatch(/^Deleted 1 session/)
  expect(await idsIn(ctx)).toEqual(['case', 'owing', 'parent', 'role', 'sealed', 'working', 'young-child'])
  expect((await keys.list()).map(({ key }) => key)).toEqual(['owed', 'recent'])
  expect(existsSync(user.home.join(transcript))).toBe(false)

  await longAgo(async () => {
    await create(ctx, 'woken')
    await create(ctx, 'woken-child', { lineage: ['woken'] })
  })
  const remove = ctx.store.removeUnchanged.bind(ctx.store)
  vi.spyOn(ctx.store, 'removeUnchanged').mockImplementationOnce(async (family) => {
    await (await ctx.sessions.get('woken')).commit([{ type: 'input/queued', data: { text: 'Just in time.' } }])
    return remove(family)
  })
  expect(await new Pruning(ctx.kernel, { olderThan: '90d', include: [] }).run()).toMatchObject({ sessions: 0, kept: 6 })
  expect(await idsIn(ctx)).toContain('woken-child')
  await ctx.sessions.remove('woken')
  await host.close()

  user.configure({ retention: { config: { olderThan: '90d', include: ['case'] } } })
  const server = await startServer({ site: user, model, plugins: { callbacks: false } })
  await expect
    .poll(() => idsIn(server.ctx), { timeout: 30_000 })
    .toEqual(['owing', 'parent', 'sealed', 'working', 'young-child'])
})
