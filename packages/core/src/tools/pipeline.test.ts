import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, it, vi } from 'vitest'
import { ToolError, z } from '../index'
import { calls, says, scriptedModel, startHost, together } from '../testing'

/** A host with one more tool, `probe`, and whatever `listen` adds. */
async function withProbe(tool, steps, { listen, ...options } = {}) {
  const apply = (ctx) => {
    ctx.tools.register({
      name: 'probe',
      description: 'A probe.',
      input: z.looseObject({}),
      access: () => ({}),
      ...tool,
    })
    listen?.(ctx)
  }
  const model = scriptedModel(steps)
  const host = await startHost({ model, plugins: { probe: { use: { inject: ['tools'], apply } } }, ...options })
  const results = async () => (await host.run()) && model.lastRequest.toolResults
  return { host, model, results }
}

describe('order', () => {
  it('runs reads together and the rest alone, and answers in the order of the calls', async () => {
    const trace = []
    let releaseFirst
    const run = async ({ n }) => {
      trace.push(`+${n}`)
      if (n === 1) await new Promise((resolve) => (releaseFirst = resolve))
      if (n === 2) setImmediate(releaseFirst)
      await new Promise(setImmediate)
      trace.push(`-${n}`)
      return `result ${n}`
    }
    const access = ({ n }) => (n === 3 || n === 4 ? { writes: ['a'] } : { reads: ['a'] })
    const { results } = await withProbe({ run, access }, [
      together(...[1, 2, 3, 4, 5].map((n) => calls('probe', { n }))),
    ])

    expect(await results()).toEqual([1, 2, 3, 4, 5].map((n) => `result ${n}`))
    expect(trace.join(' ')).toBe('+1 +2 -2 -1 +3 -3 +4 -4 +5 -5')
  })

  it('logs a read that ends at once in one commit, and the start of any other before its output or its end', async () => {
    const run = async ({ n }, { print }) => {
      if (n === 2) await print('printed')
      if (n === 3) await hasStarted
      return 'ok'
    }
    const { host, results } = await withProbe(
      { run, access: () => ({}) },
      [1, 2, 3].map((n) => calls('probe', { n })),
    )
    const hasStarted = new Promise<void>((resolve) =>
      host.ctx.on('session/event', ({ type, data }) => {
        if (type === 'tool/start' && data.id === 'call00003') resolve()
      }),
    )
    const commit = vi.spyOn(host.ctx.store, 'commit')
    await results()

    const commits = commit.mock.calls.map(([[{ rows }]]) => rows.map(({ type }) => type).join(' '))
    const apart = ['tool/start', 'tool/result']
    expect(commits.filter((types) => types.startsWith('tool/'))).toEqual(['tool/start tool/result', ...apart, ...apart])
  })

  it("shows a read's output only after its start, however slow the store is", async () => {
    const run = (_, { print }) => print('printed').then(() => 'ok')
    const { host, results } = await withProbe({ run, access: () => ({}) }, [calls('probe')])
    const commit = host.ctx.store.commit.bind(host.ctx.store)
    vi.spyOn(host.ctx.store, 'commit').mockImplementation(async (batches, options) => {
      // Longer than the pause in which output is gathered.
      if (batches[0].rows[0].type === 'tool/start') await sleep(50)
      return commit(batches, options)
    })
    const seen: string[] = []
    const { log } = await host.session()
    log.subscribe(({ kind, type }) => seen.push(kind ?? type))
    await results()

    expect(seen.join(' ')).toContain('tool/call tool/start output tool/result')
  })

  it('syncs the start of a call with side effects to disk, and no other', async () => {
    const access = ({ writes }) => ({ writes })
    const { host, results } = await withProbe({ run: () => 'ok', access }, [
      calls('probe'),
      calls('probe', { writes: ['a'] }),
    ])
    const commit = vi.spyOn(host.ctx.store, 'commit')
    await results()

    const synced = commit.mock.calls
      .filter(([, { sync }]) => sync)
      .map(([[{ rows }]]) => rows.map(({ type, data }) => [type, JSON.parse(data).id]))
    expect(synced).toEqual([
      [
        ['checkpoint/taken', undefined],
        ['tool/start', 'call00002'],
      ],
    ])
  })
})

