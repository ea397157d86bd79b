import { expect, test } from 'vitest'
import type { needs } from '../testing/needs'
import type { Batch, Head, Row, Search, Store } from './types'

const START: Head = { seq: 0, hash: '' }

function row(seq: number, key?: string): Row {
  return {
    seq,
    type: 'note',
    version: 1,
    time: 1000 + seq,
    key,
    data: `{"n":${seq},"text":"汉字"}`,
    hash: `hash-${seq}`,
  }
}

function first(session: string, cwd = '/work'): Batch {
  return { session, after: START, rows: [row(1)], listing: { cwd, title: session } }
}

function second(session: string, changes: Partial<Batch> = {}): Batch {
  return { session, after: { seq: 1, hash: 'hash-1' }, rows: [row(2)], ...changes }
}

function prompt(seq: number, text: string): Row {
  return { ...row(seq), type: 'input/queued', data: JSON.stringify({ text }) }
}

function chat(session: string, texts: string[], cwd?: string): Batch {
  return { ...first(session, cwd), rows: texts.map((text, index) => prompt(index + 1, text)) }
}

async function passages(store: Store, query: string, session?: string): Promise<string[]> {
  return (await store.search({ query, cwd: '/work', session, limit: 6 })).map(({ passage }) => passage)
}

declare module '../index' {
  interface RecordKinds {
    sample: { n: number; text?: string }
  }
}

