import { expect, it } from 'vitest'
import { call, Editor, select, userWith } from '../../../apps/cli/test/acp-editor'
import { Terminal } from '../../../apps/cli/test/chat-terminal'

const write = (file_path) => call('write', { file_path, content: 'hi\n' })
const foreground = () => [call('subagent', { prompt: 'Write it.' }), write('note.txt'), { text: 'Written.' }]
/** The parent and its child ask the model side by side, in either order. */
const either = ({ text }) => (text.includes('You are a subagent') ? write('late.txt') : { text: 'Handed over.' })
const background = () => [call('subagent', { prompt: 'Write it.', background: true }), either, either]

it("shows an editor a child's progress and request, and its session if the editor takes those", async () => {
  const { user, model } = await userWith(foreground())
  const editor = await Editor.start(user, { subagents: {} }, ['--mode', 'ask'])
  editor.onPermission = () => select('allow')
  const sessionId = await editor.open()

  expect(await editor.prompt(sessionId)).toBe('end_turn')
  expect(user.workspace.read('note.txt')).toBe('hi\n')
  expect(editor.asked).toMatchObject([
    { sessionId, toolCall: { title: 'subagent-1 asks: write note.txt', kind: 'edit' } },
  ])
  const [parked] = editor.calls()
  const shown = editor.updates('tool_call_update').filter(({ toolCallId }) => toolCallId === parked.toolCallId)
  expect(JSON.stringify(shown)).toMatch(/subagent-1: write note.txt.*subagent-1: waiting.*"completed"/)
  const announced = editor.updates('subagent_update')
  expect(announced.map(({ state }) => state.state)).toEqual(['running', 'requires_action', 'running', 'idle'])
  const ofChild = editor.heard.filter(({ params }) => params?.sessionId === announced[0].sessionId)
  expect(ofChild.map(({ params }) => params.update.content?.text).join('')).toContain('Written.')

  const plain = await Editor.start(user, {}, ['--mode', 'ask'])
  model.steps.push(...background())
  plain.onPermission = () => select('deny')
  await plain.prompt(await plain.open())
  await plain.until(() =>
    plain.calls().some(({ title, status }) => title === 'Agent subagent-1' && status === 'completed'),
  )
  expect([plain.asked.length, plain.updates('subagent_update')]).toEqual([1, []])
})

it("prints a child's progress beside the answer", async () => {
  const { user } = await userWith(foreground())
  const { stdout, stderr } = await user.cinch('run', 'Go.')

  expect(stdout).toBe('done\n')
  expect(stderr).toMatch(/● subagent.*\n.*subagent-1: started\n.*subagent-1: write note.txt\n.*subagent-1: done\n(?!●)/)
})

it('shows a background child in the chat, names it when it asks, and stops it on Esc', async () => {
  const { user } = await userWith(background())
  const terminal = new Terminal(user)
  await terminal.start('--mode ask')
  terminal.enter('Go.')
  await terminal.sees('Handed over.')
  await terminal.sees(/↳ subagent-1 write late.txt\n\? subagent-1 asks: Allow write late.txt/)
  terminal.press('Escape')
  await terminal.until((text) => text.includes('subagent-1 ended: cancelled') && !text.includes('↳ subagent-1'))

  expect(user.workspace.has('late.txt')).toBe(false)
})
