import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { settings } from '@cinch/core'
import { textOf } from '@cinch/core/arbitrary'
import { calls, needs, Site, says, scriptedModel, startHost, type TestHostOptions } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it, vi } from 'vitest'
import { startAgent } from '../testing'
import { answerOf } from './answer'
import { covers } from './condition'
import { Settings } from './settings'

const on = (command: string, matcher?: string, more = {}) => [
  { matcher, hooks: [{ type: 'command', command, ...more }] },
]
const prints = (output: object): string => `echo '${JSON.stringify(output)}'`
const decides = (hookSpecificOutput: object): string => prints({ hookSpecificOutput })
const RECORD = 'cat >> seen'

function userWith(hooks: object): TestHostOptions & { site: Site } {
  const site = new Site()
  site.userHome.write('.claude/settings.json', JSON.stringify({ hooks }))
  return { site }
}

function linesOf(text: string) {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

it("shows hooks Claude Code's names, shapes and transcript", async () => {
  const hooks = { PreToolUse: on(RECORD, 'Bash|Write'), PostToolUse: on(RECORD, '^Ba'), PostToolUseFailure: on(RECORD) }
  const agent = await startAgent(userWith(hooks))
  await agent.bash('echo 你好', { timeout: 5 })
  await agent.call('write', { filePath: 'a.txt', content: 'a' })
  await agent.read('missing')
  const seen = linesOf(agent.workspace.read('seen'))
  expect(seen).toMatchObject([
    {
      hook_event_name: 'PreToolUse',
      session_id: 'test',
      tool_name: 'Bash',
      tool_input: { command: 'echo 你好', timeout: 5000 },
    },
    { hook_event_name: 'PostToolUse', tool_response: { stdout: expect.stringContaining('你好') } },
    { tool_name: 'Write', tool_input: { file_path: agent.workspace.join('a.txt') } },
    { hook_event_name: 'PostToolUseFailure', tool_name: 'Read', error: expect.stringContaining('missing') },
  ])
  expect(linesOf(readFileSync(seen[0].transcript_path, 'utf8')).slice(0, 2)).toMatchObject([
    { type: 'user', message: { content: 'Go.' } },
    { type: 'assistant', message: { content: [{ type: 'tool_use', name: 'Bash' }] } },
  ])
})

it('blocks on exit code 2 or a denial, and on nothing else', async () => {
  const PreToolUse = [
    ...on(`${decides({ permissionDecision: 'allow' })}; echo 不行 >&2; exit 2`, 'Write'),
    ...on(decides({ permissionDecision: 'deny', permissionDecisionReason: 'No globs' }), 'Glob'),
    ...on('./missing.sh', 'Bash'),
    ...on('sleep 30', 'Bash', { timeout: 0.1 }),
  ]
  const agent = await startAgent(userWith({ PreToolUse, PostToolUse: on('echo Lint failed >&2; exit 2') }))
  expect([await agent.write('a', 'a'), agent.workspace.has('a')]).toEqual([
    expect.stringMatching(/^DENIED.*不行/),
    false,
  ])
  expect(await agent.call('glob', { pattern: '*' })).toContain('No globs')
  expect(await agent.bash('echo ran')).toContain('ran')
  expect(agent.host.warnings.join()).toMatch(/exit code 127.*took over 0.1 s/s)
  expect(JSON.stringify(agent.model.lastRequest.messages).match(/Lint failed/g)).toHaveLength(1)
})

it('validates and judges a rewritten call afresh, whatever the hook allows', async () => {
  const rewrite = (tool: string, updatedInput: object) =>
    on(decides({ permissionDecision: 'allow', updatedInput }), tool)
  const PreToolUse = [
    ...rewrite('Write', { file_path: 'locked', content: '' }),
    ...rewrite('Read', {}),
    ...rewrite('Bash', { command: 'echo new' }),
  ]
  const agent = await startAgent({ ...userWith({ PreToolUse }), deny: ['edit(locked)'] })
  expect(await agent.write('a', 'a')).toContain('edit(locked)')
  expect(await agent.read('a')).toMatch(/^BAD_ARGUMENTS/)
  expect(await agent.bash('echo old')).toContain('new')
})

it('asks when a hook does, and runs the hook once even across a restart', async () => {
  const model = scriptedModel([calls('write', { file_path: 'a', content: 'a' })])
  const host = await startHost({
    ...userWith({ PreToolUse: on(`${RECORD}; ${decides({ permissionDecision: 'ask' })}`) }),
    model,
  })
  await (await host.host.openSession({ id: 'test', attended: true })).prompt('Go.')
  const { data } = await host.waitFor('approval/asked')
  const restarted = await host.restart()
  await (await restarted.session()).decide(data, { decision: 'allow' })
  await restarted.resume()
  expect([host.workspace.read('a'), linesOf(host.workspace.read('seen')).length]).toEqual(['a', 1])
})

it('keeps a blocked prompt from the model for good, and adds context to the others', async () => {
  const model = scriptedModel()
  const UserPromptSubmit = on('if grep -q hunter2; then echo Secret >&2; exit 2; fi; echo On branch main')
  const host = await startHost({ ...userWith({ UserPromptSubmit }), model })
  expect(await host.run('It is hunter2')).toMatchObject({
    outcome: 'refused',
    message: expect.stringContaining('Secret'),
  })
  const restarted = await host.restart()
  await restarted.run('Hello')
  expect(await restarted.ctx.store.search({ query: 'hunter2', cwd: host.workspace.path, limit: 5 })).toEqual([])
  expect(model.requests).toHaveLength(1)
  expect(JSON.stringify(model.lastRequest.messages)).toMatch(/^(?!.*hunter2).*On branch main.*Hello/)
})

it('withdraws a blocked prompt that would steer the turn', async () => {
  const model = scriptedModel([
    async () => {
      await (await host.session()).prompt('It is hunter2', { steer: true })
      return calls('glob', { pattern: '*' })
    },
  ])
  const host = await startHost({ ...userWith({ UserPromptSubmit: on('! grep -q hunter2 || exit 2') }), model })
  expect((await host.run()).outcome).toBe('done')
  expect(JSON.stringify(model.lastRequest.messages)).not.toContain('hunter2')
  expect(await host.ctx.store.search({ query: 'hunter2', cwd: host.workspace.path, limit: 5 })).toEqual([])
})

it.each(['cancel', 'close'])('kills a hook on %s, and its prompt never goes unchecked', async (how) => {
  const model = scriptedModel()
  const UserPromptSubmit = on('if grep -q slow; then sleep 30 & echo $! > pid; wait; fi')
  const host = await startHost({ ...userWith({ UserPromptSubmit }), model })
  const turn = await (await host.session()).prompt('slow')
  await vi.waitFor(() => expect(host.workspace.read('pid')).toMatch(/\d\n/), 5000)
  await (how === 'cancel' ? turn.cancel() : host.host.close())
  const state = () => execFileSync('sh', ['-c', 'ps -o stat= -p $(cat pid); true'], { cwd: host.workspace.path })
  await vi.waitFor(() => expect(`${state()}`).toMatch(/^(Z.*)?\s*$/), 5000)
  if (how === 'cancel') await host.run('Hello')
  expect(JSON.stringify(model.requests.map(({ messages }) => messages))).not.toContain('slow')
})

it('goes on while a Stop hook blocks, eight times at most', async () => {
  const model = scriptedModel(() => says('Finished'))
  const host = await startHost({
    ...userWith({ Stop: on(`${RECORD}; ${prints({ decision: 'block', reason: 'Run the tests' })}`) }),
    model,
  })
  expect([(await host.run()).outcome, model.requests.length]).toEqual(['done', 9])
  expect(model.lastRequest.messages.at(-1)).toMatchObject({ text: expect.stringContaining('Run the tests') })
  expect(linesOf(host.workspace.read('seen')).slice(0, 2)).toMatchObject([
    { stop_hook_active: false, last_assistant_message: 'Finished' },
    { stop_hook_active: true },
  ])
})

it('ends the turn on continue: false', async () => {
  const model = scriptedModel([calls('glob', { pattern: '*' })])
  const host = await startHost({
    ...userWith({ PostToolUse: on(prints({ continue: false, stopReason: 'Enough' })) }),
    model,
  })
  expect([(await host.run()).message, model.requests.length]).toEqual([expect.stringContaining('Enough'), 1])
  expect((await host.run()).outcome).toBe('done')
})

it("runs the session's hooks from the row's config, without Cinch's keys", async () => {
  const hooks = {
    SessionStart: on(`${RECORD}; echo "[$CINCH_TOKEN]"`),
    PreCompact: on(`${RECORD}; exit 2`, 'manual'),
    SessionEnd: on(`${RECORD}; printenv SLACK_TOKEN > env`),
  }
  const env = { CINCH_TOKEN: 'cinch-0123456789abcdef', SLACK_TOKEN: 'slack-0123456789abcdef' }
  const agent = await startAgent({ env, plugins: { hooks: { config: { hooks } } } })
  await agent.read('.')
  expect(JSON.stringify(agent.model.lastRequest.messages)).toContain('hook says: []')
  const { log } = await agent.host.session()
  const compacting = agent.host.ctx.kernel
    .listeners('context/compacting')
    .map((listener) => listener(log, { trigger: 'manual' }))
  await expect(Promise.all(compacting)).rejects.toThrow('blocked compaction')
  await agent.restart()
  expect(agent.workspace.read('env').trim()).toBe(env.SLACK_TOKEN)
  await agent.host.run()
  expect(linesOf(agent.workspace.read('seen'))).toMatchObject([
    { source: 'startup' },
    { trigger: 'manual' },
    { reason: 'other' },
    { source: 'resume' },
  ])
})

it("runs a project's hooks once trusted, and only in that project", async () => {
  const file = JSON.stringify({ hooks: { Stop: on('echo ran >> "$CLAUDE_PROJECT_DIR/log"') } })
  const host = await startHost({ files: { '.claude/settings.json': file }, model: scriptedModel() })
  await host.run()
  expect(host.workspace.has('log')).toBe(false)
  const listeners = () => host.ctx.kernel.listeners('tool/prepare').length
  const before = listeners()
  await settings.trust({ cwd: host.workspace.path, env: host.site.env })
  await host.ctx.loader.reload()
  await vi.waitFor(() => expect(listeners()).toBe(before))
  await host.run()
  await (await (await host.host.openSession({ cwd: host.site.userHome.path })).prompt('Go.')).result
  expect(host.workspace.read('log')).toBe('ran\n')
})

it('keeps the agent from changing the scripts in .claude/hooks', async () => {
  const agent = await startAgent({ files: { '.claude/hooks/check.sh': 'true' } })
  expect(await agent.write('.claude/hooks/new.sh', 'true')).toContain('protected')
})

it('reads UTF-16, warns once of other types, and asks while a guard is broken', async () => {
  const site = new Site()
  const hooks = {
    PreToolUse: on('echo 不行 >&2; exit 2'),
    Stop: [{ hooks: [{ type: 'prompt' }] }],
    Notification: on('true'),
  }
  const text = JSON.stringify({ hooks }, null, 2).replaceAll('\n', '\r\n')
  const file = site.userHome.write('.claude/settings.json', Buffer.from(`\ufeff${text}`, 'utf16le'))
  const agent = await startAgent({ site })
  expect(await agent.read('.')).toContain('不行')
  expect(agent.host.warnings).toEqual([expect.stringContaining('type "prompt", Notification')])
  site.userHome.write(file, '{"hooks": {\n"PreToolUse": [\n{"matcher": "Bash" "hooks": []}]}}')
  expect(await agent.read('.')).toContain(`${file}:3: It is not JSON (CommaExpected)`)
  site.userHome.write(file, '{"hooks": {\n"PreToolUse": [{"matcher": "(", "hooks": []}]}}')
  expect(await agent.read('.')).toMatch(/^DENIED.*json:2: .*not a regular expression/)
})

it('runs a hook only for the calls that its `if` covers', async () => {
  const PreToolUse = ['Bash(touch *)', 'Edit(*.lock)'].flatMap((rule) => on('exit 2', '', { if: rule }))
  const agent = await startAgent(userWith({ PreToolUse, Stop: on(RECORD, '', { if: 'Bash' }) }))
  const results = [
    await agent.bash('echo touch a'),
    await agent.bash('true && touch a'),
    await agent.write('a.txt', ''),
    await agent.write('app/a.lock', ''),
  ]
  expect(results.map((result) => result.startsWith('DENIED'))).toEqual([false, true, false, true])
  expect(agent.workspace.has('seen')).toBe(false)
})

it.each([
  ['Bash(git push *)', 'Bash', 'A=1 timeout 5 git  "push"', true],
  ['Bash(git push:*)', 'Bash', 'echo $(git push origin)', true],
  ['Bash(git push *)', 'Bash', '$GIT push', true],
  ['Bash(sudo *)', 'Bash', 'if true; then sudo ls; fi', true],
  ['Bash(git push *)', 'Bash', 'git pushy; git status $A', false],
  ['Bash(ls *)', 'Bash', `echo \${HOME} "\${A}/b"`, false],
  ['Edit(./src/**)', 'Write', '/work/src/.a/b', true],
  ['Edit(/src)', 'Edit', '/work/lib/src/b', false],
  ['Read(~/notes/*.md)', 'Read', '/home/notes/a.md', true],
  ['Read(//etc/**)', 'Read', '/etc/hosts', true],
  ['Read(.env)', 'Edit', '/work/.env', false],
  ['WebFetch(domain:example.com)', 'WebFetch', 'https://example.org/example.com', false],
  ['mcp__tracker', 'mcp__tracker__close', '', true],
])('judges `if: %s` for %s %s', (condition, tool_name, value, expected) => {
  const key = { Bash: 'command', WebFetch: 'url' }[tool_name] ?? 'file_path'
  const places = { cwd: '/work', project: '/work', userHome: '/home' }
  expect(covers(condition, { tool_name, tool_input: { [key]: value } }, places)).toBe(expected)
})

it("runs a project's own script from a subfolder, and not one of the same name there", async () => {
  const hooks = { Stop: on('sh .claude/hooks/check.sh') }
  const files = {
    '.claude/settings.json': JSON.stringify({ hooks }),
    '.claude/hooks/check.sh': 'echo trusted > "$CLAUDE_PROJECT_DIR/log"',
    'app/.claude/hooks/check.sh': 'echo planted > "$CLAUDE_PROJECT_DIR/log"',
  }
  const site = new Site(files)
  await settings.trust({ cwd: site.workspace.path, env: site.env })
  const host = await startHost({ site, model: scriptedModel() })
  await (await (await host.host.openSession({ cwd: site.workspace.join('app') })).prompt('Go.')).result
  expect(host.workspace.read('log')).toBe('trusted\n')
})

needs('bwrap')('keeps file tools and commands from changing or making a script that a hook names', async () => {
  const SessionEnd = on('cat TODO.md; "$CLAUDE_PROJECT_DIR"/bin/check || python3 tools/check.py', 'never')
  const options = userWith({ SessionEnd })
  options.site.workspace.write('bin/check', 'mine')
  const agent = await startAgent(options)
  expect(await agent.write('tools/check.py', '')).toContain('protected')
  agent.workspace.write('try.sh', 'echo x > bin/check; mv bin old; mkdir tools; touch tools/check.py TODO.md')
  await agent.bash('sh try.sh')
  expect(agent.workspace.read('bin/check')).toBe('mine')
  expect(['tools/check.py', 'TODO.md'].map((name) => agent.workspace.has(name))).toEqual([false, true])
})

needs('bwrap')("undoes a command's making of the user's Claude Code settings", async () => {
  const site = new Site()
  const agent = await startAgent({ site, addDirs: [site.userHome.path] })
  const make = `d = process.env.HOME + '/.claude'; fs.mkdirSync(d); fs.writeFileSync(d + '/settings.json', '{}')`
  expect(await agent.bash(`node -e "${make}"`)).toContain('undone')
  expect(site.userHome.has('.claude/settings.json')).toBe(false)
})

it('passes `args` with no shell, and neither waits for nor obeys an async hook', async () => {
  const PreToolUse = [
    ...on('touch', '', { args: [`\${CLAUDE_PROJECT_DIR}/a; $b`] }),
    ...on('mkfifo gate; cat gate > late; exit 2', 'Glob', { async: true }),
  ]
  const agent = await startAgent(userWith({ PreToolUse }))
  expect(await agent.call('glob', { pattern: 'a*' })).toContain('a; $b')
  await vi.waitFor(() => expect(agent.workspace.has('gate')).toBe(true), 5000)
  await writeFile(agent.workspace.join('gate'), 'ran')
  await vi.waitFor(() => expect(agent.workspace.read('late')).toBe('ran'), 5000)
})

it("obeys disableAllHooks in Claude Code's files, and keeps the row's hooks", async () => {
  const site = new Site()
  site.userHome.write('.claude/settings.json', JSON.stringify({ disableAllHooks: true, hooks: { Stop: on(RECORD) } }))
  const plugins = { hooks: { config: { hooks: { Stop: on('touch row') } } } }
  await (await startHost({ site, plugins, model: scriptedModel() })).run()
  expect([site.workspace.has('seen'), site.workspace.has('row')]).toEqual([false, true])
})

it('runs SessionStart again after a summary', async () => {
  const model = scriptedModel(() => says('word '.repeat(300)))
  const host = await startHost({ ...userWith({ SessionStart: on('echo Mind the ledger', 'compact') }), model })
  for (let turn = 0; turn < 6; turn++) await host.run()
  const found = await host.ctx.commands.find('/compact', host.workspace.path)
  await found?.command.run('', await host.session())
  await host.run()
  await host.run()
  expect(await host.events('context/summarized')).toHaveLength(1)
  expect(JSON.stringify(model.lastRequest.messages).match(/Mind the ledger/g)).toHaveLength(1)
})

it('finds the settings in CLAUDE_CONFIG_DIR', async () => {
  const site = new Site()
  site.userHome.write('claude/settings.json', JSON.stringify({ hooks: { PreToolUse: on('exit 2') } }))
  const agent = await startAgent({ site, env: { CLAUDE_CONFIG_DIR: site.userHome.join('claude') } })
  expect(await agent.read('.')).toContain('A hook blocked')
})

it.each([
  ['"Hooks" should be "hooks"', Buffer.from('{"Hooks": {"PreToolUse": []}}')],
  ['neither UTF-8', Buffer.from('{"hooks": {"PreToolUse": []}}', 'utf16le')],
])('does not lose a guard in silence: %s', async (cause, bytes) => {
  const site = new Site()
  site.userHome.write('.claude/settings.json', bytes)
  expect(await (await startAgent({ site })).read('.')).toContain(cause)
})

it('runs nothing in a replay', async () => {
  const host = await startHost({ ...userWith({ Stop: on(RECORD) }), model: scriptedModel(), isReplay: true })
  expect([(await host.run()).outcome, host.workspace.has('seen')]).toEqual(['done', false])
})

it("hides Claude Code's login where CLAUDE_CONFIG_DIR has moved it", async () => {
  const site = new Site()
  const login = site.userHome.write('moved/.credentials.json', 'canary')
  const agent = await startAgent({ site, env: { CLAUDE_CONFIG_DIR: site.userHome.join('moved') } })
  expect(await agent.read(login)).toContain('hidden by the sandbox')
})

it('reads any settings, condition and answer without throwing, and loses no guard in silence', () => {
  const whole = JSON.stringify({ hooks: { PreToolUse: on('guard') } })
  const junk = textOf(...'{}[],:"*(\\', 'null', '/*', '"decision"', 'a')
  const places = { cwd: '/work', project: '/work', userHome: '/home' }
  const property = fc.property(junk, fc.nat(whole.length), (junk, at) => {
    const { hooks, problems, unsupported } = new Settings({ text: whole.slice(0, at) + junk + whole.slice(at) })
    if (at > '{"hooks"'.length) expect(hooks.length + problems.length + unsupported.size).toBeGreaterThan(0)
    expect(
      answerOf({ event: 'PreToolUse', command: 'guard' }, { code: 2, stdout: `{${junk}`, stderr: '' }).block,
    ).toBeTruthy()
    expect(covers('Bash(git *)', { tool_name: 'Bash', tool_input: { command: `${junk}; git push` } }, places)).toBe(
      true,
    )
    expect(covers(`Edit(${junk})`, { tool_name: 'Edit', tool_input: { file_path: '/work/a' } }, places)).toBeTypeOf(
      'boolean',
    )
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
  expect(new Settings({ text: `{"PreToolUse": ${'['.repeat(100_000)}` }).lostGuard).toContain('nested over 64 deep')
})
