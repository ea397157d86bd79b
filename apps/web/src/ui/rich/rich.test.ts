import { createPatch } from 'diff'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parse } from './blocks'
import { countChanges, linesOf } from './patch'

const shape = ({ blocks }) =>
  blocks.map(({ start, tokens }) => [start, tokens.map(({ type, content }) => type + content)])

it('parses a text that streams in as it parses the whole', () => {
  const pieces = ['\n', '\n\n', '\r\n', '```', '- ', '1', '. ', '> ', '# ', '  ', 'a|b', '-|-', '===', '**', '字']
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (parts) => {
    const streamed = parts.reduce((last, part) => parse(last.text + part, last), parse(''))
    expect(shape(streamed)).toEqual(shape(parse(parts.join(''))))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

it('keeps finished blocks, and gives up on a text that would make too many elements', () => {
  const first = parse('a\n\nb\n\nc')
  expect(parse('a\n\nb\n\ncd', first).blocks[0]).toBe(first.blocks[0])
  const table = `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'x\n'.repeat(250)}\n`
  for (const text of [table.repeat(100), '*a* '.repeat(40_000), 'a'.repeat(300_000)])
    expect(parse(text).blocks).toBeUndefined()
})

it("reads the file tools' patches, also one that is cut short", () => {
  expect(countChanges('--- a\n+++ a\n@@ -1,9 +1,9 @@\n--- x\n+++ y\n+cu…')).toEqual({ added: 2, removed: 1 })
  expect(countChanges('All of a.txt becomes:\none\n-two\n')).toEqual({ added: 2, removed: 0 })
  expect(linesOf('Run this\n@@ -1 +1 @@\n+a')).toEqual([])
  expect(linesOf('@@ -7 +8 @@\n-a\r\n+a\n').map(({ text }) => text)).toEqual(['a\r', 'a'])
  expect(linesOf('@@ -7 +8 @@\n-a\r\n+a\n\\ No newline at end of file\n').at(-1)).toEqual({
    kind: 'added',
    text: 'a',
    after: 8,
    lacksNewline: true,
  })
})

it('reads both versions of a file back from any patch', () => {
  const file = fc.array(fc.constantFrom('a', '', '-- a', '++ b', '@@ -1 +1 @@', '\\ c', ' 字'))
  const property = fc.property(file, file, (before, after) => {
    fc.pre(JSON.stringify(before) !== JSON.stringify(after))
    const [old, next] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''))
    const lines = linesOf(createPatch('a', old, next, undefined, undefined, { context: 99 }))
    const side = (name) => lines.filter((line) => line[name]).map(({ text }) => text)
    expect([side('before'), side('after')]).toEqual([before, after])
  })
  fc.assert(property, { seed: 1 })
})
