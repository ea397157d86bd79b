import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { messageTo, startChild } from '@cinch/core'
import { Site, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

const AGENT = fileURLToPath(new URL('test-agent.mjs', import.meta.url))
const OPTIONS = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, optionId: kind, name: kind }))
const permission = (call, options = OPTIONS) => ({
  ask: ['session/request_permission', { toolCall: { toolCallId: 'a', title: 'Do it', ...call }, options }],
})
const COMMAND = { kind: 'execute', rawInput: { command: 'touch canary' } }

/** A root that a person attends, with one child on the hand-written agent. */
async function start({ agent = {}, config = {}, runtime = 'fake', files = {}, hooks, ...options } = {}) {
  const site = new Site(files)
  if (hooks) site.userHome.write('.claude/settings.json', JSON.stringify({ hooks }))
  const fake = { command: process.execPath, args: [AGENT], env: { JOURNAL: site.root.write('journal', ''), ...agent } }
  const plugins = { runtimes: { config: { agents: { fake }, ...config } } }
  const allow = ['runtime__fake']
  const host = await startHost({ preset: 'minimal', model: scriptedModel(), site, plugins, allow, ...options })
  const { log } = await host.host.openSession({ id: 'test', attended: true })
  await log.commit(startChild(log, 'child', { name: 'guest', ...host.ctx.runtimes.child(runtime, 'You are Guest.') }))
  return host
}

async function prompt(host, steps, { sender, ...input } = {}) {
  const [{ log }, child] = [await host.session(), await host.session('child')]
  const after = child.log.head.seq
  const draft = messageTo(log, 'child', { text: JSON.stringify(steps), ...input })
  await log.commit([{ ...draft, data: { ...draft.data, sender } }])
  const next = async (type) => {
    for await (const item of child.log.follow(after)) if (item.type === type) return item
  }
  const result = async () => {
    await next('turn/end')
    return child.resultOf((await next('input/queued')).seq)
  }
  const decide = async (decision) => {
    await next('approval/asked')
    const root = await host.session()
    await expect.poll(() => root.approvals()).toHaveLength(1)
    const [approval] = root.approvals()
    if (decision) await root.decide(approval, { decision })
    return approval
  }
  return { next, result, decide }
}

const run = async (host, steps, input = {}) => (await prompt(host, steps, input)).result()
const journal = (host) => host.site.root.read('journal').split('\n').filter(Boolean).map(JSON.parse)
const prompts = (host) => journal(host).flatMap(({ text }) => text ?? [])

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ')
  } catch {
    return false
  }
}

it('logs thoughts, calls, text and usage as any turn does, through stray output', async () => {
  const host = await start()
  const call = { sessionUpdate: 'tool_call', toolCallId: 'a', kind: 'read', title: 'Read a.txt' }
  const content = [{ type: 'content', content: { type: 'text', text: '你好' } }]
  const spent = (amount) => ({ update: { sessionUpdate: 'usage_update', used: 70, cost: { amount, currency: 'USD' } } })
  const first = await run(host, [
    { think: 'Hm.', say: 'Looking.', update: call, print: ['Starting up\n{}\n{"jsonrpc":\n', 1] },
    { update: { sessionUpdate: 'tool_call_update', toolCallId: 'a', status: 'completed', content } },
    { update: { sessionUpdate: 'agent_message_chunk', content: 7 }, say: 'It is ' },
    { say: 'a greeting.', ...spent(0.5) },
  ])

  expect(first).toMatchObject({ outcome: 'done', answer: 'It is a greeting.', usage: { input: 70, cost: 0.5 } })
  expect((await host.events('model/reply', 'child'))[0].data.parts).toMatchObject([
    { type: 'reasoning', text: 'Hm.' },
    { text: 'Looking.' },
    { type: 'call' },
  ])
  expect(await host.events('step/start', 'child')).toMatchObject([{}, { data: { continues: true } }])
  expect((await host.events('tool/result', 'child')).at(-1).data.text).toBe('你好')
  expect((await run(host, [spent(0.75)])).usage.cost).toBe(0.25)
  expect(prompts(host).map((text) => text.startsWith('You are Guest.'))).toEqual([true, false])
  expect(new Set(journal(host).map(({ pid }) => pid)).size).toBe(1)
})

