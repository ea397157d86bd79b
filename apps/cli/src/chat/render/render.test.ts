import { stripVTControlCharacters as plain } from 'node:util'
import { visibleWidth } from '@earendil-works/pi-tui'
import fc from 'fast-check'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { renderDiff } from './diff'
import { MarkdownStream, renderMarkdown } from './markdown'

beforeEach(() => void vi.stubEnv('NO_COLOR', '').stubEnv('TERM', 'xterm'))
afterEach(() => void vi.unstubAllEnvs())

const shown = (text: string, width = 40) => renderMarkdown(text, width).map(plain)

const fragments = fc.constantFrom(
  ...['\n', '\n', '\n\n', '\r\n', '\r', '\t', ' ', '    ', '- ', '12. ', '> ', '# ', '---', '|', '**', '*', '`', '~~'],
  ...['\n```js\n', '\n```\n', '/* ', '"', '\n| a | 名字 |\n|-|-:|\n', '| x | y |\n', '[a](http://b.example/c)', '\\'],
  ...['word', 'some more words '.repeat(20), '中文，句子。'.repeat(50), 'x'.repeat(800), '👨‍👩‍👧', 'e\u0301', '❤️'],
  ...['\x1b[2J', '\x1b]0;t\x07', '\x9b', '\u202e', '&#27;[2J', '&#x202e;', '&#13;', '&Tab;', '[a](%1b[2J)', '<b>'],
  ...['\n@@ -1 +9 @@\n', '\n-old word', '\n+new word'],
)
const texts = fc.array(fragments, { maxLength: 25, size: 'max' }).map((parts) => parts.join(''))
const widths = fc.integer({ min: 2, max: 90 })

it('streams to exactly the lines of the whole text', () => {
  const property = fc.property(
    texts,
    widths,
    fc.infiniteStream(fc.constantFrom(1, 2, 7, 90, 400)),
    (text, width, sizes) => {
      const [stream, lines] = [new MarkdownStream(), [] as string[]]
      for (let at = 0; at < text.length; ) {
        const end = at + sizes.next().value
        stream.push(text.slice(at, end))
        lines.push(...stream.take(width).final)
        at = end
      }
      expect([...lines, ...stream.end(width)]).toEqual(renderMarkdown(text, width))
    },
  )
  fc.assert(property, { seed: 7, numRuns: 80 })
})

it('keeps every line within the width, with no control character but its own styles', () => {
  const property = fc.property(texts, widths, (text, width) => {
    for (const line of [...renderMarkdown(text, width), ...renderDiff(text, width + 1)].slice(0, 300)) {
      expect(line.replace(/\p{Cc}\[[\d;]+m/gu, '')).not.toMatch(/[\p{Cc}\u202e]/u)
    }
    expect(renderMarkdown(text, width).filter((line) => visibleWidth(line) > width)).toEqual([])
    expect(renderDiff(text, width + 1).filter((line) => visibleWidth(line) > width + 1)).toEqual([])
  })
  fc.assert(property, { seed: 7, numRuns: 80 })
  expect(renderMarkdown('\x1b[31m &#27;[31m', 40)).toEqual(['␛[31m \ufffd[31m'])
})

it.each([
  ['paragraph', '', 'some **bold words** and `a b` '],
  ['Chinese paragraph', '', '这是**很长的**一段话，'],
  ['list', '', '- an item\n'],
  ['fence', '```js\n/*\n', 'a comment\n'],
  ['table', '| a | b |\n|-|-|\n', '| 1 | 2 |\n'],
])('lets go of the start of a long %s', (_, start, delta) => {
  const [stream, lines] = [new MarkdownStream(), [] as string[]]
  stream.push(start)
  for (let count = 0; count < 200; count++) {
    stream.push(delta)
    const { final, live } = stream.take(60)
    lines.push(...final)
    expect(live.length).toBeLessThan(count < 20 ? 20 : 12)
  }
  expect(lines.length).toBeGreaterThan(40)
  expect(lines.join('')).not.toContain('**')
})

it('lays out lists, quotes and links', () => {
  const text =
    '\n# Plan\n\n\n1. one two three four five\n   - **注意：**这里 &amp; a|b\n> [bank.example](http://x.example)\n\n'
  expect(shown(text, 22)).toEqual([
    ...['# Plan', '', '1. one two three four', '   five', '   • 注意：这里 & a|b'],
    ...['│ bank.example', '│ (http://x.example)'],
  ])
})

it('keeps the marks that are part of code', () => {
  expect(shown('__init__.py and src/**/*.ts')).toEqual(['__init__.py and src/**/*.ts'])
  expect(shown('| Type | Of |\n|-|-|\n| `a|b` | c |').at(-1)).toBe('a|b  │ c')
  expect(shown('```\n  one two three\n```', 12)).toEqual(['```', '  one two', '  three', '```'])
})

it('fits a table, or shows its rows as records', () => {
  const table = '| 名字 | Note | n |\n|-|-|-:|\n| a | one two three four | 100 |'
  expect(shown(table, 23)).toEqual([
    ...['名字 │ Note       │   n', '─────┼────────────┼────'],
    ...['a    │ one two    │ 100', '     │ three four │'],
  ])
  expect(shown(table, 16)).toEqual(['名字: a', 'Note: one two', 'three four', 'n: 100', '───'])
})

it('highlights a string across lines, and the code after it', () => {
  const lines = renderMarkdown('```py\nx = """\nif a < b\n"""\nreturn\n```', 40)
  expect(lines[2]).toContain('\x1b[32mif a < b')
  expect(lines[4]).toContain('\x1b[35mreturn')
})

const PATCH =
  '--- a\n+++ a\n@@ -9,2 +9,2 @@\n same\r\n-let total = 1\r\n+let total = 2\r\n@@ -30 +30 @@\n--- a comment\r\n'

it('numbers the lines of a diff and marks the changed words', () => {
  const lines = renderDiff(PATCH, 40)
  expect(lines.map(plain)).toEqual([' 9  same', '10 -let total = 1', '10 +let total = 2', '⋯', '30 --- a comment'])
  expect(lines[2]).toContain('\x1b[32mlet total = \x1b[7m2\x1b[27m')
})

it('has no colour with NO_COLOR, and no style at all on a dumb terminal', () => {
  const all = () => [...renderMarkdown('**a** `b`\n```js\nreturn 1\n```', 40), ...renderDiff(PATCH, 40)].join('\n')
  vi.stubEnv('NO_COLOR', '1')
  expect(all()).not.toMatch(/\[3\dm/)
  expect(plain(all())).toContain('a `b`')
  vi.stubEnv('NO_COLOR', '').stubEnv('TERM', 'dumb')
  expect(all()).not.toContain('\x1b')
})
