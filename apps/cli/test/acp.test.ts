import { pathToFileURL } from 'node:url'
import { root } from '@cinch/core'
import { needs } from '@cinch/core/testing'
import { expect, it, vi } from 'vitest'
import { startServer } from '../../../packages/llm/test/server'
import { call, Editor, userWith } from './acp-editor'
import { User } from './cinch'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

it('streams a turn with its thoughts, plan, calls and diffs, and replays it to another editor', async () => {
  const { user, model } = await userWith(
    [
      { reasoning: '先读文件。', text: 'Reading. ', ...call('read', { file_path: 'a.txt' }) },
      call('todo', { items: [{ text: 'Edit', status: 'done' }] }),
      call('edit', { file_path: 'a.txt', old_string: 'two', new_string: '二' }),
      call('write', { file_path: 'b.txt', content: 'new' }),
      call('write', { file_path: 'long.txt', content: 'line\n'.repeat(900) }),
      call('read', { file_path: 'missing' }),
      { text: 'Done.' },
    ],
    { 'a.txt': 'one\ntwo\n' },
  )
  const editor = await Editor.start(user)
  const sessionId = await editor.open()
  await editor.until(() => editor.updates('available_commands_update').length)
  expect(editor.heard.map(({ method }) => method)).toEqual([undefined, undefined, 'session/update'])

  const [a, b] = [user.workspace.join('a.txt'), user.workspace.join('b.txt')]
  const answer = await editor.agent.request('session/prompt', {
    sessionId,
    prompt: [
      { type: 'resource_link', name: '说明', uri: pathToFileURL(user.workspace.join('说 明.md')).href },
      { type: 'text', text: 'says to fix' },
      { type: 'resource', resource: { uri: `${pathToFileURL(a)}#L2`, text: 'unsaved' } },
      { type: 'image', mimeType: 'image/png', data: PNG },
    ],
  })
  expect(editor.heard.at(-1)?.result).toEqual(answer)
  expect(answer).toEqual({ stopReason: 'end_turn' })
  expect(model.requests[0]?.text).toContain(
    `说 明.md says to fix ${a} (L2)\\n\\nAttached from ${a} (L2):\\n\`\`\`\\nunsaved`,
  )
  expect(model.requests[0]?.text).toContain(PNG)
  expect([editor.text(), editor.text('agent_thought_chunk'), editor.text('user_message_chunk')]).toEqual([
    'Reading. Done.',
    '先读文件。',
    '',
  ])
  expect(editor.calls()).toMatchObject([
    { kind: 'read', title: 'read a.txt', status: 'completed', locations: [{ path: a }] },
    { kind: 'think' },
    { kind: 'edit', content: [{ type: 'diff', path: a, oldText: 'one\ntwo\n', newText: 'one\n二\n' }] },
    { kind: 'edit', content: [{ type: 'diff', path: b, oldText: null, newText: 'new' }] },
    { content: [{ newText: 'line\n'.repeat(900) }, { type: 'content' }] },
    { status: 'failed' },
  ])
  expect(editor.updates('plan')).toMatchObject([{ entries: [{ content: 'Edit', status: 'completed' }] }])
  expect(editor.updates('usage_update').at(-1)?.used).toBeGreaterThan(0)
  expect(editor.updates('session_info_update')).toHaveLength(1)

  const other = await Editor.start(user)
  await other.agent.request('session/resume', { sessionId, ...other.place })
  expect(other.text()).toBe('')
  await other.agent.request('session/load', { sessionId, ...other.place })
  expect(other.text('user_message_chunk')).toMatch(/says to fix.*<image>$/s)
  expect([other.text(), other.calls(), other.updates('plan')]).toEqual([
    editor.text(),
    editor.calls(),
    editor.updates('plan'),
  ])
})

it('cancels a turn, queues the prompt that follows, and never calls a failure a success', async () => {
  const stall = {
    text: 'Half',
    after: 'stall',
    chunks: ['data: {"choices":[{"delta":{"content":"Half"}}]}\n\n'],
  } as const
  const { user, model } = await userWith([
    stall,
    { text: 'Next.' },
    stall,
    { status: 400, body: 'bad' },
    { status: 401, body: 'no' },
  ])
  const editor = await Editor.start(user)
  const sessionId = await editor.open()

  const first = editor.prompt(sessionId)
  await editor.until(() => editor.text() === 'Half')
  void editor.agent.notify('session/cancel', { sessionId })
  expect(await Promise.all([first, editor.prompt(sessionId)])).toEqual(['cancelled', 'end_turn'])
  await model.requests[0]?.closed
  const order = editor.heard.map((message) => /cancelled|Next/.exec(JSON.stringify(message))?.[0]).filter(Boolean)
  expect(order).toEqual(['cancelled', 'Next'])

  const abort = new AbortController()
  const prompt = [{ type: 'text' as const, text: 'Again.' }]
  const third = editor.agent.request('session/prompt', { sessionId, prompt }, { cancellationSignal: abort.signal })
  await editor.until(() => editor.text() === 'HalfNext.Half')
  abort.abort()
  expect(await third).toEqual({ stopReason: 'cancelled' })

  await expect(editor.prompt(sessionId)).rejects.toMatchObject({ code: -32603, data: { code: 'BAD_REQUEST' } })
  await expect(editor.prompt(sessionId)).rejects.toMatchObject({ code: -32000 })
  expect(editor.text()).toBe('HalfNext.Half')
})

