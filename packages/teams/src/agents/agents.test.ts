import { textOf } from '@cinch/core/arbitrary'
import { calls, Site, says, scriptedModel, startHost, together } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { frontMatterOf } from './front-matter'
import { parseAgent } from './parse'
import { profileOf } from './profile'

/** In each turn the root hands the prompt to the agent that it names, which makes the calls in `work`. */
async function start(site, work = [], options = {}) {
  const model = scriptedModel(({ session, messages }) => {
    const { role, text } = messages.at(-1)
    if (role === 'tool') return says('Done.')
    if (session === 'test') return calls('subagent', { prompt: 'Go.', agent: text.split('\n').at(-1) })
    return work.length > 0 ? together(...work) : says('Done.')
  })
  const host = await startHost({ site, model, ...options })
  const ask = async (agent) => {
    await host.run(agent)
    return model.requests.findLast(({ session }) => session !== 'test')
  }
  return { host, model, ask, list: (owner?) => host.ctx.roster.list(site.workspace.path, owner) }
}

it('gives an agent its identity, tools and skills, from files as Windows saves them, and follows edits', async () => {
  const site = new Site()
  const identity = '---\nDescription： 翻译文档\ntools: read，skill\nskills: [glossary]\n---\n你是译者。'
  site.home.write('agents/译者/identity.md', `\ufeff\n${identity}`.replaceAll('\n', '\r\n'))
  site.home.write('agents/译者/SOUL.md', Buffer.from('\ufeff简洁。', 'utf16le'))
  for (const name of ['glossary', 'deploy'])
    site.home.write(`skills/${name}/SKILL.md`, `---\ndescription: d\n---\nText`)
  const { ask, model } = await start(site, [calls('skill', { name: 'deploy' })])
  const { system, tools, messages, toolResults } = await ask('译者')

  expect(model.requests[0].messages[0].text).toContain('- 译者: 翻译文档')
  expect(system).toContain('你是译者。\n\n简洁。')
  expect(tools.map(({ name }) => name)).toEqual(['read', 'skill'])
  expect([messages[0].text.includes('glossary'), messages[0].text.includes('deploy')]).toEqual([true, false])
  expect(toolResults[0]).toContain('NO_SKILL')
  site.home.write('agents/译者/SOUL.md', '详尽。')
  expect((await ask('译者')).system).toContain('详尽。')
})

it('lets an agent read its own files and no others, and never change its definition', async () => {
  const site = new Site({ '.claude/agents/local.md': 'Local.' })
  const own = site.home.write('agents/a/notes.txt', 'own canary')
  const other = site.home.write('agents/b/IDENTITY.md', 'other canary')
  const definition = site.home.write('agents/a/IDENTITY.md', 'A.')
  const work = [
    calls('read', { file_path: own }),
    calls('read', { file_path: other }),
    calls('bash', { command: 'for name in a b; do cat ~/.cinch/agents/$name/*; done' }),
    calls('bash', { command: `echo x >> ${definition}` }),
  ]
  const { ask } = await start(site, work)
  const { toolResults } = await ask('a')

  expect(toolResults.map((text) => text.match(/\w+ canary/g))).toEqual([['own canary'], null, ['own canary'], null])
  expect(site.home.read('agents/a/IDENTITY.md')).toBe('A.')
  work.splice(0, 4, calls('bash', { command: 'for f in .claude/agents/*; do echo x >> $f; done; touch ran' }))
  await ask('local')
  expect([site.workspace.has('ran'), site.workspace.read('.claude/agents/local.md')]).toEqual([true, 'Local.'])
})

it("keeps an agent's memory to itself", async () => {
  const site = new Site()
  for (const name of ['a', 'b']) site.home.write(`agents/${name}/IDENTITY.md`, 'Help.')
  const work = [calls('remember', { text: 'Deploys happen on Fridays.' })]
  const { host, ask } = await start(site, work)
  await ask('a')
  work.pop()

  expect((await ask('a')).messages[0].text).toContain('Fridays')
  expect((await ask('b')).messages[0].text).not.toContain('Fridays')
  expect((await host.ctx.memory.open(site.workspace.path)).list()).toEqual([])
})

it('keeps the shipped agents read-only', async () => {
  const site = new Site()
  const { ask } = await start(site, [
    calls('bash', { command: 'touch a' }),
    calls('write', { file_path: 'b', content: '' }),
  ])
  for (const name of ['explorer', 'planner', 'reviewer']) expect((await ask(name)).toolResults[1]).toContain('DENIED')

  expect(site.workspace.has('a')).toBe(false)
})

