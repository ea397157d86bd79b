import { expect, it } from 'vitest'
import { replay } from './replay'

const LIMITS = { maxSteps: 5, maxNotes: 10, maxValue: 1000, memoryMb: 16, stackKb: 256, cpuSeconds: 20 }

const run = (script, journal = [], limits = {}) =>
  replay({ script, args: {}, seed: 7, time: 1000, journal }, { ...LIMITS, ...limits }, new AbortController().signal)

it('takes time, randomness and the order of results from its input', async () => {
  const script = `
    const before = [Date.now(), Math.random(), Math.random()]
    const first = await Promise.race([agent('a'), agent('b')])
    return [first, +new Date(), ...before]`
  const journal = [
    { step: 2, time: 2000, value: 'b' },
    { step: 1, time: 3000, value: 'a' },
  ]
  const [once, again] = [await run(script, journal), await run(script, journal)]

  expect(once.ending.value.slice(0, 3)).toEqual(['b', 2000, 1000])
  expect(new Set(once.ending.value).size).toBe(5)
  expect(again).toEqual(once)
})

it('has nothing of the host', async () => {
  const { ending } = await run(`
    const names = ['process', 'require', 'fetch', 'setTimeout', 'std', 'os'].filter((name) => name in globalThis)
    return [names, await import('node:fs').then(() => 'loaded', () => 'refused')]`)

  expect(ending.value).toEqual([[], 'refused'])
})

it.each([
  ['a syntax error', '\nlet = = 1', /^Line 2: /],
  ['a throw', '\n\nnull.x', /^Line 3: .*null/],
  ['endless recursion', 'const f = () => f() + 1\nf()', /^Line 1: stack overflow/],
  ['too much memory', 'const all = []\nfor (;;) all.push(new Array(1e5).fill(1))', /out of memory/],
  ['too many steps', 'for (;;) agent("a")', /^Line 1: .*may start 5/],
  ['a large result', 'return "x".repeat(2000)', /result is over 1000/],
  ['a wait for nothing', 'await new Promise(() => {})', /nothing can settle/],
  ['a changed built-in', 'JSON.stringify = () => "{}"', /changed a built-in/],
])('ends at %s', async (_, script, message) => {
  expect((await run(script)).ending.error.message).toMatch(message)
})

it.each([
  'for (;;) try { for (;;); } catch {}',
  'for (;;) await null',
  '/(a+)+$/.test("a".repeat(60) + "b")',
  'for (;;) "x".repeat(4e6).toUpperCase()',
])('stops %s', async (script) => {
  expect((await run(script, [], { cpuSeconds: 0.1 })).ending.error.message).toMatch(/computed for over 0.1 seconds/)
})

it('starts no step twice, whatever the script changes', async () => {
  const { ending } = await run('Map.prototype.delete = () => {}; await agent("a"); await agent("b")', [
    { step: 1, time: 0 },
  ])

  expect(ending.error.message).toMatch(/changed a built-in/)
})

it('fails for a throw with an empty code', async () => {
  expect((await run('throw { code: "", message: "No." }')).ending.error.code).toBe('SCRIPT_FAILED')
})

it('names the line that asked for a step that failed', async () => {
  const { ending } = await run('\nawait agent("a")', [{ step: 1, time: 0, error: { code: 'X', message: 'No.' } }])

  expect(ending.error).toEqual({ code: 'X', message: 'Line 2: No.' })
})