it('keeps modes and options in step, and takes the flags as defaults', async () => {
  const { user, model } = await userWith([])
  const editor = await Editor.start(user, {}, ['--mode', 'ask'])
  const { sessionId, modes, configOptions } = await editor.agent.request('session/new', editor.place)
  const choose = (configId: string, value: string) =>
    editor.agent.request('session/set_config_option', { sessionId, configId, value })
  expect(modes?.currentModeId).toBe('ask')
  expect(configOptions?.[1]).toMatchObject({
    category: 'model',
    options: [{ value: 'custom/one' }, { value: 'custom/two' }],
  })

  await choose('model', 'custom/two')
  await editor.agent.request('session/set_mode', { sessionId, modeId: 'plan' })
  const chosen = await choose('effort', 'high')
  expect(chosen.configOptions.map(({ currentValue }) => currentValue)).toEqual(['plan', 'custom/two', 'high'])
  await expect(choose('mode', 'wild')).rejects.toMatchObject({ code: -32602 })
  await editor.prompt(sessionId, '/do it')
  expect(model.requests[0]?.body).toMatchObject({ model: 'two', reasoning_effort: 'high' })
  expect(editor.updates('current_mode_update').map(({ currentModeId }) => currentModeId)).toEqual(['plan', 'ask'])
  expect(editor.updates('config_option_update').at(-1)?.configOptions[0]?.currentValue).toBe('ask')
})

it('runs commands that rewind, compact and move to another session', async () => {
  const todo = call('todo', { items: [{ text: 'Undone', status: 'pending' }] })
  const { user, model } = await userWith([{ text: 'Kept.' }, todo, { text: 'Undone.' }, todo, { text: 'Fresh.' }])
  const editor = await Editor.start(user, { session: { notices: {}, compaction: {} } })
  const sessionId = await editor.open()
  for (const text of ['First.', 'Second.', '/rewind']) await editor.prompt(sessionId, text)
  expect(editor.updates('plan').at(-1)?.entries).toEqual([])
  expect(editor.updates('notice')).toMatchObject([{ title: 'The session was rewound' }])
  await expect(editor.prompt(sessionId, '/mode wild')).rejects.toMatchObject({ code: -32602 })

  for (const text of ['/new', 'Third.']) await editor.prompt(sessionId, text)
  expect(model.requests.at(-1)?.text).not.toContain('First.')
  expect(new Set(editor.calls().map(({ toolCallId }) => toolCallId)).size).toBe(2)

  const other = await Editor.start(user)
  const { sessions } = await other.agent.request('session/list', {})
  const left = sessions.find(({ title }) => title === 'First.')?.sessionId ?? ''
  for (const id of [sessionId, left]) await other.agent.request('session/load', { sessionId: id, ...other.place })
  expect([other.text('user_message_chunk'), other.text()]).toEqual(['Third.First.', 'Fresh.Kept.'])

  model.steps.push({ text: 'word '.repeat(30_000) }, { text: 'Short.' }, { chunks: [], after: 'stall' })
  for (const text of ['Long.', 'More.']) await editor.prompt(sessionId, text)
  const compacting = editor.prompt(sessionId, '/compact')
  await vi.waitUntil(() => model.steps.length === 0, 20_000)
  void editor.agent.notify('session/cancel', { sessionId })
  expect(await compacting).toBe('cancelled')
  await model.requests.at(-1)?.closed
  model.steps.push({ text: 'The summary.' })
  await editor.prompt(sessionId, '/compact')
  expect(editor.updates('compaction_update')).toMatchObject([
    { status: 'completed', summary: [{ text: 'The summary.' }] },
  ])
})

it('opens the session that --session or --continue names as its first thread', async () => {
  const { user, model } = await userWith([])
  const named = await Editor.start(user, {}, ['--session', 'work'])
  expect(await named.open()).toBe('work')
  await named.prompt('work', 'Earlier.')
  const next = await Editor.start(user, {}, ['--continue'])
  expect([await next.open(), await next.open()]).toEqual(['work', expect.not.stringMatching('work')])
  await next.prompt('work')
  expect(model.requests.at(-1)?.text).toContain('Earlier.')
})

