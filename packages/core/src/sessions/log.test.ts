import { createHash } from 'node:crypto'
import { expect, it, vi } from 'vitest'
import { calls, says, scriptedModel, startHost } from '../testing'

const note = (text, key?) => ({ type: 'prompt/note', data: { text }, key })
const counter = (version = 1) => ({ name: 'counter', version, init: () => ({ n: 0 }), apply: (state) => state.n++ })

it('chains each row to the one before it, as the docs describe', async () => {
  const host = await startHost({ model: scriptedModel([calls('read', { file_path: 'a' })]), files: { a: '汉字' } })
  await host.run()

  let previous = ''
  for (const { seq, type, version, time, key, data, hash } of await host.ctx.store.read('test', 0, 99)) {
    const header = JSON.stringify([previous, 'test', seq, type, version, time, key ?? null])
    expect(hash).toBe(createHash('sha256').update(`${header}\n${data}`).digest('hex'))
    previous = hash
  }
  expect((await host.ctx.store.find('test')).head.hash).toBe(previous)
})

it('gives two hosts that append at once one order, with nothing lost', async () => {
  const one = await startHost()
  const two = await startHost({ site: one.site })
  const logs = [(await one.session()).log, (await two.session()).log]

  await Promise.all(Array.from({ length: 40 }, (_, n) => logs[n % 2].commit([note(String(n))])))

  const texts = (await one.events('prompt/note')).map(({ data }) => Number(data.text))
  expect(texts.toSorted((a, b) => a - b)).toEqual([...Array(40).keys()])
})

it('keeps out half a surrogate pair, and a secret that JSON would escape', async () => {
  const host = await startHost()
  const { log } = await host.session()
  const secret = 'pass"word\\0123456789'
  host.ctx.host.secrets.add(secret)

  const events = await log.commit([note(`a ${secret}`), note('b \ud83d'), note('C:\\udev')])

  expect(events.map(({ data }) => data.text)).toEqual(['a [secret hidden by Cinch]', 'b \ufffd', 'C:\\udev'])
})

it('commits a key once', async () => {
  const { log } = await (await startHost()).session()

  expect(await log.commit([note('a', 'once')])).toHaveLength(1)
  expect(await log.commit([note('b', 'once')])).toEqual([])
})

it('follows from the past into the present with no gap or repeat', async () => {
  const { log } = await (await startHost()).session()
  await log.commit(Array.from({ length: 450 }, () => note('old')))

  const seen = []
  for await (const { seq } of log.follow(0)) {
    seen.push(seq)
    if (seq % 100 === 0) await log.commit([note('new')])
    if (seq === 455) break
  }

  expect(seen).toEqual(Array.from({ length: 455 }, (_, n) => n + 1))
})

it('opens a long session from a snapshot and a tail, unless the projection has changed', async () => {
  const first = await startHost({ model: scriptedModel([says('one'), says('two')]) })
  const { log } = await first.session()
  await log.view(counter())
  await log.commit(Array.from({ length: 1000 }, () => ({ type: 'other/event', data: {} })))
  await first.run('First.')

  const host = await first.restart()
  const read = vi.spyOn(host.ctx.store, 'read')
  const reopened = (await host.session()).log
  await host.run('Second.')

  expect(await reopened.view(counter())).toEqual({ n: reopened.head.seq })
  expect(Math.min(...read.mock.calls.map(([, after]) => after))).toBeGreaterThan(1000)
  expect(await reopened.view({ ...counter(2), apply: (state) => (state.n += 2) })).toEqual({ n: 2 * reopened.head.seq })
})

it('folds a long session only once for a projection that no turn uses', async () => {
  const first = await startHost({ model: scriptedModel() })
  const { log } = await first.session()
  await log.commit(Array.from({ length: 2000 }, () => ({ type: 'other/event', data: {} })))
  await log.view(counter())

  const host = await first.restart()
  const reopened = (await host.session()).log
  const read = vi.spyOn(host.ctx.store, 'read')

  expect(await reopened.view(counter())).toEqual({ n: reopened.head.seq })
  expect(read).not.toHaveBeenCalled()
})

it('reports a throwing listener, and still reaches the next one and finishes the turn', async () => {
  const heard = []
  const apply = (ctx) => {
    ctx.on('session/event', () => JSON.parse('{'))
    ctx.on('session/event', ({ type }) => heard.push(type))
  }
  const host = await startHost({ model: scriptedModel(), plugins: { listeners: { use: { apply } } } })

  expect((await host.run()).outcome).toBe('done')
  expect(heard).toContain('turn/end')
  expect(host.warnings[0]).toMatch(/listener for session\/event failed/)
})

it('keeps a key out of the log and the prompt, wherever it turns up', async () => {
  const key = 'sk-canary-0123456789abcdef'
  const model = scriptedModel([calls('read', { file_path: 'notes' }), says(`It is ${key}`)])
  const host = await startHost({ model, env: { CINCH_API_KEY: key }, files: { notes: `key=${key}` } })

  const result = await host.run(`My key is ${key}`)

  const everything = JSON.stringify([
    result,
    model.requests,
    await host.ctx.store.read('test', 0, 99),
    await host.host.listSessions(),
  ])
  expect(model.lastRequest.toolResults[0]).toContain('key=[secret hidden')
  expect(everything).not.toContain(key)
})

it('will not delete a running session, and says when its session was deleted', async () => {
  const host = await startHost({ model: scriptedModel([() => new Promise(() => {})]) })
  const other = await startHost({ site: host.site })
  const session = await host.session()
  await session.prompt('Go.')
  await host.waitFor('step/start')
  await expect(other.ctx.sessions.remove('test')).rejects.toThrow(/is running/)

  await session.cancel()
  await other.ctx.sessions.remove('test')

  await (await other.session()).log.commit(Array.from({ length: 30 }, () => note('A new session with the old id.')))

  await expect(session.prompt('Again.')).rejects.toThrow(/was deleted/)
  expect((await host.session()).status.hasInput).toBe(false)
})
