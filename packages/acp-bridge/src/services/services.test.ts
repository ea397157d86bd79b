import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '@cinch/core'
import { Site } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { startEditor } from './testing'

const SERVER = join(root, 'packages/tools/src/mcp/test-server.mjs')
const server = (name, ...flags) => ({ name, command: process.execPath, args: [SERVER, ...flags], env: [] })
const passing = (...mcpServers) => ({ params: { mcpServers } })
const isRunning = (pid) => {
  try {
    return process.kill(Number(pid), 0)
  } catch {
    return false
  }
}

it('keeps servers to their session, shares equal ones, and ends each with its last session', async () => {
  const { host, model, open } = await startEditor({ deny: ['mcp__s__look'] })
  const [a, b] = [await open('a', passing(server('s'))), await open('b', passing(server('s')))]
  const other = await open('other', passing(server('s', 'modern')))
  const none = await open('none')

  const pid = await a.call('mcp__s__pid')
  expect(model.lastRequest.tools.map(({ name }) => name)).toContain('mcp__s__pid')
  expect(await b.call('mcp__s__pid')).toBe(pid)
  expect(await other.call('mcp__s__pid')).toMatch(new RegExp(`^(?!${pid}$)\\d+$`))
  expect(await a.call('mcp__s__look')).toContain('DENIED')
  expect(await none.call('mcp__s__pid')).toContain('UNKNOWN_TOOL')
  expect(JSON.stringify(model.lastRequest.tools)).not.toContain('mcp__s')

  await host.ctx.loader.reload()
  await a.close()
  expect(await a.call('mcp__s__pid')).toContain('UNKNOWN_TOOL')
  expect(await b.call('mcp__s__pid')).toBe(pid)
  await b.close()
  expect(isRunning(pid)).toBe(false)
})

it("starts a server in the session's folder, and tells of those that fail, without their secrets", async () => {
  const { host, open } = await startEditor()
  const key = 'canary-0123456789'
  const env = [{ name: 'API_KEY', value: key }]
  const leaky = { name: 'leaky', command: '/bin/sh', args: ['-c', 'echo "bad key $API_KEY" >&2'], env }
  const cwd = join(host.site.root.write('elsewhere/file', ''), '..')
  const { call, notices, session } = await open('a', {
    cwd,
    ...passing(server('s'), leaky, { name: 'odd' }, server('s')),
  })

  expect(await call('mcp__leaky__any')).toContain('MCP_DOWN')
  expect(await call('mcp__s__pid')).toBe(host.site.root.read('elsewhere/pid'))
  expect(await notices()).toEqual([
    expect.stringMatching(/"leaky" did not start.*in your editor.*bad key \[secret/s),
    expect.stringMatching(/"odd" is left out \(command/),
    expect.stringContaining('same name'),
  ])
  for await (const line of session.export()) expect(line).not.toContain(key)
})

it('says so when the preset has no place for servers', async () => {
  const { open } = await startEditor({ preset: 'minimal' })
  const { call, notices } = await open('a', passing(server('s')))
  await call('mcp__s__pid')
  expect(await notices()).toEqual([expect.stringContaining('no mcp row')])
})

it('opens more folders to one session, until it is opened without them', async () => {
  const site = new Site()
  const { open } = await startEditor({ site })
  site.home.write('canary', 'hidden')
  const write = (thread, name) => thread.call('write', { file_path: site.userHome.join(name), content: 'text' })
  const wide = await open('a', { params: { additionalDirectories: [site.userHome.path] } })

  expect(await write(wide, 'one')).toContain('Created')
  await wide.call('bash', { command: 'cat ~/.cinch/canary > ~/copy' })
  expect(site.userHome.read('copy')).toBe('')
  expect(await write(wide, '.cinch/new')).toContain('DENIED')
  expect((await wide.session.fork({ owner: 'bot' })).status.profile.addDirs).toBeUndefined()
  expect(await write(await open('b'), 'two')).toContain('DENIED')
  expect(await write(await open('a'), 'two')).toContain('DENIED')
})

it('refuses folders and prompts that it cannot take', async () => {
  const site = new Site()
  const { open } = await startEditor({ site })
  symlinkSync(site.home.path, site.root.join('link'))
  site.userHome.write('.ssh/id', '')
  const adding = (folder) => open('a', { params: { additionalDirectories: [folder] } })
  for (const folder of [site.home.path, site.root.join('link'), site.userHome.join('.ssh')])
    await expect(adding(folder)).rejects.toThrow('hidden by the sandbox')
  await expect(adding('src')).rejects.toThrow('absolute')
  await expect(adding('/')).rejects.toThrow('whole disk')
  await expect(adding(site.root.join('none'))).rejects.toThrow('not a folder')
  await expect(open('a', { params: { systemPrompt: { mode: 'override', content: [] } } })).rejects.toThrow('append')
})

it("adds the editor's instructions to one session's system prompt, and keeps them on a resume", async () => {
  const { host, model, open } = await startEditor()
  await open('a', { params: { systemPrompt: { mode: 'append', content: [{ type: 'text', text: '请用中文。' }] } } })
  await open('a')
  await host.run('Go.', 'a')
  expect(model.lastRequest.system).toMatch(/^You are Cinch.*请用中文。/s)
  await host.run('Go.', 'b')
  expect(model.lastRequest.system).not.toContain('请用中文')
})
