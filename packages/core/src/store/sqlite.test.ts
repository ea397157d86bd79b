import { readdirSync, statSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Site, says, scriptedModel, startHost } from '../testing'
import { textOf } from '../testing/arbitrary'
import { storeContract } from './contract'

describe('the contract', () => {
  storeContract(async () => {
    const site = new Site()
    const open = async () => (await startHost({ site, only: ['store'] })).ctx.store
    return [await open(), await open()]
  })
})

it('keeps the log private to its user', async () => {
  const host = await startHost({ model: scriptedModel() })
  await host.run()
  const files = readdirSync(host.site.home.path).filter((name) => name.startsWith('sessions.db'))

  expect(files).toContain('sessions.db-wal')
  for (const file of files) expect(statSync(host.site.home.join(file)).mode & 0o777).toBe(0o600)
})

it.for([
  ['closed', ['sessions.db']],
  ['killed', ['sessions.db', 'sessions.db-wal', 'sessions.db-shm']],
])('refuses the format of a newer Cinch that was %s, and leaves it untouched', async ([ending, files]) => {
  const site = new Site()
  const newer = new Sqlite(site.root.join('sessions.db')).exec('PRAGMA journal_mode = WAL; PRAGMA user_version = 99')
  if (ending === 'closed') newer.close()
  for (const file of files) site.home.write(file, site.root.bytes(file))
  newer.close()
  // The -shm file holds only locks and an index, which any reader rebuilds.
  const contents = () =>
    readdirSync(site.home.path).map((file) => (file.endsWith('-shm') ? file : site.home.bytes(file)))
  const before = contents()

  await expect(startHost({ site, only: ['store'] })).rejects.toThrow(/format 99.*Upgrade Cinch/)
  expect(contents()).toEqual(before)
})

it('names the file when it is not a database', async () => {
  const site = new Site()
  site.home.write('sessions.db', 'some other file, long enough to have a header')

  await expect(startHost({ site })).rejects.toThrow(/Cannot open .*sessions\.db.*CINCH_HOME/)
})

it('leaves no trace of a deleted session in its files', async () => {
  const host = await startHost({ model: scriptedModel([says('canary-7731')]) })
  await host.run()
  const holds = () =>
    ['sessions.db', 'sessions.db-wal'].some((file) => host.site.home.bytes(file).includes('canary-7731'))
  expect(holds()).toBe(true)

  await host.ctx.sessions.remove('test')

  expect(holds()).toBe(false)
})

it.each([400, 10_000])('leaves no word of a deleted session in the search index, at %i a prompt', async (length) => {
  const host = await startHost({ model: scriptedModel() })
  const add = async (id, text) => (await host.session(id)).log.commit([{ type: 'tool/result', data: { id, text } }])
  const find = async (query) => (await host.ctx.store.search({ query, limit: 50 })).map(({ session }) => session)
  // Enough rounds for the index to merge its parts and free their pages.
  for (let round = 0; round < 20; round++) {
    await add('test', `ZQCANARYWORD both ${Array.from({ length }, (_, index) => `w${round}x${index}`).join(' ')}`)
    await add('kept', `both ${round}`)
    expect(await find('zqcanaryword')).toHaveLength(round + 1)
  }
  await host.ctx.sessions.remove('test')

  for (const file of ['sessions.db', 'sessions.db-wal'])
    expect(host.site.home.bytes(file).includes('canaryword'), file).toBe(false)
  await add('later', 'another')
  expect(await find('both')).toEqual(Array(20).fill('kept'))
  expect(await find('w19x1')).toEqual([])
})

it('finds other sessions beside one that has more matches than a search looks at', async () => {
  const host = await startHost({ model: scriptedModel() })
  const notes = (texts) => texts.map((text) => ({ type: 'tool/result', data: { id: text, text } }))
  await (await host.session('long')).log.commit(notes(Array.from({ length: 1100 }, (_, n) => `fox ${n}`)))
  await (await host.session('other')).log.commit(notes(['a fox in a longer text, which ranks lower']))

  const hits = await host.ctx.store.search({ query: 'fox', session: 'long', limit: 3 })

  expect(hits.map(({ session }) => session)).toEqual(['long', 'long', 'other'])
})

it('takes over at once from a holder that is dead or out of time', async () => {
  const host = await startHost({ model: scriptedModel() })
  await host.run()
  const db = new Sqlite(host.site.home.join('sessions.db'))
  const heldWith = (pid, expiry) => {
    db.prepare('UPDATE leases SET pid = ?, expires_at = ?').run(pid, expiry)
    return host.ctx.store.isLeased('test')
  }
  const later = Date.now() + 1e6

  expect([await heldWith(process.pid, later), await heldWith(2 ** 30, later), await heldWith(process.pid, 1)]).toEqual([
    true,
    false,
    false,
  ])
  db.close()
})

it('leaves the index of any texts as if a deleted session had never been in it', async () => {
  const host = await startHost({ model: scriptedModel() })
  const db = new Sqlite(host.site.home.join('sessions.db'))
  const indexed = async (id, seed) => {
    const texts = fc.sample(textOf(...'aÉ字Ａ😀 \n\0"-', '\ud800', 'e\u0301'), { seed, numRuns: 100 })
    const events = texts.flatMap((text) => [
      { type: 'tool/call', data: { id: text, name: 'probe', args: { text, more: [text, 1, null] } } },
      { type: 'tool/result', data: { id: text, text } },
    ])
    await (await host.session(id)).log.commit(events)
    await host.ctx.store.search({ query: 'a', limit: 1 })
  }
  await indexed('kept', 1)
  db.exec(`CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, search_words, 'instance')`)
  const contents = () => ['words', 'search_words_docsize'].map((table) => db.prepare(`SELECT * FROM ${table}`).all())
  const before = contents()
  await indexed('test', 2)
  expect(contents()).not.toEqual(before)

  await host.ctx.sessions.remove('test')

  expect([contents(), db.pragma('integrity_check', { simple: true })]).toEqual([before, 'ok'])
  db.close()
})
