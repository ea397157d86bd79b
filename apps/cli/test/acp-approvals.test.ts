import { Client } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { call, Editor, select, userWith } from './acp-editor'

const write = (file_path: string) => call('write', { file_path, content: 'text\n' })
const ASK = ['--mode', 'ask']

it('shows what is to be approved, and takes only a selected allow as a yes', async () => {
  const refusals = [
    select('deny'),
    select('yes'),
    { outcome: { outcome: 'cancelled' } },
    { outcome: 'selected', optionId: 'allow' },
    new Error('broken'),
  ]
  const command = 'echo "```"\u202e > canary'
  const { user } = await userWith([
    ...refusals.map((_, n) => write(`no${n}`)),
    call('bash', { command }),
    write('yes'),
    write('yes2'),
  ])
  const editor = await Editor.start(user, {}, ASK)
  const answers = [...refusals, select('deny'), select('allow'), select('always')]
  editor.onPermission = () => (answers[0] instanceof Error ? Promise.reject(answers.shift()) : answers.shift())

  expect(await editor.prompt(await editor.open())).toBe('end_turn')
  expect(editor.calls().map(({ status }) => status)).toEqual([...Array(6).fill('failed'), 'completed', 'completed'])
  expect([user.workspace.has('no3'), user.workspace.has('yes')]).toEqual([false, true])
  expect(editor.asked[0]).toMatchObject({
    toolCall: {
      kind: 'edit',
      content: [
        { type: 'diff', path: user.workspace.join('no0'), newText: 'text\n' },
        { content: { text: expect.stringMatching(/ask/i) } },
      ],
    },
    options: [{ kind: 'allow_once' }, { kind: 'allow_always' }, { kind: 'reject_once' }],
  })
  expect(editor.asked[5]?.toolCall.kind).toBe('execute')
  expect(editor.asked[5]?.toolCall.content?.[0]).toMatchObject({
    content: { text: '````\necho "```"\\u202e > canary\n````' },
  })
  // The malformed answer shows, too, that the schema is checked.
  expect(editor.problems.client.splice(0)).toHaveLength(1)
})

it('asks again after a kill, and withdraws the request when it is answered over HTTP', async () => {
  const { user } = await userWith([write('a'), write('b'), { text: 'Done.' }])
  const first = await Editor.start(user)
  const sessionId = await first.open()
  await first.agent.request('session/set_mode', { sessionId, modeId: 'ask' })
  first.prompt(sessionId).catch(() => {})
  await first.until(() => first.asked.length)
  await first.kill()

  const second = await Editor.start(user)
  const withdrawn = new Promise((resolve) => {
    second.onPermission = (signal) =>
      second.asked.length === 1 ? select('allow') : new Promise(() => signal.addEventListener('abort', resolve))
  })
  await second.agent.request('session/resume', { sessionId, ...second.place })
  await second.until(() => second.asked.length === 2)
  expect(second.asked[0]).toEqual(first.asked[0])

  const server = user.start(['serve', '--no-open', '--port', '0'])
  let printed = ''
  server.child.stdout.on('data', (text) => (printed += text))
  await server.printed('#link=')
  const link = new URL(/http\S+/.exec(printed)?.[0] ?? '')
  const http = new Client(link.origin)
  const signedIn = await http.post('sign-in', { link: link.hash.replace('#link=', '') }, {})
  const browser = { origin: link.origin, cookie: signedIn.headers.get('set-cookie')?.split(';')[0] ?? '' }
  const { approvals } = (await http.get('approvals', browser)).body
  expect((await http.post(`approvals/${approvals[0].id}`, { decision: 'deny' }, browser)).status).toBe(200)
  await withdrawn
  await second.until(() => second.text() === 'Done.')
  expect([user.workspace.has('a'), user.workspace.has('b')]).toEqual([true, false])
})

it("streams another process's turn, and finishes one that a closed input interrupted", async () => {
  const { user, model } = await userWith([call('read', { file_path: 'a' }), { text: 'From run.' }], { a: 'a' })
  user.configure({ acp: { config: { graceSeconds: 0 } } })
  const editor = await Editor.start(user)
  const sessionId = await editor.open()
  await user.cinch('run', '--session', sessionId, 'Elsewhere.')
  await editor.until(() => editor.text() === 'From run.')
  expect([editor.text('user_message_chunk'), editor.calls()]).toMatchObject(['Elsewhere.', [{ status: 'completed' }]])

  const asked = new Promise((resolve) =>
    model.steps.push((seen) => {
      resolve(seen)
      return { chunks: [], after: 'stall' }
    }),
  )
  const cut = expect(editor.prompt(sessionId, 'Cut short.')).rejects.toMatchObject({ code: -32800 })
  await asked
  editor.process.child.stdin.end()
  await cut
  expect(await editor.process.done).toMatchObject({ code: 0, stderr: '' })

  const next = await Editor.start(user)
  await next.agent.request('session/load', { sessionId, ...next.place })
  await next.until(() => next.text() === 'From run.done')
  expect(next.text('user_message_chunk')).toBe('Elsewhere.Cut short.')
})

it('puts a question in a form or else in the chat, and a plan in a request', async () => {
  const question = call('ask_user', { question: 'Which port?', choices: ['80', '443'] })
  const { user, model } = await userWith([
    question,
    call('propose_plan', { plan: '1. Listen.' }),
    { text: 'Done.' },
    question,
  ])
  const editor = await Editor.start(user, { elicitation: { form: {} } }, ['--mode', 'plan'])
  editor.onForm = () => ({ action: 'accept', content: { choice: '443' } })
  editor.onPermission = () => select('ask')
  await editor.prompt(await editor.open())
  expect(model.requests[1]?.text).toContain('The user answered: 443')
  expect(editor.asked).toMatchObject([
    { toolCall: { kind: 'switch_mode', content: [{ content: { text: '1. Listen.' } }, {}] } },
  ])
  expect(editor.updates('current_mode_update')).toMatchObject([{ currentModeId: 'ask' }])

  const plain = await Editor.start(user)
  const sessionId = await plain.open()
  expect([await plain.prompt(sessionId), plain.text().trim()]).toEqual(['end_turn', 'Which port?\n- 80\n- 443'])
  await plain.prompt(sessionId, '8080')
  expect(model.requests.at(-1)?.text).toContain('The user answered: 8080')
  expect(plain.text()).toMatch(/443\ndone$/)
})

it('leaves the turn of a killed run alone until the next prompt, which finishes it first', async () => {
  const { user, model } = await userWith([])
  const run = user.start(['run', '--session', 's', 'From run.'])
  const kill = () => {
    run.child.kill('SIGKILL')
    return { chunks: [], after: 'stall' } as const
  }
  model.steps.push(kill, { text: 'Old.' }, { text: 'New.' })
  await run.done

  const editor = await Editor.start(user, { session: { notices: {} } })
  await editor.agent.request('session/load', { sessionId: 's', ...editor.place })
  await editor.until(() => editor.updates('notice').length)
  expect([editor.updates('notice')[0]?.title, model.requests.length]).toEqual([
    expect.stringContaining('interrupted'),
    1,
  ])
  expect([await editor.prompt('s'), editor.text()]).toEqual(['end_turn', 'Old.New.'])
})
