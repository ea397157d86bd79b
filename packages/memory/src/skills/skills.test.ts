import { chmodSync, mkdirSync, symlinkSync } from 'node:fs'
import { textOf } from '@cinch/core/arbitrary'
import { Page } from '@cinch/core/pages'
import { calls, needs, Site, type Step, scriptedModel, startHost, type TestHostOptions } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { commandPrompt } from './prompts'

function skill(description: string, body: string, more = ''): string {
  return `---\ndescription: ${description}\n${more}---\n${body}`
}

async function run(site: Site, steps: Step[] = [], options: TestHostOptions = {}) {
  const model = scriptedModel(steps)
  const host = await startHost({ site, model, ...options })
  await host.run()
  const [note] = (await host.events('prompt/note')).filter(({ data }) => data.topic === 'skills')
  return { host, index: note?.data.text.split('\n').slice(1), results: model.lastRequest.toolResults }
}

it("lists skills without their bodies, the project's over the user's, and loads one on demand", async () => {
  const site = new Site({
    '.claude/skills/pdf/skill.md': skill('Use when: 处理 PDF', 'Project body'),
    '.claude/skills/pdf/scripts/fill.py': '',
    '.cinch/skills/deploy/SKILL.md': skill('Ships', 'Ship it', 'disable-model-invocation: true\n'),
    '.agents/skills/bare/SKILL.md': 'No front matter',
  })
  site.home.write('skills/pdf/SKILL.md', skill('Mine', 'User body'))
  site.userHome.write('.agents/skills/group/notes/SKILL.md', skill('Notes', 'Note it', 'name: My Notes\n'))
  const { index, results, host } = await run(
    site,
    ['PDF', 'deploy', 'pfd'].map((name) => calls('skill', { name })),
  )

  expect(index).toEqual(['- pdf: Use when: 处理 PDF', '- my-notes: Notes'])
  expect(results).toEqual([
    expect.stringMatching(/work\/\.claude\/skills\/pdf\. Its files: scripts\/fill\.py\n\nProject body$/),
    expect.stringMatching(/^USER_ONLY/),
    expect.stringMatching(/^NO_SKILL.*pdf/),
  ])
  expect(host.warnings.join('\n')).toMatch(
    /bare\/SKILL\.md:1: .*no description.*\n.*same name.*\n.*:3: Loaded as "my-notes"/,
  )
})

it('caps the list, and says so', async () => {
  const files = ['a', 'b', 'c'].map((name) => [`.cinch/skills/${name}/SKILL.md`, skill('x'.repeat(300), name)])
  const plugins = { skills: { config: { maxIndexBytes: 250 } } }
  const { index, results, host } = await run(new Site(Object.fromEntries(files)), [calls('skill', { name: '?' })], {
    plugins,
  })
  expect([index?.length, index?.[2], results]).toEqual([3, expect.stringContaining('1 more skill'), ['a\nb\nc']])
  expect(host.warnings).toEqual([expect.stringContaining('over 250 bytes')])
})

needs('bwrap')("lets the agent read and run a skill's files in the hidden data folder, and no more", async () => {
  const site = new Site()
  site.home.write('skills/greet/SKILL.md', skill('Greets', 'Run hello.sh'))
  const script = site.home.write('skills/greet/hello.sh', '#!/bin/sh\necho hello')
  chmodSync(script, 0o755)
  symlinkSync(site.home.write('private.txt', 'canary'), site.home.join('skills/greet/link.txt'))
  const command = `cd ${site.home.path}; skills/greet/hello.sh; touch skills/greet/new; cat private.txt skills/greet/link.txt`
  const reads = [script, site.home.join('skills/greet/link.txt')].map((file_path) => calls('read', { file_path }))
  const { results } = await run(site, [...reads, calls('bash', { command })])

  expect(results).toEqual([
    expect.stringContaining('echo hello'),
    expect.stringContaining('hidden'),
    expect.stringMatching(/^hello\n.*Read-only/),
  ])
  expect(results.join()).not.toContain('canary')
})

it("keeps the user's skills hidden when a rule denies the folder around them", async () => {
  const site = new Site()
  site.home.write('skills/greet/SKILL.md', skill('Greets', 'Hello'))
  const { index, host } = await run(site, [], { deny: ['read(~/.cinch)'] })
  const { fs } = await host.ctx.sandbox.open('test', host.ctx.policy.boundary({ cwd: site.workspace.path }))
  expect([index, fs.refusal(site.home.join('skills/greet'), 'read')?.kind]).toEqual([undefined, 'hidden'])
})

it("follows none of a project's links out of it", async () => {
  const site = new Site({ '.claude/skills/real/SKILL.md': skill('Real', 'Body') })
  const secret = site.userHome.write('.ssh/SKILL.md', skill('canary', 'canary'))
  site.userHome.write('.ssh/canary', '')
  mkdirSync(site.workspace.join('.claude/commands'))
  symlinkSync(secret, site.workspace.join('.claude/commands/leak.md'))
  for (const link of ['linked', 'real/keys'])
    symlinkSync(site.userHome.join('.ssh'), site.workspace.join(`.claude/skills/${link}`))
  symlinkSync('.', site.workspace.join('.claude/skills/real/loop'))
  const { index, results, host } = await run(site, [
    calls('skill', { name: 'real' }),
    calls('read', { file_path: secret }),
  ])

  expect(index).toEqual(['- real: Real'])
  expect(results.join()).not.toContain('canary')
  expect(await host.ctx.commands.find('/leak', site.workspace.path)).toBeUndefined()
})