describe('arguments', () => {
  const tool = { input: z.object({ n: z.number().optional() }), run: (args) => JSON.stringify(args) }

  it.each([
    ['', '{}'],
    ['null', '{}'],
    ['{"n": null}', '{}'],
    ['{"n": "one"}', /BAD_ARGUMENTS.*expected number.*at n/s],
    ['{"n": 1', /BAD_ARGUMENTS.*valid JSON/],
    ['{"N": "5", "description": "why"}', '{"n":5}'],
    ['{"n": 1, "workdir": "sub"}', /BAD_ARGUMENTS.*no argument "workdir". It takes: n/s],
    ['[1]', /not an object/],
    [`{"n": ${'['.repeat(5000)}${']'.repeat(5000)}}`, /nest deeper/],
  ])('handles odd arguments: case %#', async (json, expected) => {
    const { results } = await withProbe(tool, [calls('probe', json)])

    expect((await results())[0]).toMatch(expected)
  })

  it.each(['', '{"n": 1'])('runs the whole calls of a cut reply, and not a last one of "%s"', async (json) => {
    const { results, model } = await withProbe(tool, [
      { ...together(calls('probe', { n: 7 }), calls('probe', json)), stop: 'length' },
    ])

    expect(await results()).toEqual(['{"n":7}', expect.stringContaining('output limit')])
    expect(model.lastRequest.messages[1].parts.map(({ args }) => args)).toEqual([{ n: 7 }, {}])
  })

  it.each([[{ name: 'two words' }], [{ input: z.string() }], [{ input: z.object({ when: z.date() }) }]])(
    'refuses to register a tool that would fail every request',
    async (fault) => {
      expect((await withProbe({ run: () => '', ...fault }, [])).host.warnings[0]).toMatch(
        /The row "probe" failed to start: The tool/,
      )
    },
  )
})

describe('listeners', () => {
  const run = ({ word = 'ran' }) => word

  it('validates and judges the arguments as tool/prepare left them', async () => {
    const listen = (ctx) => {
      ctx.on('tool/prepare', (call) => void (call.args.word = call.args.word.toUpperCase()))
      ctx.on('tool/check', (call, verdict) => call.args.word === 'NO' && verdict.deny('Not that.'))
      ctx.on('tool/run', async (_call, next) => ({ text: `<${(await next()).text}>` }))
    }
    const { results } = await withProbe({ run }, [calls('probe', { word: 'yes' }), calls('probe', { word: 'no' })], {
      listen,
    })

    expect(await results()).toEqual(['<YES>', 'DENIED: Not that.'])
  })

  it('denies when a check throws', async () => {
    const listen = (ctx) => ctx.on('tool/check', () => JSON.parse('{'))
    const { results } = await withProbe({ run }, [calls('probe')], { listen })

    expect((await results())[0]).toMatch(/^DENIED: A policy check failed/)
  })
})

describe('approvals', () => {
  const listen = (ctx) => ctx.on('tool/check', (_call, verdict) => verdict.ask('It is risky.', '--allow risk'))

  async function asked(options = {}) {
    const run = vi.fn(() => 'ran')
    const probe = await withProbe({ run }, [calls('probe'), says('over')], { listen, ...options })
    const session = await probe.host.host.openSession({ id: 'test', attended: true })
    const turn = await session.prompt('Go.')
    return { ...probe, run, session, turn, approval: (await probe.host.waitFor('approval/asked')).data }
  }

  it('says no, and names the flag, when nobody attends', async () => {
    const { results } = await withProbe({ run: () => 'ran' }, [calls('probe')], { listen })

    expect((await results())[0]).toMatch(/^DENIED.*nobody.*It is risky.*--allow risk/)
  })

  it('waits across a restart, holding no lease, and takes only the first answer', async () => {
    const { host, approval, run } = await asked()
    const restarted = await host.restart()
    const session = await restarted.session()
    expect([session.approvals(), await restarted.ctx.sessions.isRunning('test')]).toEqual([[approval], false])

    await session.decide(approval, { decision: 'allow' })

    await expect(session.decide(approval, { decision: 'deny' })).rejects.toThrow(/no longer waiting/)
    await restarted.waitFor('turn/end')
    expect(run).toHaveBeenCalledOnce()
  })

  it("passes on a person's note", async () => {
    const { session, turn, approval, model, run } = await asked()
    await session.decide(approval, { decision: 'deny', note: 'Use the API.' })
    await turn.result

    expect(model.lastRequest.toolResults[0]).toContain('Use the API.')
    expect(run).not.toHaveBeenCalled()
  })

  it('asks again when the call is no longer the one that was approved', async () => {
    const { host, session, approval, run } = await asked()
    host.ctx.on('tool/prepare', (call) => void (call.args.more = true))
    const after = session.log.head.seq
    await session.decide(approval, { decision: 'allow' })

    for await (const { type } of session.events(after)) if (type === 'approval/asked') break
    expect(session.approvals()[0].digest).not.toBe(approval.digest)
    expect(run).not.toHaveBeenCalled()
  })
})