it.each([
  ['resume load', ['session/resume'], false],
  ['resume load forget', ['session/resume', 'session/load'], false],
  ['', ['session/new'], true],
])('goes on after an idle shutdown with an agent that can "%s"', async (WAYS, tried, isLost) => {
  const host = await start({ agent: { WAYS }, config: { idleSeconds: 0.01 } })
  await run(host, [{ say: 'One.' }])
  await expect.poll(() => isRunning(journal(host)[0].pid)).toBe(false)

  expect((await run(host, [{ say: 'Two.' }])).answer).toBe('Two.')
  expect(journal(host).slice(4, -1)).toMatchObject(tried.map((method) => ({ method })))
  expect(/You are Guest.*could not be restored/s.test(prompts(host)[1])).toBe(isLost)
})

it('does not send a prompt again after a crash, and leaves no process', async () => {
  const host = await start({ agent: { WAYS: 'resume' }, crashBefore: 'model/reply' })
  await prompt(host, [{ say: 'Paid.' }])
  await host.crashed
  expect(isRunning(journal(host)[0].pid)).toBe(false)
  const again = await host.restart()

  expect(await again.resume('child')).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('not sent again'),
  })
  expect(prompts(again)).toHaveLength(1)
  expect((await run(again, [{ say: 'Still here.' }])).answer).toBe('Still here.')
})

it.each([
  ['is unknown', { runtime: 'fak' }, [], 'Did you mean "fake"?'],
  ['is missing', { runtime: 'codex', env: { PATH: '/nowhere' } }, [], 'npm install -g @agentclientprotocol/codex-acp'],
  ['is signed out', { agent: { START: 'signed out' } }, [], 'needs you to sign in'],
  ['never starts', { agent: { START: 'mute' }, config: { startSeconds: 0.1 } }, [], 'did not start in'],
  ['falls silent', { config: { silenceSeconds: 0.1 } }, [{ wait: 1 }], 'said nothing for'],
  ['exits', {}, [{ exit: 3 }], /exited with code 3.*out of memory/],
  ['floods', {}, [{ print: ['y\n', 1e6], wait: 1 }], 'lines that are not ACP'],
  ['never ends a line', {}, [{ print: ['y', 2e7], wait: 1 }], 'a line of over 16 MB'],
])('fails the turn with the next step when the agent %s', async (_, options, steps, message) => {
  const { outcome, message: said } = await run(await start(options), steps)

  expect(outcome).toBe('failed')
  expect(said).toMatch(message)
})

it('ends the process group of an agent that ignores a cancel', async () => {
  const host = await start({ config: { cancelSeconds: 0.05 } })
  const said = new Promise((resolve) => host.ctx.on('session/delta', ({ text }) => resolve(text)))
  const turn = await prompt(host, [{ hang: 1 }])
  const pids = (await said).split(' ')
  expect(pids.map(isRunning)).toEqual([true, true])
  await (await host.session()).cancel()

  expect((await turn.result()).outcome).toBe('cancelled')
  expect(pids.map(isRunning)).toEqual([false, false])
})

it("takes only a person's yes for a yes, once, and does not count their time as silence", async () => {
  const host = await start({ config: { silenceSeconds: 1 }, allow: ['runtime__fake', 'bash', 'runtime_permission'] })
  const diff = { kind: 'edit', content: [{ type: 'diff', path: 'a.txt', oldText: 'old\n', newText: 'new\n' }] }
  const slow = await prompt(host, [permission(COMMAND)])
  await slow.decide()
  await new Promise((resolve) => setTimeout(resolve, 1200))
  expect(await slow.decide('allow')).toMatchObject({ detail: 'touch canary', from: { name: 'guest' } })
  expect((await slow.result()).answer).toContain('allow_once')

  const refused = await prompt(host, [permission(diff)])
  expect((await refused.decide('deny')).detail).toContain('-old\n+new')
  expect((await refused.result()).answer).toContain('reject_once')

  const onlyAlways = await prompt(host, [permission(COMMAND, OPTIONS.slice(0, 1))])
  await onlyAlways.decide('allow')
  expect((await onlyAlways.result()).answer).toContain('cancelled')
})

it.each(['bash(touch *)', 'bash'])('refuses a request unasked under the deny rule %s', async (rule) => {
  const host = await start({ deny: [rule] })

  expect((await run(host, [permission(COMMAND)])).answer).toContain('reject_once')
  expect(await host.events('approval/asked')).toEqual([])
})

