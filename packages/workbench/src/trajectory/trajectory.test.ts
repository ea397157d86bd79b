import { calls, says, scriptedModel, together } from '@cinch/core/testing'
import { AS_PERSON } from '@cinch/webserver/testing'
import { expect, it, onTestFinished, vi } from 'vitest'
import { startServer as startProvider } from '../../../llm/test/server'
import { startWorkbench } from '../testing'

const FILES = { 'a.txt': 'The refund 退款流程 is ＯＰＥＮ.\n', 'b.txt': 'bee\n' }
const KEY = 'sk-test-0123456789abcdefghij'

async function start(options) {
  const server = await startWorkbench({ files: FILES, ...options })
  const { secret } = await server.ctx.access.tokens.create('admin', { role: 'admin' })
  const rpc = await server.connect({ ...AS_PERSON, authorization: `Bearer ${secret}` })
  const ask = (method, params = {}) => rpc.call(`trajectory/${method}`, { session: 'test', ...params })
  return { server, host: server.host, session: await server.host.session(), ask }
}

/** Returns the function that moves `Date` on. Timers stay real. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  return (ms) => vi.setSystemTime(Date.now() + ms)
}

async function compactAndRewind(host, session) {
  await host.run(`Read it. ${'Take care. '.repeat(2000)}`)
  await host.run('第二个问题')
  await session.rewind()
  await host.run('Something else.')
  await session.command('/compact')
  await host.run('Go on.')
  await session.rewind({ turns: 2 })
  await host.run('Once more.')
  expect(await host.events('context/summarized')).toHaveLength(1)
  return host.events('step/start')
}

it('rebuilds every request as the model got it, through compaction and rewinds', async () => {
  const model = scriptedModel([together(calls('read', { file_path: 'a.txt' }), calls('read', { file_path: 'b.txt' }))])
  const { host, session, ask } = await start({ model })
  const steps = await compactAndRewind(host, session)

  // The fifth request asked for the summary.
  const received = model.requests.toSpliced(4, 1)
  expect(steps).toHaveLength(received.length)
  for (const [index, { system, tools, messages, epochStart, turnStart, model }] of received.entries()) {
    const { id, contextWindow } = model
    const expected = { model: id, contextWindow, attempt: 1, system, tools, messages, epochStart, turnStart }
    expect(await ask('request', { seq: steps[index].seq })).toEqual(expected)
  }
  await expect(ask('request', { seq: 1 })).rejects.toThrow('began no request')
  await expect(ask('event', { seq: 9999 })).rejects.toThrow('There is no event 9999')
})

it.each(['chat', 'responses', 'anthropic'])('gives the very bytes that a %s provider got', async (api) => {
  const provider = await startProvider([{ reasoning: 'Hm.', calls: [{ name: 'read', args: '{"file_path":"a.txt"}' }] }])
  const providers = { mock: { baseUrl: provider.url, api, apiKey: KEY, contextWindow: 200_000 } }
  const { host, session, ask } = await start({ plugins: { models: { config: { model: 'mock/small', providers } } } })
  await session.configure({ effort: 'low' })
  const steps = await compactAndRewind(host, session)
  await session.configure({ effort: 'high' })

  const received = provider.requests.toSpliced(4, 1).map(({ text }) => text)
  const bodies = await Promise.all(steps.map(async ({ seq }) => (await ask('body', { seq })).body))
  expect(bodies).toEqual(received)
  expect(provider.requests).toHaveLength(steps.length + 1)
})

it('names the reason for each cache miss, and takes no silence for one', async () => {
  const pass = stopClock()
  let usage = { input: 5000, cacheRead: 0, cacheWrite: 0, output: 10 }
  const { host, session, ask } = await start({ model: scriptedModel(() => ({ text: 'ok', usage })) })
  const turn = (cacheRead) => {
    usage = { ...usage, input: usage.input + 100, cacheRead }
    return host.run()
  }
  await turn(0)
  await turn(0)
  expect(await ask('overview')).toMatchObject({ misses: [], totals: { reportsCache: false, unpriced: 2 } })

  await turn(5120)
  pass(3_600_000)
  await turn(0)
  await session.rewind()
  await turn(1000)
  await session.configure({ model: 'replay/other' })
  await turn(0)
  await turn(5600)

  expect((await ask('overview')).misses).toMatchObject([
    { step: 1, cause: 'epoch', reason: 'first request' },
    { step: 2, cause: 'unexplained', tokens: 5100 },
    { step: 4, cause: 'pause', pauseMs: 3_600_000 },
    { step: 5, cause: 'rewind' },
    { step: 6, cause: 'epoch', reason: 'model switched' },
  ])
})

it('puts parallel calls on their own tracks, and leaves idle time out', async () => {
  const pass = stopClock()
  const { session, ask } = await start({ model: scriptedModel() })
  const reply = (firstTokenMs) => ({ model: 'm', parts: [], stop: 'end', firstTokenMs })
  const script = [
    [0, 'turn/start', { input: 0 }],
    [0, 'step/start', { attempt: 1 }],
    [1000, 'model/reply', reply(300)],
    [0, 'approval/asked', { call: 'a', summary: 'Run a' }],
    [60_000, 'approval/decided', { call: 'a', decision: 'allow' }],
    [0, 'tool/start', { id: 'a', summary: 'a' }],
    [0, 'tool/start', { id: 'b', summary: 'b' }],
    [200, 'tool/result', { id: 'b', text: '' }],
    [300, 'tool/result', { id: 'a', text: '' }],
    [0, 'turn/end', { outcome: 'done' }],
    [86_400_000, 'turn/start', { input: 0 }],
    [0, 'step/start', { attempt: 1 }],
    // A crash, and a day until the next try.
    [86_400_000, 'step/start', { attempt: 2 }],
    [2000, 'model/reply', reply(300)],
    [0, 'turn/end', { outcome: 'done' }],
  ]
  for (const [ms, type, data] of script) {
    pass(ms)
    await session.log.commit([{ type, data }])
  }

  const { totals, bars, length, previous } = await ask('overview')
  expect(totals).toMatchObject({ turns: 2, steps: 3, model: 3000, tools: 500, person: 60_000, firstTokenMs: 300 })
  expect(bars.filter(({ lane }) => lane === 'tools')).toMatchObject([
    { track: 0, from: 6000, to: 6500 },
    { track: 1, from: 6000, to: 6200 },
  ])
  expect(length).toBe(13_500)
  const last = await ask('overview', { range: previous })
  expect(last.bars.map(({ lane, turn }) => `${lane} ${turn}`)).toEqual(['turn 2', 'model 2', 'model 2'])
})

it('searches the whole log a stretch at a time, undone events too', async () => {
  const { host, session, ask } = await start({
    model: scriptedModel([calls('read', { file_path: 'a.txt' }), says('Ok.')]),
  })
  await session.log.commit(Array.from({ length: 5000 }, () => ({ type: 'session/titled', data: { title: 'x' } })))
  await host.run()
  await session.rewind()
  const [{ seq }] = await host.events('tool/result')

  expect(await ask('find', { query: '退款 open' })).toEqual({ seqs: [], upTo: 5000 })
  expect(await ask('find', { query: '退款 open', after: 5000 })).toEqual({ seqs: [seq], upTo: session.log.head.seq })
  expect((await ask('find', { query: '退款', filter: 'model', after: 5000 })).seqs).toEqual([])
  expect(await ask('lines', { seqs: [seq], query: '退款' })).toMatchObject([
    { tool: 'read', isUndone: true, text: expect.stringContaining('退款流程') },
  ])
  expect((await host.events('model/reply')).map(({ data }) => typeof data.firstTokenMs)).toEqual([
    'undefined',
    'number',
  ])
})

it('shows a member only a shared session, and never the wire body', async () => {
  const { server, host } = await start({ model: scriptedModel() })
  await host.run()
  const [{ seq }] = await host.events('step/start')
  const { id, secret } = await server.ctx.access.tokens.create('guest')
  const guest = await server.connect({ authorization: `Bearer ${secret}` })
  const params = { overview: {}, find: {}, lines: { seqs: [seq] }, event: { seq }, request: { seq }, verify: {} }
  const codeOf = (method, more) =>
    guest.call(`trajectory/${method}`, { session: 'test', ...more }).then(
      () => 'OK',
      ({ data }) => data.code,
    )
  const codes = async () => new Set(await Promise.all(Object.entries(params).map((entry) => codeOf(...entry))))

  expect([await codes(), await codeOf('body', { seq })]).toEqual([new Set(['NO_SESSION']), 'NO_SESSION'])
  await server.ctx.access.shares.add('test', id)
  expect([await codes(), await codeOf('body', { seq })]).toEqual([new Set(['OK']), 'FORBIDDEN'])
})