describe('results', () => {
  it.each([
    [() => ' \r\n', '(no output)'],
    [() => 'half \ud83d', 'half \ufffd'],
    [() => Promise.reject(new ToolError('NO_WAY', 'Try the door.')), 'NO_WAY: Try the door.'],
    [(_, { print }) => print('so far').then(() => Promise.reject(new Error('Boom.'))), 'so far\nTOOL_FAILED: Boom.'],
    [() => ({ n: 42 }), '{"n":42}'],
  ])('gives the model something valid: case %#', async (run, expected) => {
    expect(await (await withProbe({ run }, [calls('probe')])).results()).toEqual([expected])
  })

  it('shows head and tail of a long result, and the model can page the rest', async () => {
    const lines = Array.from({ length: 20_000 }, (_, n) => `line ${n + 1}`).join('\n')
    const page = ({ toolResults }) =>
      calls('read', { file_path: /is in (\S+)/.exec(toolResults[0])[1], offset: 10_000, limit: 1 })
    const [excerpt, middle] = await (await withProbe({ run: () => lines }, [calls('probe'), page])).results()

    const [, last, from] = /line (\d+)\n+\[… [\d,]+ characters cut, from line (\d+) on/.exec(excerpt)
    expect(Number(from)).toBe(Number(last) + 1)
    expect(excerpt).toMatch(/^line 1\n.*…\]\nline \d+\n.*line 20000$/s)
    expect(excerpt.length).toBeLessThan(30_300)
    expect(middle).toContain('line 10000')
  })

  it.each(['', 'a'])('cuts "%s" and 200,000 emoji between characters, also for a resumed session', async (lead) => {
    const { host, model, results } = await withProbe({ run: () => lead + '😀'.repeat(200_000) }, [calls('probe')])
    const [excerpt] = await results()
    await (await host.restart()).run()

    expect(excerpt).toMatch(/^a?(😀)+\n\[….*…\]\n(😀)+$/u)
    expect(model.lastRequest.toolResults).toEqual([excerpt])
  })

  it('hides a key that is printed in pieces, from watchers and the spill file too', async () => {
    const key = 'sk-canary-0123456789abcdef'
    const run = async (_, { print }) => {
      for (const piece of [key.slice(0, 9), `${key.slice(9)}\n`, 'x\n'.repeat(100)]) await print(piece)
      await expect.poll(() => seen, { timeout: 30_000 }).not.toBe('')
      await print('x\n'.repeat(20_000))
      return ''
    }
    let seen = ''
    const listen = (ctx) => ctx.on('session/delta', ({ text }) => (seen += text))
    const { host, results } = await withProbe({ run }, [calls('probe')], { listen, env: { CINCH_API_KEY: key } })
    const [excerpt] = await results()
    const { fs } = await host.ctx.sandbox.open('test', host.ctx.policy.boundary({ cwd: host.workspace.path }))

    for (const text of [excerpt, seen, await fs.readText(/is in (\S+)/.exec(excerpt)[1])])
      expect(text).toMatch(/^\[secret hidden/)
  })

  it('keeps the images of a request within what providers take', async () => {
    const run = ({ n }) => ({ text: 'See.', images: [{ mediaType: 'image/png', data: Buffer.alloc(3 * 2 ** 20, n) }] })
    const { model, results } = await withProbe(
      { run },
      [1, 2, 3, 4, 5, 6, 7].map((n) => calls('probe', { n })),
    )

    expect((await results()).map((text) => text.includes('removed'))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
      false,
    ])
    expect(model.requests.map(({ images }) => images.size)).toEqual([0, 1, 2, 3, 4, 5, 2, 3])
  })

  it('keeps a result whose tool repeats a keyed event', async () => {
    const run = ({ n }) => ({ text: `${n}`, events: [{ type: 'other/event', data: {}, key: 'once' }] })

    expect(await (await withProbe({ run }, [calls('probe', { n: 1 }), calls('probe', { n: 2 })])).results()).toEqual([
      '1',
      '2',
    ])
  })

  it('stores an image as a blob, and sends it again after a restart', async () => {
    const images = [{ mediaType: 'image/png', data: Buffer.from('picture') }]
    const { host, model, results } = await withProbe({ run: () => ({ text: 'See.', images }) }, [calls('probe')])
    await results()
    await (await host.restart()).run()

    const [{ blob }] = model.lastRequest.messages[2].images
    expect(model.lastRequest.images.get(blob)).toBe(btoa('picture'))
  })
})
