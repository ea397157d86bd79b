import { expect, it } from 'vitest'
import { call, Editor, userWith } from '../../../apps/cli/test/acp-editor'
import { Terminal } from '../../../apps/cli/test/chat-terminal'

const FILES = {
  '.cinch/workflows/pair.js':
    'phase("Asking"); log("Two to go"); return [await agent("one"), await agent("two")].join()',
}

it('finishes /ralph across kill -9, with progress on standard error and no step redone', async () => {
  const kill = () => {
    first.child.kill('SIGKILL')
    return { chunks: [], after: 'stall' as const }
  }
  const { user, model } = await userWith([
    { text: 'I tried.' },
    kill,
    call('write', { file_path: 'fixed', content: '' }),
  ])
  const ralph = '/ralph --check "echo ran >> ledger; test -f fixed" Fix it.'
  const first = user.start(['run', '--allow', 'bash', ralph])
  expect(await first.done).toMatchObject({ code: null, stderr: expect.stringContaining('Round 1/10') })
  const { code, stdout, stderr } = await user.cinch('run', '--allow', 'bash', '--continue')

  expect([code, stdout], stderr).toEqual([0, expect.stringMatching(/^The check passed in round 2/)])
  expect([user.workspace.read('ledger'), model.requests.length]).toEqual(['ran\nran\n', 4])
})

it('shows its progress in an editor and in the chat', async () => {
  const { user } = await userWith([], FILES)
  const editor = await Editor.start(user)
  expect(await editor.prompt(await editor.open(), '/pair')).toBe('end_turn')
  expect(JSON.stringify(editor.updates('tool_call_update'))).toMatch(/Asking\\nTwo to go\\ntwo: working.*done,done/)

  const terminal = new Terminal(user)
  await terminal.start()
  terminal.enter('/pair')
  await terminal.sees(/▸ Asking\n.*Two to go.*done,done/s)
  expect(terminal.tmux('capture-pane', '-p').match(/› \/pair/g)).toHaveLength(1)
})