it('offers skills and command files as slash commands, and runs nothing in them', async () => {
  const site = new Site({
    '.claude/commands/git/Fix.MD': '---\nargument-hint: [issue] [who]\n---\n# Fix $1\nFor $2, at $100: $ARGUMENTS',
    '.cinch/commands/总结.md': 'Sum up !`touch ran`',
    '.claude/commands/move.md': 'Move $0 to $1, not $ARGUMENTS[2], for $0.50',
    '.claude/skills/tag/SKILL.md': skill('Tags', 'Tag $ARGUMENTS[1]'),
    '.claude/skills/ship/SKILL.md': skill('Ships', "Ship $ARGUMENTS with awk '$1'"),
    '.claude/skills/quiet/SKILL.md': skill('Quiet', 'Hush', 'user-invocable: false\n'),
  })
  site.home.write('commands/mine.md', 'Mine')
  const host = await startHost({ site, model: scriptedModel() })
  const find = (line: string) => host.ctx.commands.find(line, site.workspace.path)
  const promptOf = async (line: string) => {
    const found = await find(line)
    return (await found?.command.run(found.args, await host.session()))?.prompt
  }

  expect((await find('/git:fix'))?.command).toMatchObject({ description: 'Fix $1', hint: '[issue] [who]' })
  expect(await promptOf('/git:fix $2 "Li Lei"')).toBe('# Fix $2\nFor Li Lei, at $100: $2 "Li Lei"')
  expect(await promptOf('/总结 今天')).toMatch(/^Sum up !`touch ran`\n\n今天\n\n.*not been run/)
  expect(await promptOf('/move a b c')).toBe('Move a to b, not c, for $0.50')
  expect(await promptOf('/tag a "b c"')).toMatch(/Tag b c$/)
  expect(await promptOf('/ship $& now')).toContain("Ship $& now with awk '$1'")
  expect([await promptOf('/mine'), await find('/quiet'), site.workspace.has('ran')]).toEqual(['Mine', undefined, false])
})

it.each([
  '\n\n--- \nDescription: 用于: PDF\nUser_Invocable: No\n---\nBody',
  '---\ndescription：用于: PDF\nuser-invocable: "false"\n---\nBody',
  '---\ndescription: 用于:\n  PDF\nmetadata:\n  a: b\nuser-invocable: false # hidden\n---\n\nBody\n',
  '---\ndescription: >\n  用于:\n  PDF\nuser-invocable: FALSE\n---\nBody',
])('reads the front matter of %j', (text) => {
  const page = new Page(text)
  expect([page.text('description'), page.flag('user-invocable'), page.body]).toEqual(['用于: PDF', false, 'Body'])
})

it.each([
  ['\n---\nname: a', 2, 'never ends'],
  ['---\nname: a\nname: b\n---', 3, 'unique'],
  ['---\nname: a\nuser-invocable: maybe\n---', 3, 'true or false'],
])('names the line and cause for %j', (text, line, cause) => {
  expect(() => new Page(text).flag('user-invocable')).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(cause) }),
  )
})

async function propose(body: string, answer?: 'allow' | 'deny') {
  const proposal = { name: 'release', description: 'When: 发布', body }
  const model = scriptedModel([calls('propose_skill', proposal), calls('skill', { name: 'release' })])
  const host = await startHost({ model, sandbox: 'danger-full-access', allow: ['propose_skill'] })
  const session = await host.host.openSession({ id: 'test', attended: Boolean(answer) })
  const shown: (string | undefined)[] = []
  for await (const item of await session.prompt('Go.')) {
    if (item.type !== 'approval/asked' || !answer) continue
    shown.push(item.data.detail)
    await session.decide(item.data, { decision: answer })
  }
  return { host, shown, request: model.lastRequest }
}

it('saves the exact text that a person approved, which is then listed and usable in the same turn', async () => {
  const { host, shown, request } = await propose('Tag it.', 'allow')
  expect(shown).toEqual([host.site.home.read('skills/release/SKILL.md')])
  expect(request.toolResults[1]).toContain('Tag it.')
  expect(JSON.stringify(request.messages)).toContain('- release: When: 发布')
  expect(JSON.stringify(request.tools.filter(({ name }) => name.endsWith('skill'))).length).toBeLessThanOrEqual(600)
})

it.each([
  ['a person says no', 'Tag it.', 'deny', /^DENIED/],
  ['nobody is there, whatever is allowed', 'Tag it.', undefined, /^DENIED/],
  ['it hides text', 'Tag it.\u{e0041}', 'allow', /^BAD_SKILL/],
] as const)('saves no skill when %s', async (_, body, answer, result) => {
  const { host, request } = await propose(body, answer)
  expect([request.toolResults[0], host.site.home.has('skills')]).toEqual([expect.stringMatching(result), false])
})

it("puts any quoted arguments in a command's places, and expands nothing inside them", () => {
  const word = textOf('a', '字', ' ', '\n', "'", '$1', '$&', '$ARGUMENTS', '\\')
  const property = fc.property(word, word, (first, second) => {
    const args = `"${first}" “${second}”`
    expect(commandPrompt('<$2|$1|$ARGUMENTS>', args)).toBe(`<${second}|${first}|${args}>`)
  })
  fc.assert(property, { seed: 1 })
})
