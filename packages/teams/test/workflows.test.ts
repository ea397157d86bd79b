import { expect, it } from 'vitest'
import { User } from '../../../apps/cli/test/cinch'

it('runs /ralph from the built command, with progress on standard error', async () => {
  const user = new User([{ text: 'I tried.' }, { text: 'I tried again.' }])
  const ralph = '/ralph --check "test -f once || { touch once; exit 1; }" Fix it.'
  const { code, stdout, stderr } = await user.cinch('run', '--allow', 'bash', ralph)

  expect([code, stdout], stderr).toEqual([0, expect.stringMatching(/^The check passed in round 2/)])
  expect(stderr).toMatch(/Round 1\/10.*Round 2\/10/s)
})
