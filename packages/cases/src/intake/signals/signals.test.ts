import { spawnSync } from 'node:child_process'
import { REDACTED } from '@cinch/core'
import { Site, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { type Observed, observe } from '../observe'
import type { Report } from '../report'

const FILES = {
  'src/cart.js': 'exports.total = function total(cart) {\n  return cart.items.length\n}\n',
  'main.js': "require('./src/cart').total({})\n",
  'cart.test.js': "require('node:test')('adds', () => require('node:assert').equal(1, 2, 'A wrong sum'))\n",
  'shop.py':
    "def price(item):\n    try:\n        return {}[item]\n    except KeyError:\n        raise ValueError('没有价格')\n\nprice('tea')\n",
  'broken.py': 'def price(:\n',
  'test_shop.py':
    'import unittest\n\nclass Shop(unittest.TestCase):\n    def test_adds(self):\n        self.assertEqual(1, 2)\n',
}

const JAVA = `Exception in thread "main" java.lang.IllegalStateException: No cart shop.Cart@1b6d3586
\tat java.base/java.util.Optional.orElseThrow(Optional.java:403)
\tat app//com.shop.Cart.total(Cart.java:12)
\tat com.shop.Main.main(Main.java:5)
Caused by: java.io.IOException: Closed
\tat com.shop.Disk.read(Disk.java:9)`

const GO = `panic: runtime error: index out of range [3] with length 3 [recovered]

goroutine 7 [running]:
testing.tRunner.func1.2({0x51e2a0, 0xc000018198})
\t/usr/local/go/src/testing/testing.go:1545 +0x238
example.com/shop.(*Cart).Total(...)
\t/build/shop/cart.go:12 +0x1d

goroutine 1 [chan receive]:
main.main()
\t/build/shop/main.go:4 +0x1d`

const PYTEST = `=========== FAILURES ===========
__________ test_adds __________

    def test_adds():
>       assert total(1, 2) == 3
E       assert -1 == 3
E        +  where -1 = total(1, 2)

test_shop.py:4: AssertionError`

const WRITTEN: [log: string, type: string, message: string, frames: string[]][] = [
  [
    JAVA,
    'java.lang.IllegalStateException',
    'No cart shop.Cart@1b6d3586',
    ['com/shop/Cart.java:12:total', 'com/shop/Main.java:5:main'],
  ],
  [GO, 'panic', 'runtime error: index out of range [3] with length 3', ['cart.go:12:Total']],
  [
    '--- FAIL: TestSum (0.00s)\n    cart_test.go:8: got 1, want 3\nFAIL',
    'FAIL',
    'got 1, want 3',
    ['cart_test.go:8:TestSum'],
  ],
  [PYTEST, 'AssertionError', 'assert -1 == 3', ['test_shop.py:4:test_adds']],
  [
    'AssertionError: expected 1 to be 2\n\n- 2\n+ 1\n\n ❯ cart.test.js:3:9',
    'AssertionError',
    'expected 1 to be 2',
    ['cart.test.js:3'],
  ],
  [
    '  ● cart › adds\n\n    expect(received).toBe(expected)\n\n      at Object.toBe (C:\\ci\\shop\\cart.test.js:3:9)',
    'Error',
    'cart › adds: expect(received).toBe(expected)',
    ['cart.test.js:3:Object.toBe'],
  ],
]

async function observer(): Promise<(raw_content: string, more?: Report) => Observed> {
  const { secrets } = (await startHost()).ctx.host
  secrets.add('a-known-value-0123456789')
  const repository = { identity: 'shop', files: new Set([...Object.keys(FILES), 'cart.go']) }
  return (raw_content, more) => observe({ raw_content, repository_ref: '', ...more }, repository, secrets)
}

function signals({ observation }: Observed): unknown[] {
  const { exception_type, message_pattern, key_frames } = observation.extracted_signals
  return [exception_type, message_pattern, key_frames]
}

it('reads the traces that Node and Python print', async () => {
  const [read, cwd] = [await observer(), new Site(FILES).workspace.path]
  const run = (program: string, ...args: string[]): unknown[] => {
    const { stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' })
    return signals(read(stdout + stderr))
  }
  const frames = ['src/cart.js:2:Object.total', 'main.js:1:Object.<anonymous>']
  expect(run(process.execPath, 'main.js')).toEqual(['TypeError', expect.stringContaining("(reading 'length')"), frames])
  for (const reporter of ['tap', 'spec', 'junit']) {
    const found = run(process.execPath, `--test-reporter=${reporter}`, 'cart.test.js')
    expect(found).toEqual(['AssertionError', 'A wrong sum', ['cart.test.js:1:TestContext.<anonymous>']])
  }
  expect(run('python3', 'shop.py')).toEqual(['ValueError', '没有价格', ['shop.py:5:price', 'shop.py:7:<module>']])
  expect(run('python3', 'broken.py')).toEqual(['SyntaxError', expect.any(String), ['broken.py:1']])
  expect(run('python3', '-m', 'unittest')).toEqual(['AssertionError', '1 != 2', ['test_shop.py:5:test_adds']])
})

it('finds the same incident whatever a CI system wraps around it, and whatever its line numbers', async () => {
  const read = await observer()
  const prefix = fc.constantFrom(
    '',
    '2026-01-02T03:04:05.6789012Z ',
    '[12:00:01] ',
    'web-1  | ',
    'test\tRun\t2026-01-02T03:04:05Z ',
  )
  const noise = fc.array(fc.lorem({ maxCount: 8 }), { maxLength: 400, size: 'max' })
  const wrapping = fc.record({ prefix, noise, end: fc.constantFrom('\n', '\r\n'), isColoured: fc.boolean() })
  const property = fc.property(
    fc.constantFrom(...WRITTEN),
    wrapping,
    ([log, ...expected], { prefix, noise, end, isColoured }) => {
      const dress = (line: string): string => prefix + (isColoured ? `\u001b[31m${line}\u001b[0m` : line)
      const wrap = (text: string): string => `\ufeff${[...noise, ...text.split('\n'), ...noise].map(dress).join(end)}`
      const observed = read(wrap(log))
      expect(signals(observed)).toEqual(expected)
      expect(observed.observation.raw_content.length).toBeLessThanOrEqual(10_000)
      expect(read(wrap(log.replace(/(\.\w+:)(\d)/g, '$19$2').replace('1b6d', 'ffe0'))).signature).toBe(
        observed.signature,
      )
    },
  )
  fc.assert(property, { seed: 9, numRuns: 60 })
  expect(new Set(WRITTEN.map(([log]) => read(log).signature)).size).toBe(WRITTEN.length)
})

it('keeps to its limits on any mixture of broken traces', async () => {
  const read = await observer()
  const piece = fc.oneof(fc.constantFrom(...WRITTEN.flatMap(([log]) => log.split('\n'))), fc.string({ unit: 'binary' }))
  const property = fc.property(fc.array(piece, { size: 'medium' }), (lines) => {
    const { title, raw_content, extracted_signals } = read(`Seen:\n${lines.join('\n')}`).observation
    expect([title.length <= 200, raw_content.isWellFormed(), extracted_signals.key_frames.length <= 20]).not.toContain(
      false,
    )
  })
  fc.assert(property, { seed: 9 })
})

it('fingerprints both forms of a frame alike, and tells errors apart', async () => {
  const read = await observer()
  const of = (
    message_pattern: string,
    ...key_frames: (string | { file: string; line: number; function: string })[]
  ): string => read('', { extracted_signals: { exception_type: 'HttpError', message_pattern, key_frames } }).signature
  const first = of('Got 500 after 12 ms for order 88123', 'src/cart.js:2:total', 'main.js:1')
  expect(
    of('got  500 after 7ms for order 99001', './main.js:8', { file: '/ci/src/cart.js', line: 9, function: 'total' }),
  ).toBe(first)
  expect(of('Got 404 after 12 ms for order 88123', 'src/cart.js:2:total', 'main.js:1')).not.toBe(first)
})

it('reads JUnit XML and expands no entity', async () => {
  const read = await observer()
  const suite = (inside: string): string =>
    `\ufeff<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e "grown">]><testsuite><testcase name="fine"/><testcase classname="Shop" name="adds">${inside}</testcase></testsuite>`
  expect(signals(read(suite(`<error><![CDATA[${JAVA}]]></error>`)))).toEqual(WRITTEN[0]?.slice(1))
  const plain = read(suite('<failure type="Mismatch" message="1 &lt; 2 &e;"/>'))
  expect(signals(plain)).toEqual(['Mismatch', '1 < 2 &e;', ['Shop:0:adds']])
  expect(plain.observation.extracted_signals.keywords).toEqual(['Shop.adds'])
  expect(() => read(suite(''))).toThrow('no failed test')
})

it('hides credentials in every field, and leaves prose alone', async () => {
  const read = await observer()
  const leaks = [
    'a-known-value-0123456789',
    `\u001b[1mghp_${'A1'.repeat(18)}`,
    'postgres://app:A1A1A1@db/shop',
    'DB_PASSWORD=A1A1A1A1',
    '{"api_key": "A1A1A1A1"}',
    'Authorization: Basic A1A1A1A1',
    '-----BEGIN RSA PRIVATE KEY-----\nA1A1A1\n-----END RSA PRIVATE KEY-----',
  ]
  for (const leak of leaks) {
    const observed = read(leak, { title: leak, source_uri: leak, extracted_signals: { keywords: [leak] } })
    expect(JSON.stringify(observed)).not.toMatch(/A1A1|a-known/)
    expect(observed.original).toContain(REDACTED)
  }
  expect(read('Unexpected token: export').original).toBe('Unexpected token: export')
})

it('reads any damaged JUnit report, and lets no key in it through', async () => {
  const read = await observer()
  const key = `ghp_${'A1'.repeat(18)}`
  const tags = ['<testcase name="a">', '</testcase>', '<failure message="m">', '</failure>', '<error/>', '<![CDATA[']
  const piece = fc.constantFrom(...tags, ']]>', '&#xd800;', '&', '<', '"', '\n', ` ${key} `)
  const property = fc.property(fc.array(piece), (pieces) => {
    expect(JSON.stringify(read(`<testsuite>${tags[0]}${tags[2]}${pieces.join('')}`))).not.toContain(key)
  })
  fc.assert(property, { seed: 9 })
})
