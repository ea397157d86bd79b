import { expect, test } from 'vitest'
import { tellingLine } from './telling'

test.each([
  ['ok 1 - adds\n# pass 1\n# fail 0\n# duration_ms 91.89\n', false, '# pass 1'],
  ['ok 1 - reports an error\nnot ok 2 - adds\n# fail 1\n# duration_ms 9', true, 'not ok 2 - adds'],
  [' Test Files  2 passed (2)\n  Tests  9 passed (9)\n  Duration  1s', false, 'Tests  9 passed (9)'],
  ['Traceback:\n  File "a.py"\nKeyError: 1\n', true, 'KeyError: 1'],
  ['error.log\nnotes.md\n-----\n', false, 'notes.md'],
  ['', true, ''],
])('the folded line of %j', (output, hasFailed, line) => {
  expect(tellingLine(output, hasFailed)).toBe(line)
})
