import { textOf } from '@cinch/core/arbitrary'
import { createPatch } from 'diff'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { changeOf } from './diffs'

it('reads both versions of a file back from any patch, and nothing from one that lacks a line', () => {
  const file = textOf('a', '字', '\n', '\n', '\r\n', '-- a', '++ b', '@@ -1 +1 @@', '\\ c')
  const property = fc.property(file, file, (before, after) => {
    fc.pre(before !== after)
    const patch = createPatch('a', before, after, undefined, undefined, { context: 99 }).replace(/^.*\n=+\n/, '')
    expect(changeOf('a', patch)?.content).toMatchObject([{ oldText: before || null, newText: after }])
    expect(changeOf('a', patch.replace(/[^\n]*\n(\\ No newline.*\n)?$/, ''))).toBeUndefined()
  })
  fc.assert(property, { seed: 1 })
})