/** What every `store` promises. `open` gives two connections to one new, empty store, as two hosts would have. */
export function storeContract(open: () => Promise<[Store, Store]>, it: ReturnType<typeof needs> = test): void {
  it('reads back exactly what was committed, a page at a time', async () => {
    const [store, other] = await open()
    const rows = [row(1), row(2, 'key'), row(3)]
    await store.commit([{ ...first('a'), rows }], { sync: true })

    expect(await other.read('a', 0, 2)).toEqual(rows.slice(0, 2))
    expect(await other.read('a', 2, 2)).toEqual(rows.slice(2))
    expect(await other.find('a')).toMatchObject({ cwd: '/work', title: 'a', head: { seq: 3, hash: 'hash-3' } })
  })

  it('keeps any text as it was, and orders keys by their bytes', async () => {
    const [store] = await open()
    const odd = 'a\0b\u0001\u0001 \'"\\ {$1} 😀'
    const rows = [{ ...row(1, odd), data: '{ "b":1.0, "a":"\\u0000\\ud800", "a":2 }' }]
    const records = store.records('sample')
    await store.commit([{ session: 'a', after: START, rows, listing: { cwd: '/work', title: odd } }])
    const keys = ['B', 'a', 'a\0', odd, 'a\u0001', 'a b', 'ab', 'é', '键']
    for (const key of keys.toReversed()) await records.add(key, { n: 1, text: `${odd}\ud800` })

    expect([await store.read('a', 0, 9), await store.findKey('a', odd)]).toEqual([rows, 1])
    expect(await store.list({ title: 'A', onlyConversations: true, limit: 9 })).toMatchObject([{ title: odd }])
    expect((await records.list()).map(({ key }) => key)).toEqual(keys)
    expect(await records.list({ prefix: 'a\0', limit: 1 })).toMatchObject([{ data: { text: `${odd}\ud800` } }])
    expect([await store.find('\0'), await records.get('\ud800')]).toEqual([undefined, undefined])
  })

  it('lets one of two hosts win each race, whichever session they name first', async () => {
    const [store, other] = await open()
    for (let round = 0; round < 10; round++) {
      const [a, b] = [`a${round}`, `b${round}`]
      const records = [{ kind: 'sample', key: a, data: { n: 1 } }]
      const made = await Promise.all([store.commit([first(a), first(b)]), other.commit([first(b), first(a)])])
      const leases = await Promise.all([store.acquire(a), other.acquire(a)])
      const added = await Promise.all([
        store.commit([second(a, { records })]),
        other.records('sample').add(a, { n: 2 }),
      ])

      expect(made.sort()).toEqual(['committed', 'conflict'])
      expect(leases.filter(Boolean)).toHaveLength(1)
      expect(added).toEqual(added[1] ? ['duplicate', true] : ['committed', false])
    }
  })

  it('checks the head and the fence of a batch that has no rows', async () => {
    const [store] = await open()
    await store.commit([first('a')])
    const beside = (changes: Partial<Batch>) => store.commit([second('a', { rows: [], ...changes }), first('b')])

    expect([await beside({ after: START }), await beside({ fence: 99 })]).toEqual(['conflict', 'fenced'])
    expect([await beside({}), (await store.find('a'))?.head.seq]).toEqual(['committed', 1])
  })

  it("finds a session's rewinds", async () => {
    const [store] = await open()
    const rewind = { ...row(2), type: 'session/rewound' }
    await store.commit([{ ...first('a'), rows: [row(1), rewind, row(3)] }, first('b')])

    expect([await store.readRewinds('a'), await store.readRewinds('b')]).toEqual([[{ seq: 2, data: rewind.data }], []])
  })

  it('commits to every session or to none', async () => {
    const [store] = await open()
    await store.commit([first('a'), first('b')])

    expect(await store.commit([second('a'), second('b', { after: { seq: 1, hash: 'stale' } })])).toBe('conflict')
    expect(await store.read('a', 1, 9)).toEqual([])
    expect(await store.commit([first('a')])).toBe('conflict')
  })

  it('fails only the bad one of several commits that come at once', async () => {
    const [store, other] = await open()
    const bad = { ...first('b'), rows: [row(1), row(1)] }

    const outcomes = await Promise.allSettled(
      [first('a'), bad, first('a'), first('c')].map((one) => store.commit([one])),
    )

    expect(outcomes).toMatchObject([
      { value: 'committed' },
      { reason: { code: 'STORE_FAILED' } },
      { value: 'conflict' },
      { value: 'committed' },
    ])
    expect((await other.list({ limit: 9 })).map(({ id }) => id)).toEqual(['c', 'a'])
  })

  it('ignores a repeated key, even from a stale head', async () => {
    const [store, other] = await open()
    const batch = second('a', { rows: [row(2, 'once')] })
    await store.commit([first('a')])

    expect([await store.commit([batch]), await other.commit([batch])]).toEqual(['committed', 'duplicate'])
    expect(await store.read('a', 0, 9)).toHaveLength(2)
    expect([await store.findKey('a', 'once'), await store.findKey('a', 'never')]).toEqual([2, undefined])
  })

  it('gives a lease to one holder at a time, and fences out the former one', async () => {
    const [store, other] = await open()
    await store.commit([first('a')])
    const former = await store.acquire('a')
    expect([await other.acquire('a'), await other.isLeased('a')]).toEqual([undefined, true])

    await former?.release()
    const current = await other.acquire('a')
    await former?.release()

    expect(await store.isLeased('a')).toBe(true)
    expect(await store.commit([second('a', { fence: former?.fence })])).toBe('fenced')
    expect(await other.commit([second('a', { fence: current?.fence })])).toBe('committed')
    await current?.release()
  })

  it("keeps a named lease apart from the session's own", async () => {
    const [store, other] = await open()
    await store.commit([first('a')])
    const lease = await store.acquire('a', 'claim')
    expect([await other.acquire('a', 'claim'), await other.isLeased('a')]).toEqual([undefined, false])

    await lease?.release()

    expect(await other.isLeased('a', 'claim')).toBe(false)
  })

  it("tells a watcher of another host's commit", async () => {
    const [store, other] = await open()
    await store.commit([first('a')])
    let stop = (): void => {}
    const seen = new Promise<Row[]>((resolve) => {
      stop = store.watch('a', () => store.read('a', 1, 9).then((rows) => rows.length > 0 && resolve(rows)))
    })
    await other.commit([second('a')])

    expect(await seen).toEqual([row(2)])
    stop()
  })

  it("lists a workspace's sessions, the latest first", async () => {
    const [store] = await open()
    await store.commit([first('old'), first('new'), first('elsewhere', '/other')])
    await store.commit([second('old')])
    const ids = async (cwd: string | undefined, limit: number): Promise<string[]> =>
      (await store.list({ cwd, limit })).map(({ id }) => id)

    expect(await ids('/work', 9)).toEqual(['old', 'new'])
    expect(await ids(undefined, 9)).toHaveLength(3)
    expect(await ids(undefined, 1)).toEqual(['old'])
  })

  it('lists folders, and sessions by a part of their title', async () => {
    const [store] = await open()
    await store.commit([first('Fix 100%'), first('部署', '/other'), first('fix 1000')])

    expect((await store.folders()).sort()).toEqual(['/other', '/work'])
    expect(await store.list({ title: 'fix 100%', limit: 9 })).toMatchObject([{ id: 'Fix 100%' }])
  })

  it('lists by owner and by state, a page at a time', async () => {
    const [store] = await open()
    const owned = (id: string): Batch => ({ ...first(id), listing: { cwd: '/work', owner: 'token:bot' } })
    await store.commit([owned('a'), owned('b'), owned('c'), first('d')])
    await store.commit([second('a', { listing: { state: 'waiting' } })])
    const page = await store.list({ owner: 'token:bot', limit: 2 })
    const rest = await store.list({ owner: 'token:bot', after: page.at(-1), limit: 2 })

    expect([...page, ...rest].map(({ id }) => id)).toEqual(['a', 'c', 'b'])
    expect(await store.list({ state: 'waiting', limit: 9 })).toMatchObject([{ id: 'a', owner: 'token:bot' }])
  })

  it('tells conversations from children, other kinds, direct calls and empty sessions', async () => {
    const [store] = await open()
    const listed = (id: string, listing: Batch['listing']): Batch => ({
      ...first(id),
      listing: { cwd: '/', ...listing },
    })
    const direct = { ...first('direct'), rows: [{ ...row(1), data: '{"driver":"direct"}' }] }
    const others = [listed('child', { parent: 'chat', title: 'x' }), listed('case', { kind: 'case', title: 'x' })]
    await store.commit([chat('chat', ['hello']), direct, listed('empty', {}), ...others])

    expect(await store.list({ parent: null, onlyConversations: true, limit: 9 })).toMatchObject([{ id: 'chat' }])
    expect(await store.list({ kind: 'case', owner: null, limit: 9 })).toMatchObject([{ id: 'case' }])
  })

  it('lets only one of two hosts add, replace or remove a record', async () => {
    const [mine, theirs] = (await open()).map((store) => store.records('sample'))
    expect([await mine?.add('键%', { n: 1 }), await theirs?.add('键%', { n: 2 })]).toEqual([true, false])
    await mine?.add('键x', { n: 3 })
    const read = { key: '键%', data: { n: 1 }, version: 1 }
    expect(await theirs?.list({ prefix: '键%' })).toEqual([read])

    expect([await mine?.replace(read, { n: 4 }), await theirs?.replace(read, { n: 5 })]).toEqual([true, false])
    expect(await theirs?.get('键%')).toMatchObject({ data: { n: 4 } })
    expect([await mine?.remove('键%'), await theirs?.remove('键%')]).toEqual([true, false])
  })

  it("commits a batch's records with it, and refuses the batch if one is taken", async () => {
    const [store] = await open()
    const records = [{ kind: 'sample', key: 'k', data: { n: 1 }, session: 'a' }]
    await store.commit([{ ...first('a'), records }])

    expect([await store.commit([{ ...first('b'), records }]), await store.find('b')]).toEqual(['duplicate', undefined])
    await store.remove('a')
    expect(await store.records('sample').list()).toEqual([])
  })

  it('removes a session with its blobs and snapshots, and nothing else', async () => {
    const [store] = await open()
    const blobs = new Map([['b', Buffer.from([0, 255])]])
    const snapshot = { version: 1, seq: 1, state: '{}' }
    const contents = (id: string): Promise<unknown[]> =>
      Promise.all([store.read(id, 0, 9), store.readBlob(id, 'b'), store.readSnapshot(id, 'view')])
    for (const id of ['a', 'b']) {
      await store.commit([{ ...first(id), blobs }])
      await store.saveSnapshot(id, 'view', snapshot)
    }
    await store.remove('a')

    expect(await contents('a')).toEqual([[], undefined, undefined])
    expect(await contents('b')).toEqual([[row(1)], blobs.get('b'), snapshot])
  })

  it('removes a family only while none of it has changed', async () => {
    const [store, other] = await open()
    await store.commit([first('a'), first('b')])
    const family = await store.list({ limit: 9 })
    await other.commit([{ session: 'a', after: row(1), rows: [row(2)] }])
    expect(await store.removeUnchanged(family)).toBe(false)

    const fresh = await store.list({ limit: 9 })
    expect(fresh).toHaveLength(2)
    expect([await store.removeUnchanged(fresh), await other.removeUnchanged(fresh)]).toEqual([true, false])
    expect(await store.list({ limit: 9 })).toEqual([])
  })

  it('finds all the words before any, the asking session first, and only in its workspace', async () => {
    const [store, other] = await open()
    await store.commit([chat('a', ['red']), chat('b', ['red fox']), chat('c', ['red fox den'], '/other')])
    expect(await passages(other, 'fox red', 'a')).toEqual(['red fox', 'red'])

    await store.commit([second('a', { rows: [prompt(2, 'the foxes were all red')] })])

    expect(await passages(other, 'fox red', 'a')).toEqual(['the foxes were all red', 'red fox', 'red'])
    expect(await store.search({ query: 'den', limit: 9 })).toMatchObject([{ session: 'c', cwd: '/other', seq: 1 }])
  })

  it('finds Chinese inside a sentence, and takes any query as plain words', async () => {
    const [store] = await open()
    const [chinese, code] = ['我们的数据库端口改成了5433吧', 'run --dry-run AND see src/max_size.ts']
    await store.commit([chat('a', [chinese, code])])

    for (const query of ['库', '端口', '数据库', '５４３３', '端口是多少？'])
      expect(await passages(store, query), query).toEqual([chinese])
    for (const query of ['"run', '--dry-run', 'AND', 'max_size*', 'src/max_size.ts', 'NEAR( text: see'])
      expect(await passages(store, query), query).toEqual([code])
    for (const query of ['', '*', '"', '\0', '口端']) expect(await passages(store, query), query).toEqual([])
  })

  it("searches one owner's or one session's rows, and can leave out a tool's results", async () => {
    const [store] = await open()
    const event = (seq: number, type: string, data: object): Row => ({ ...row(seq), type, data: JSON.stringify(data) })
    const call = event(1, 'tool/call', { id: 'c', name: 'recall', args: {} })
    const rows = [call, event(2, 'tool/result', { id: 'c', text: 'deployed' })]
    await store.commit([{ ...first('a'), rows, listing: { cwd: '/work', owner: 'bot' } }, chat('b', ['deployment'])])
    const found = async (more: Partial<Search>): Promise<string[]> =>
      (await store.search({ query: 'deploy', limit: 9, ...more })).map(({ session }) => session)

    expect([await found({ owner: 'bot' }), await found({ owner: null })]).toEqual([['a'], ['b']])
    expect([await found({ session: 'a', alone: true }), await found({ skipTools: ['recall'] })]).toEqual([['a'], ['b']])
  })

  it('finds a phrase at the end of a long Chinese text', async () => {
    const [store] = await open()
    await store.commit([chat('a', [`${'口数据的端'.repeat(8000)}数据库端口`])])

    expect(await passages(store, '端口')).toHaveLength(1)
    expect(await passages(store, '据库')).toEqual([expect.stringContaining('数据库端口')])
  })

  it('cuts the matching passage out of a long text', async () => {
    const [store] = await open()
    const filler = 'the 😀 port is busy\n'.repeat(2000)
    await store.commit([chat('a', [`${filler}staging port 8471\n${filler}`])])
    const [passage = ''] = await passages(store, 'port staging')

    expect(passage).toContain('staging port 8471')
    expect([passage.length < 600, passage.isWellFormed()]).toEqual([true, true])
  })

  it('forgets the words of a removed session, even when its id is used again', async () => {
    const [store] = await open()
    await store.commit([chat('a', ['old word']), chat('b', ['kept word'])])
    expect(await passages(store, 'word')).toHaveLength(2)

    await store.remove('a')
    await store.commit([chat('a', ['new'])])

    expect([await passages(store, 'word'), await passages(store, 'new')]).toEqual([['kept word'], ['new']])
  })
}
