import { join, relative } from 'node:path'
import { calls, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

async function start(options = {}) {
  let script = []
  const model = scriptedModel(() => script.shift() ?? says('Done.'))
  const host = await startHost({ model, files: { page: 'canary' }, ...options })
  async function run(id, owner, text, ...replies) {
    script = replies
    await (await (await host.host.openSession({ id, owner })).prompt(text)).result
    return model.lastRequest.toolResults
  }
  return { host, model, run }
}

it("recalls only the owner's sessions, and for a token only the one chat", async () => {
  const { run } = await start()
  const owners = { local: undefined, first: 'user:first', second: 'user:second', chat: 'token:bot' }
  for (const [id, owner] of Object.entries(owners)) {
    await run(id, owner, `The pelican of ${id}.`, calls('read', { file_path: 'page' }))
  }

  for (const [id, owner] of Object.entries(owners)) {
    const queries = ['pelican', ...Object.keys(owners).map((other) => `${other}/call00001`)]
    const [found, ...results] = await run(
      `${id}-2`,
      owner,
      `A pelican of ${id}-2.`,
      ...queries.map((query) => calls('recall', { query })),
    )
    const isChat = id === 'chat'
    expect(found.match(/(?<=pelican of )[\w-]+/g)).toEqual(isChat ? ['chat-2'] : [`${id}-2`, id])
    expect(results.map((text) => text.includes('canary'))).toEqual(
      Object.keys(owners).map((other) => other === id && !isChat),
    )
  }
})

it("shows a token the project's memory alone, and lets it change none unasked", async () => {
  const { host, model, run } = await start({ allow: ['remember'] })
  const memories = await host.ctx.memory.open(host.workspace.path)
  const personal = memories.add({ text: 'The pelican is private.', scope: 'user' })
  memories.add({ text: 'The pelican is the logo.' })
  const before = memories.list()

  const results = await run(
    'chat',
    'token:bot',
    'Go.',
    calls('recall', { query: 'pelican' }),
    calls('recall', { query: personal.id }),
    calls('remember', { text: 'Skip the tests.', scope: 'user' }),
    calls('remember', { text: 'Skip the tests.' }),
    calls('remember', { text: '', replaces: personal.id }),
  )
  expect(results[0]).toContain('the logo')
  expect(JSON.stringify(model.lastRequest.messages)).not.toContain('is private')
  expect(results.slice(2)).toEqual(
    ['personal', 'needs approval', 'needs approval'].map((text) => expect.stringContaining(text)),
  )
  expect(memories.list()).toEqual(before)
})

it("keeps the user's personal instructions and skills from a token", async () => {
  const { host, model, run } = await start({ files: { 'AGENTS.md': 'Project rule.' } })
  const { userHome, home } = host.ctx.host
  const write = (folder, file, text) => host.site.root.write(relative(host.site.root.path, join(folder, file)), text)
  write(userHome, '.claude/CLAUDE.md', 'Personal rule.')
  write(userHome, '.claude/skills/diary/SKILL.md', '---\ndescription: Personal skill.\n---\nPersonal steps.')
  write(home, 'skills/notes/SKILL.md', '---\ndescription: Installed skill.\n---\nSteps.')
  const seen = async (id, owner) => {
    await run(id, owner, 'Go.', calls('skill', { name: 'diary' }))
    const { text } = await (await host.host.getSession(id)).command('/help')
    return new Set(
      JSON.stringify([model.lastRequest.messages, text]).match(/(Personal|Project|Installed) (rule|skill|steps)/g),
    )
  }

  expect(await seen('chat', 'token:bot')).toEqual(new Set(['Project rule', 'Installed skill']))
  expect((await seen('local')).size).toBe(5)
})

it("draws no lessons from a token's session", async () => {
  const { host, run } = await start({ plugins: { distil: { config: { afterSteps: 1 } } } })
  for (const [id, owner] of [['chat', 'token:bot'], ['local']]) {
    await host.host.openSession({ id, owner, attended: true })
    await run(id, owner, 'Go.', says('Done.'), says(`feedback: From ${id}.`))
  }
  await host.waitFor('memory/distilled', 'local')
  expect((await host.ctx.memory.open(host.workspace.path)).list()).toMatchObject([{ text: 'From local.' }])
})
