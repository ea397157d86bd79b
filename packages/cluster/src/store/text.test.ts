import { textOf } from '@cinch/core/arbitrary'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { escaped, unescaped } from './text'

it('stores any text without NUL, and keeps its order and its prefixes', () => {
  const text = textOf('\0', '\x01', '\x02', 'a', '字')
  const property = fc.property(text, text, (one, other) => {
    expect(escaped(one)).not.toContain('\0')
    expect(unescaped(escaped(one))).toBe(one)
    expect(escaped(one) < escaped(other)).toBe(one < other)
    expect(escaped(one).startsWith(escaped(other))).toBe(one.startsWith(other))
  })
  fc.assert(property, { seed: 1 })
})
