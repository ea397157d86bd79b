import { ModelError } from '@cinch/core'
import { calls, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { startJudge } from '../../../sandbox-policy/test/judge'
import { inChinese, withoutFlag } from './client/sentences'

const untranslated = (sentences) => sentences.filter((sentence) => !inChinese(withoutFlag(sentence)))

it("has Chinese for the policy's real reasons", async () => {
  const ask = ['bash(make *)', 'read(notes.md)', 'edit(lock.json)', 'web_fetch(example.com)']
  const { judge, host } = await startJudge({ plugins: { policy: { config: { ask } } } })
  const outside = `${host.site.env.HOME}/new/file`
  const cases = [
    ...['rm -r src', 'shred a', 'git push -f', 'git reset --hard', 'git stash drop', 'git branch -D a'].map((c) => [c]),
    ...['git filter-branch', 'reboot', 'cat .env', '$(cat a) b', 'echo "', 'make all', 'echo > $A'].map((c) => [c]),
    [`echo > ${outside}`],
    [{ writes: [outside] }],
    [{ reads: ['notes.md'] }],
    [{ writes: ['lock.json'] }],
    [{ net: 'example.com' }],
    [{ exec: 'npm view a', net: true }],
    [{ exec: 'npm view a', net: true }, { mode: 'plan' }],
    [{ exec: true }, { tier: 'read-only' }],
    ['touch a', { mode: 'ask' }],
  ]
  for (const [what, profile] of cases) {
    const reasons = (await judge(what, profile)).questions.map(({ reason }) => reason)
    expect(reasons, JSON.stringify(what)).not.toEqual([])
    expect(untranslated(reasons)).toEqual([])
  }
})

it('has Chinese for the ways in which real turns end', async () => {
  let step = 0
  const replies = {
    refused: () => ({ stop: 'refusal' }),
    length: () => ({ text: 'And', stop: 'length' }),
    empty: () => ({}),
    unknown: () => calls(`missing${step++}`),
    stale: () => calls('todo', { items: [] }),
    endless: () => calls('todo', { items: [{ text: `${step++}`, status: 'done' }] }),
    down: () => Promise.reject(new ModelError('SERVER', 'Down.', { retryable: true })),
    busy: () => Promise.reject(new ModelError('RATE_LIMIT', 'Busy.', { retryable: true, retryAfterMs: 600_000 })),
  }
  const model = scriptedModel(({ session }) => replies[session]())
  const host = await startHost({ model, env: { CINCH_MAX_STEPS: '15' } })
  const messages = []
  for (const session of Object.keys(replies)) {
    await host.run('Go.', session)
    messages.push((await host.events('turn/end', session))[0].data.message)
  }

  expect(new Set(messages).size).toBe(8)
  expect(untranslated(messages)).toEqual([])
})

it('keeps values as they are, and guesses at nothing', () => {
  expect(inChinese('`rm -r $1 $&` deletes recursively.')).toBe('`rm -r $1 $&` 会递归删除。')
  expect(inChinese('`rm` does something new.')).toBeUndefined()
})