it('refuses a waiting request once the parent turns read-only, and withdraws one on a cancel', async () => {
  const host = await start()
  const root = await host.session()
  const cancelled = await prompt(host, [permission(COMMAND)])
  await cancelled.decide()
  await root.cancel()
  expect([(await cancelled.result()).outcome, root.approvals()]).toEqual(['cancelled', []])

  const turn = await prompt(host, [permission(COMMAND)])
  await turn.decide()
  await root.configure({ mode: 'plan' })
  await turn.decide('allow')
  expect((await turn.result()).answer).toContain('reject_once')
})

it('serves files and terminals through the pipeline, and keeps keys from the agent', async () => {
  const env = { CINCH_TOKEN: 'short', ANTHROPIC_API_KEY: 'sk-canary', PLAIN: 'kept' }
  const host = await start({ files: { 'a.txt': '1\n2\n3\n' }, deny: ['edit(locked)'], env })
  const answer = async (step) => JSON.parse((await run(host, [step])).answer)
  const [read, write] = ['fs/read_text_file', 'fs/write_text_file']

  expect(await answer({ ask: [read, { path: 'a.txt', line: 2, limit: 1 }] })).toEqual({ content: '2\n' })
  expect((await answer({ ask: [read, { path: host.site.home.write('canary', 'x') }] })).message).toContain('DENIED')
  expect((await answer({ ask: [write, { path: 'locked', content: 'x' }] })).message).toContain('edit(locked)')
  await answer({ ask: [write, { path: 'b.txt', content: 'written' }] })
  expect(await answer({ run: { command: 'cat', args: ['b.txt', host.site.home.join('canary')] } })).toMatchObject({
    output: expect.stringMatching(/^writtencat: /),
    exitStatus: { exitCode: 1 },
  })
  expect(Object.keys(await answer({ env: 1 })).filter((name) => name in env)).toEqual(['PLAIN'])
})

it('asks once before a confined session starts one, unless the prompt is approved', async () => {
  const host = await start({ allow: [] })
  const refused = await prompt(host, [])
  const { questions, always } = await refused.decide('deny')
  expect([questions[0].reason, always]).toEqual([expect.stringContaining("outside Cinch's policy"), ['runtime__fake']])
  expect([(await refused.result()).outcome, journal(host)]).toEqual(['failed', []])

  expect((await run(host, [], { approved: true })).outcome).toBe('done')
  const allowed = await prompt(host, [])
  await allowed.decide('allow')
  expect([(await allowed.result()).outcome, (await run(host, [])).outcome]).toEqual(['done', 'done'])
})

it.each([
  ['a read-only parent', { sandbox: 'read-only' }, {}],
  ['plan mode', { mode: 'plan' }, {}],
  ['a deny rule', { deny: ['runtime__fake'] }, {}],
  ['a named token', {}, { sender: 'token:bot' }],
])('starts none for %s, whatever allows it', async (_, options, input) => {
  const host = await start(options)

  expect((await run(host, [], { approved: true, ...input })).message).toContain('DENIED')
  expect(journal(host)).toEqual([])
})

it("stops at the root's budget", async () => {
  const host = await start({ turnTokens: 50 })
  await run(host, [{ update: { sessionUpdate: 'usage_update', used: 70 } }])

  expect([(await run(host, [])).outcome, prompts(host).length]).toEqual(['budget', 1])
})

it('says which are installed without starting any', async () => {
  const host = await start({ env: { PATH: '.' } })
  const { command } = await host.ctx.commands.find('/runtimes', host.workspace.path)
  const { text } = await command.run('', await host.session())

  expect(text).toMatch(/opencode: not installed \(npm install -g opencode-ai\)\nfake: installed/)
  expect(journal(host)).toEqual([])
})

it("holds to a hook's block although the agent talks on while it asks", async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }], matcher: 'runtime_write' }] }
  const host = await start({ preset: undefined, hooks })
  const write = ['fs/write_text_file', { path: host.workspace.join('canary'), content: 'x' }]
  const { answer } = await run(host, [{ askAndSay: write }])
  expect([answer, host.workspace.has('canary')]).toEqual([expect.stringContaining('A hook blocked'), false])
})