it('keeps its servers and prompts through a load during a turn', async () => {
  const { user, model } = await userWith([{ chunks: [], after: 'stall' }])
  const editor = await Editor.start(user)
  const args = [`${root}/packages/tools/src/mcp/test-server.mjs`]
  const place = { ...editor.place, mcpServers: [{ name: 's', command: process.execPath, args, env: [] }] }
  const { sessionId } = await editor.agent.request('session/new', place)
  const prompts = [editor.prompt(sessionId), editor.prompt(sessionId)]
  await vi.waitUntil(() => model.requests.length, 20_000)
  const pid = Number(await vi.waitUntil(() => user.workspace.has('pid') && user.workspace.read('pid'), 20_000))
  await editor.agent.request('session/load', { sessionId, ...place })
  expect(() => process.kill(pid, 0)).not.toThrow()
  void editor.agent.notify('session/cancel', { sessionId })
  expect(await Promise.all(prompts)).toEqual(['cancelled', 'cancelled'])
})

it('lists in pages, renames, closes and deletes', async () => {
  const { user } = await userWith([{ chunks: [], after: 'stall' }])
  const editor = await Editor.start(user)
  const { agent, place } = editor
  const ids = await Promise.all(Array.from({ length: 101 }, () => editor.open()))
  const first = await agent.request('session/list', { cwd: place.cwd })
  const second = await agent.request('session/list', { cursor: first.nextCursor })
  expect([...first.sessions, ...second.sessions].map(({ sessionId }) => sessionId).sort()).toEqual(ids.toSorted())
  expect(second.nextCursor).toBeUndefined()
  expect(await agent.request('session/list', { cwd: user.userHome.path })).toEqual({ sessions: [] })

  const [sessionId = ''] = ids
  const running = editor.prompt(sessionId)
  await editor.until(() => editor.updates('session_info_update').length)
  await agent.request('session/close', { sessionId })
  expect(await running).toBe('cancelled')
  await expect(editor.prompt(sessionId)).rejects.toMatchObject({ code: -32002 })
  expect(await agent.request('session/set_title', { sessionId, title: ' 修复 ' })).toEqual({ title: '修复' })
  await expect(agent.request('session/load', { ...place, sessionId, cwd: user.userHome.path })).rejects.toMatchObject({
    code: -32602,
  })

  for (const _ of ['known', 'unknown']) await agent.request('session/delete', { sessionId })
  await expect(agent.request('session/resume', { ...place, sessionId })).rejects.toMatchObject({ code: -32002 })
})

it('asks for a sign-in, notices one made in a terminal, and logs out', async () => {
  const [user, model] = [new User(), await startServer([], [{ id: 'only' }])]
  const editor = new Editor(user)
  const { agent } = editor
  const { protocolVersion, authMethods } = await agent.request('initialize', {
    protocolVersion: 7,
    clientCapabilities: { auth: { terminal: true } },
  })
  expect([protocolVersion, authMethods]).toMatchObject([1, [{ type: 'terminal', args: ['login'] }]])
  expect((await user.cinch('acp', '--mode', 'ask', 'login')).stderr).toContain('Name a provider')
  await expect(editor.open()).rejects.toMatchObject({ code: -32000, message: expect.stringContaining('cinch login') })

  await user.start(['login', 'work', '--base-url', model.url], 'sk-test-0123456789abcdefghij').done
  expect(await agent.request('auth/status', {})).toMatchObject({
    state: 'authenticated',
    accounts: [{ label: 'work' }],
  })
  const sessionId = await editor.open()
  await agent.request('logout', {})
  expect(editor.heard).toContainEqual(
    expect.objectContaining({ method: 'auth/status_update', params: { state: 'unauthenticated' } }),
  )
  await expect(editor.prompt(sessionId)).rejects.toMatchObject({ code: -32000 })
})

needs('bwrap')('shows live output, and goes on through a reload of its own row and of the policy', async () => {
  const { user } = await userWith([call('bash', { command: 'echo started; until [ -e go ]; do sleep 0.05; done' })])
  const editor = await Editor.start(user)
  const answer = editor.prompt(await editor.open())
  await editor.until(() => JSON.stringify(editor.calls()[0]?.content ?? '').includes('started'))
  expect(editor.calls()).toMatchObject([{ kind: 'execute', status: 'in_progress' }])

  user.configure({ acp: { config: { graceSeconds: 1 } }, policy: { config: { mode: 'ask' } } })
  await editor.until(() => editor.updates('current_mode_update').length)
  user.workspace.write('go', '')
  expect([await answer, editor.calls()[0]?.status]).toEqual(['end_turn', 'completed'])
  expect(await editor.prompt(await editor.open())).toBe('end_turn')
})
