import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ModelError, root } from '@cinch/core'
import { textOf } from '@cinch/core/arbitrary'
import { calls, initRepository, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parseArguments } from './commands'

const USAGE = { input: 100, cacheRead: 0, cacheWrite: 0, output: 10 }
const taskOf = ({ messages: [{ text, inputStart = 0 }] }) => text.slice(inputStart)

/** `child` answers for every agent. The root turns the tool on and runs `script`. */
async function start(child, { script, ...options } = {}) {
  const model = scriptedModel(async (request) => {
    if (request.session !== 'test') return { ...(await child(taskOf(request), request)), usage: USAGE }
    const steps = script ? [calls('load_tools', { name: 'workflows' }), calls('workflow', { script })] : []
    return { ...(steps[request.toolResults.length] ?? says(request.toolResults.at(-1))), usage: USAGE }
  })
  return Object.assign(await startHost({ preset: 'coding', model, ...options }), { model })
}

async function command(host, line, profile = {}) {
  const session = await host.session()
  return session.prompt((await session.command(line)).prompt, { profile })
}

const run = async (host, line) => (await command(host, line)).result
const children = (host) => host.ctx.sessions.list({ parent: 'test', limit: 99 })
const never = (_, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))

function nth(number, type) {
  let seen = 0
  return (rows) => rows.some((row) => row.type === type) && ++seen === number
}

it.each([
  [1, 'workflow/started'],
  [2, 'workflow/settled'],
  [1, 'workflow/ended'],
])('resumes after a crash before commit %i of %s, and redoes no step', async (number, type) => {
  const script = `
    phase('Plan')
    const { parts } = await agent('plan', { schema: { type: 'object', properties: { parts: { type: 'array' } }, required: ['parts'] } })
    phase('Work')
    const luck = Math.random()
    const done = await Promise.all(parts.map((part) => agent(part + ' ' + luck)))
    await check('echo ran >> ledger')
    return done.map((answer) => answer.replace(luck, 'same'))`
  const reports = [{ parts: 'a, b' }, { parts: ['a', 'b'] }]
  const host = await start(
    (task, { toolResults }) => (task === 'plan' ? calls('report', reports[toolResults.length]) : says(`did ${task}`)),
    { script, allow: ['bash'], crashBefore: nth(number, type) },
  )
  await host.prompt()
  await host.crashed
  const again = await host.restart()

  expect(JSON.parse((await again.resume()).answer)).toEqual(['did a same', 'did b same'])
  const plans = host.model.requests.filter((request) => taskOf(request) === 'plan')
  expect(plans.map(({ toolResults }) => toolResults)).toEqual([[], [expect.stringContaining('/parts must be array')]])
  const replies = await Promise.all((await children(again)).map(({ id }) => again.events('model/reply', id)))
  expect(replies.map(({ length }) => length).sort()).toEqual([0, 1, 1, 2])
  expect(again.workspace.read('ledger')).toBe('ran\n')
  expect((await again.events('tool/progress')).map(({ data }) => data.text)).toEqual(['Plan', 'Work'])
})

it('lets a script catch failures, and stops the agents that it leaves running', async () => {
  const script = `
    const failures = await Promise.allSettled([
      agent('fail'), agent('x', { agent: 'nobody' }), agent('x', { shema: {} }), agent('x', { schema: { type: 'strng' } }),
      agent('chat', { schema: { type: 'number' } }), check('touch canary'),
    ])
    return [...failures.map(({ reason }) => reason.code), await Promise.race([agent('slow'), agent('quick')])].join(' ')`
  const child = (task, request) => {
    if (task === 'fail') throw new ModelError('BAD_REQUEST', 'No.')
    return task === 'slow' ? never(task, request) : says(task)
  }
  const host = await start(child, { script, deny: ['bash(touch *)'] })

  expect((await host.run()).answer).toBe('AGENT_FAILED NO_AGENT BAD_OPTIONS BAD_SCHEMA AGENT_FAILED DENIED quick')
  const slow = (await children(host)).find(({ title }) => title === 'slow')
  expect([slow.state, host.workspace.has('canary')]).toEqual(['idle', false])
})

it('keeps to the limit on concurrency, and obeys cancel', async () => {
  const script = 'await Promise.all([1, 2, 3].map((number) => agent("job " + number)))'
  const host = await start(never, { script, plugins: { roster: { config: { maxRunning: 2 } } } })
  await host.prompt()
  await host.waitFor('tool/parked')
  await (await host.session()).cancel()

  await expect.poll(async () => (await children(host)).map(({ state }) => state)).toEqual(['idle', 'idle'])
})

it('stops its agents when a new rule ends the parked call', async () => {
  const script = 'await Promise.all([agent("slow"), agent("quick")])'
  let entries = 0
  const guard = {
    apply: (ctx) =>
      void ctx.on('tool/check', ({ name }, verdict) => name === 'workflow' && entries++ && verdict.deny('No.')),
  }
  const child = (task, request) => (task === 'slow' ? never(task, request) : says(task))
  const host = await start(child, { script, plugins: { guard: { use: guard } } })

  expect((await host.run()).answer).toBe('DENIED: No.')
  expect((await children(host)).map(({ state }) => state)).toEqual(['idle', 'idle'])
})

it('is one call to hooks, however many steps it has', async () => {
  const site = new Site()
  const on = (word) => [{ matcher: 'workflow', hooks: [{ type: 'command', command: `echo ${word} >> seen` }] }]
  const hooks = { PreToolUse: on('before'), PostToolUse: on('after') }
  site.userHome.write('.claude/settings.json', JSON.stringify({ hooks }))
  const host = await start(says, { script: 'await agent("a"); await agent("b")', site })
  await host.run()

  expect(host.workspace.read('seen')).toBe('before\nafter\n')
})