it("reads Claude Code's agents, and lets a project start no runtime and replace none of the user's", async () => {
  const site = new Site({
    '.claude/agents/sub/x.md':
      '---\nname: fixer\ndescription: Use when: it breaks\ntools: Read, WebFetch, Bash(git diff:*), mcp__db\n' +
      'disallowedTools: Write\nmodel: inherit\n---\nFix.',
    '.claude/agents/reviewer.md': '---\ntier: danger-full-access\n---\nOurs.',
    '.claude/agents/broken.md': '---\ntier: readonli\n---\n',
    '.cinch/agents/outside/IDENTITY.md': '---\nruntime: codex\n---\n',
    '.cinch/agents/mine/IDENTITY.md': 'Theirs.',
  })
  site.userHome.write('.claude/agents/mine.md', 'Mine.')
  const { host, list } = await start(site)
  const agents = Object.fromEntries((await list()).map((agent) => [agent.name, agent]))

  expect(agents.fixer).toMatchObject({
    tools: ['read', 'web_fetch', 'mcp__db__*'],
    without: ['write'],
    model: undefined,
  })
  expect(agents.reviewer).toMatchObject({ identity: 'Ours.', tier: 'read-only' })
  expect([agents.outside.runtime, agents.mine.identity]).toEqual([undefined, 'Mine.'])
  expect((await list('token:bot')).map(({ source }) => source)).not.toContain('claude')
  await expect(host.ctx.roster.get('broken', site.workspace.path)).rejects.toThrow(/broken.md:2: .*tier is "readonli"/)
})

it.each([
  ['user', 'sonnet', 'anthropic/claude-other', /^anthropic\/claude-sonnet/],
  ['user', 'sonnet', 'deepseek/deepseek-chat', /^inherited$/],
  ['user', 'deepseek/deepseek-chat', 'anthropic/claude-sonnet-5-5', /^deepseek/],
  ['project', 'deepseek/deepseek-chat', 'anthropic/claude-sonnet-5-5', /^inherited$/],
])("chooses the model for a %s's %s under %s", async (source, model, parent, expected) => {
  const host = await startHost({
    model: parent,
    env: { ANTHROPIC_API_KEY: 'test-key-a', DEEPSEEK_API_KEY: 'test-key-d' },
  })
  const profile = await profileOf(host.ctx.kernel, { name: 'a', identity: '', source, model })

  expect(profile.model ?? 'inherited').toMatch(expected)
})

it('saves what it then reads, keeps other files, and removes only its own', async () => {
  const site = new Site()
  site.home.write('agents/Écrivain/notes.txt', 'kept')
  const { roster } = (await start(site)).host.ctx
  const drafts = [
    ...(await roster.templates()),
    { name: 'Écrivain', description: 'a: "b" #c', identity: '---\ntier: read-only\n---', tools: [], without: ['bash'] },
    { name: 'plain', identity: '---\nruntime: codex\n---' },
  ]
  for (const draft of drafts) {
    await roster.save(draft)
    expect(await roster.get(draft.name, site.workspace.path)).toMatchObject({ ...draft, source: 'user' })
  }

  expect(site.home.read('agents/Écrivain/notes.txt')).toBe('kept')
  await expect(roster.save({ name: '../x', identity: '' })).rejects.toMatchObject({ code: 'BAD_AGENT' })
  await expect(roster.remove('..')).rejects.toMatchObject({ code: 'NO_AGENT' })
  await roster.remove('explorer')
  expect((await roster.get('explorer', site.workspace.path)).source).toBe('shipped')
})

it('reads back any description that it saves, and keeps the other keys', () => {
  const old = '---\n# Mine\ncolour: red\ndescription: >\n  Old\n---\n'
  const property = fc.property(textOf('a', '字', ' ', ': ', '：', '#', '"', '[', '*', '---', '\n'), (description) => {
    const head = frontMatterOf({ name: 'a', identity: '', description }, old)
    expect(head).toContain('# Mine\ncolour: red\n')
    expect(parseAgent(`---\n${head}---\n`, 'a', true).description ?? '').toBe(description.replace(/\s+/g, ' ').trim())
  })
  fc.assert(property, { seed: 1 })
})