it("hands back a worktree's work, and leaves the workspace alone", async () => {
  const writes = (_, { toolResults }) =>
    toolResults[0] ? says('Written.') : calls('write', { file_path: 'b', content: 'b' })
  const host = await start(writes, { script: 'return agent("Write.", { worktree: true })', files: { a: 'a' } })
  initRepository(host.workspace.path)

  const expected = { result: 'Written.', branch: expect.any(String), files: ['b'] }
  expect(JSON.parse((await host.run()).answer)).toMatchObject(expected)
  expect(host.workspace.has('b')).toBe(false)
})

it('runs a saved script as it was at the start, from a command and with no model of its own', async () => {
  const file = '.cinch/workflows/Greet.js'
  const files = { [file]: '\ufeff// Greet someone\r\nreturn await agent(args.word + " " + args.text)\r\n' }
  const host = await start(
    (task) => {
      host.workspace.write(file, 'return "changed"')
      return says(task)
    },
    { files },
  )
  host.workspace.write('.env', 'SECRET=1')
  symlinkSync('../../.env', join(host.workspace.path, '.cinch/workflows/link.js'))

  expect((await (await host.session()).command('/workflow')).text).toContain('/greet  Greet someone')
  expect(await run(host, '/greet --word 你好 世界')).toMatchObject({ outcome: 'done', answer: '你好 世界' })
  expect((await run(host, '/link')).message).toContain('links to something other')
  expect(host.model.requests.length).toBe(1)

  // The same words as a mere prompt go to the model, whose history has the run.
  await host.run('/greet --word 你好 世界')
  expect(host.model.lastRequest).toMatchObject({ session: 'test', toolResults: ['你好 世界', expect.anything()] })
})

it('runs the example', async () => {
  const files = { '.cinch/workflows/audit.js': readFileSync(join(root, 'examples/workflow/review.js'), 'utf8') }
  const reports = { List: { value: ['a.js'] }, Review: { serious: ['It leaks.'] } }
  const host = await start(
    (task) => (task.startsWith('Fix') ? says(task) : calls('report', reports[task.split(' ')[0]])),
    { files, allow: ['bash'] },
  )

  expect((await run(host, '/audit --check true')).answer).toBe('Fix these:\na.js: It leaks.')
})

it.each([
  [`--check "a \\"b\\"" --n=2 don't add --verbose`, { check: 'a "b"', n: '2', text: "don't add --verbose" }],
  ['--fast --check “npm test” 修复测试', { fast: true, check: 'npm test', text: '修复测试' }],
  ["--check 'a b' -- --text", { check: 'a b', text: '--text' }],
])('reads the arguments %s', (typed, args) => {
  expect(parseArguments(typed)).toEqual(args)
})

const RALPH = '/ralph --check "test -f fixed || { echo still broken; exit 3; }" --rounds 3 Fix it.'
const boasts = () => says('All tests pass.')

it('ralph gives a fresh agent the last failure, and passes on a later round', async () => {
  const fixes = (task, { toolResults }) =>
    task.includes('Exit code 3') && !toolResults[0] ? calls('write', { file_path: 'fixed', content: '' }) : boasts()
  const host = await start(fixes, { allow: ['bash'], turnTokens: 300 })

  expect(await run(host, RALPH)).toMatchObject({ outcome: 'done', answer: expect.stringContaining('in round 2') })
  expect(host.model.requests[1].messages).toEqual([
    expect.objectContaining({ text: expect.stringContaining('still broken\n') }),
  ])
})

it.each([
  ['its rounds', {}, 'failed', 3, /not passed after round 3/],
  ['the budget', { turnTokens: 200 }, 'budget', 2, /budget of 200 tokens/],
  ['a check that nobody allows', { mode: 'ask', allow: [] }, 'failed', 1, /DENIED/],
])('ralph stops at %s, whatever the agents say', async (_, options, outcome, requests, message) => {
  const host = await start(boasts, { allow: ['bash'], ...options })

  expect(await run(host, RALPH)).toMatchObject({ outcome, answer: '', message: expect.stringMatching(message) })
  expect(host.model.requests.length).toBe(requests)
})

it('ralph neither trusts nor repeats a check that a crash interrupted', async () => {
  const host = await start(boasts, { allow: ['bash'], crashBefore: 'tool/result' })
  await command(host, '/ralph --check "echo ran >> ledger" --rounds 1 Fix it.')
  await host.crashed
  const again = await host.restart()

  expect(await again.resume()).toMatchObject({ outcome: 'failed', message: expect.stringContaining('interrupted') })
  expect(again.workspace.read('ledger')).toBe('ran\n')
})

it("puts a check's approval to the person at the root", async () => {
  const host = await start(boasts, { mode: 'ask' })
  const turn = await command(host, '/ralph --check "touch checked" Fix it.', { attended: true })
  const { data } = await host.waitFor('approval/asked')
  expect([data.summary, host.workspace.has('checked')]).toEqual(['touch checked', false])
  await (await host.session()).decide(data, { decision: 'allow' })

  expect((await turn.result).outcome).toBe('done')
})

it('reads back any quoted options, and the text after them as it was typed', () => {
  const value = textOf('a', '字', ' ', '"', "'", '\\', '--', '=', '\n')
  const property = fc.property(value, value, (option, rest) => {
    const typed = `--one "${option.replace(/["\\]/g, '\\$&')}" --flag -- x${rest}`
    expect(parseArguments(typed)).toEqual({ one: option, flag: true, text: `x${rest}` })
  })
  fc.assert(property, { seed: 1 })
})
