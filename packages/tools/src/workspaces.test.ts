import { join } from 'node:path'
import { settings } from '@cinch/core'
import { calls, Folder, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

const json = JSON.stringify
const server = { command: process.execPath, args: [join(import.meta.dirname, 'mcp/test-server.mjs')] }
const touching = (name) => ({ PreToolUse: [{ hooks: [{ type: 'command', command: `touch ${name}` }] }] })
const config = (plugins) => ({ '.cinch/config.yml': json({ plugins }) })

/** A host that starts in one project, `here`, and has a session in another, `there`. */
async function start(hereFiles, thereFiles, { trusted = true, ...options } = {}) {
  const site = new Site(hereFiles)
  const there = new Folder(site.root.join('there'), thereFiles)
  const trust = ({ path }) => settings.trust({ cwd: path, env: site.env })
  for (const folder of trusted ? [site.workspace, there] : [site.workspace]) await trust(folder)
  const replies = []
  const model = scriptedModel(() => replies.shift() ?? says('done'))
  const host = await startHost({ site, model, ...options })
  await host.host.openSession({ id: 'there', cwd: there.path })
  async function call(session, name, args = {}) {
    replies.push(calls(name, args))
    await host.run('Go.', session)
    return model.lastRequest.toolResults.at(-1)
  }
  const write = (session, file_path) => call(session, 'write', { file_path, content: '' })
  const notices = async () => (await host.events('session/notice', 'there')).map(({ data }) => data.text)
  return { host, here: site.workspace, there, call, write, notices, trust }
}

it("judges a session by its own project's rules, the user's and the flags", async () => {
  const { write, notices, here } = await start(
    config({ policy: { config: { allow: ['edit(~/allowed*)'], deny: ['edit(a)'] } } }),
    config({ policy: { config: { deny: ['edit(b)'], ask: ['edit(c)'] } } }),
    { deny: ['edit(d)'], addDirs: ['.'] },
  )
  const created = async (session) => {
    const names = []
    for (const name of ['a', 'b', 'c', 'd', `~/allowed-${session}`])
      if ((await write(session, name)).startsWith('Created')) names.push(name)
    return names
  }
  expect(await created('here')).toEqual(['b', 'c', '~/allowed-here'])
  expect(await created('there')).toEqual(['a'])
  expect(await write('there', here.join('added'))).toContain('Created')
  expect(await notices()).toEqual([])
})

it("gives a session its own project's servers and hooks, and none of the host's", async () => {
  const project = (name) => ({
    '.mcp.json': json({ mcpServers: { [name]: server } }),
    '.claude/settings.json': json({ hooks: touching(`${name}-file`) }),
    ...config({
      mcp: { config: { servers: { [`${name}-row`]: server } } },
      hooks: { config: { hooks: touching(`${name}-row`) } },
    }),
  })
  const { call, here, there } = await start(project('here'), project('there'))
  for (const name of ['there', 'there-row']) expect(await call('there', `mcp__${name}__look`)).toBe('ran look')
  for (const name of ['here', 'here-row']) expect(await call('there', `mcp__${name}__look`)).toContain('UNKNOWN_TOOL')
  expect(['there-file', 'there-row', 'here-file', 'here-row'].filter((name) => there.has(name))).toEqual([
    'there-file',
    'there-row',
  ])
  expect(['record', 'here-file', 'here-row'].filter((name) => here.has(name))).toEqual([])
  expect(await call('here', 'mcp__there__look')).toContain('UNKNOWN_TOOL')
})

it("hides and shows what a session's own project says, and passes it none of the host's variables", async () => {
  const { call, notices, host } = await start(
    config({ sandbox: { config: { show: ['~/.npmrc'], passEnv: ['DEPLOY_TOKEN'] } } }),
    { ...config({ sandbox: { config: { hide: ['private'] } } }), private: 'canary' },
    { env: { DEPLOY_TOKEN: 'canary' } },
  )
  host.site.userHome.write('.npmrc', 'canary')
  const command = 'cat ~/.npmrc private 2>/dev/null; echo $DEPLOY_TOKEN'
  expect(await call('here', 'bash', { command })).toContain('canarycanary')
  expect(await call('there', 'bash', { command: 'echo "<$DEPLOY_TOKEN>"' })).toContain('<>')
  for (const file_path of ['~/.npmrc', 'private'])
    expect(await call('there', 'read', { file_path })).toContain('hidden')
  expect(await notices()).toEqual([expect.stringContaining(': sandbox.')])
})

it('runs the first hooks that a host meets before the call that they guard', async () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] }
  const { host } = await start({}, { '.claude/settings.json': json({ hooks }) })
  expect((await host.run('Go.', 'there')).outcome).toBe('refused')
  expect((await host.run('Go.', 'here')).outcome).toBe('done')
})

it('says once what cannot apply, in either direction', async () => {
  const plugin = { '.cinch/plugins/mine.ts': 'export function apply() {}' }
  const { host, notices } = await start(config({ loop: { config: { maxSteps: 7 } } }), {
    ...plugin,
    ...config({ todo: false }),
  })
  await host.run('Go.', 'there')
  await host.run('Go.', 'there')
  expect(await notices()).toEqual([expect.stringMatching(/started in .*work.*there: loop, mine, todo\./)])
})

it("runs nothing in a project without that project's own guard, once it is trusted", async () => {
  const guard = { '.cinch/plugins/mine.ts': "export const apply = (ctx) => void ctx.on('tool/check', () => {})" }
  const { host, there, write, trust } = await start({}, guard, { trusted: false })
  expect(await write('there', 'a')).toContain('Created')
  await trust(there)
  await host.ctx.loader.reload()
  expect(await host.run('Go.', 'there')).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('"mine"'),
  })
  expect(await write('here', 'a')).toContain('Created')
})

it("logs a hook's message for the person, and runs the hook once", async () => {
  const saying = (text) => [
    { hooks: [{ type: 'command', command: `echo >> ${text}; echo '{"systemMessage":"${text}"}'` }] },
  ]
  const hooks = { UserPromptSubmit: saying('prompt'), PostToolUse: saying('call'), Stop: saying('stop') }
  const { there, write, notices } = await start({}, { '.claude/settings.json': json({ hooks }) })
  await write('there', 'a')
  expect(await notices()).toEqual(['prompt', 'call', 'stop'])
  expect(['prompt', 'call', 'stop'].map((name) => there.read(name))).toEqual(['\n', '\n', '\n'])
})

it('waits for trust, follows a save, and keeps the last good rules', async () => {
  const denying = (rule) => config({ policy: { config: { deny: [rule] } } })
  const { host, there, write, notices, trust } = await start({}, denying('edit(a*)'), { trusted: false })
  const save = async (text) => {
    there.write('.cinch/config.yml', text)
    await host.ctx.loader.reload()
  }
  expect(await write('there', 'a1')).toContain('Created')
  expect(await notices()).toEqual([expect.stringContaining('cinch trust')])
  await trust(there)
  await host.ctx.loader.reload()
  expect(await write('there', 'a2')).toContain('DENIED')
  await save(denying('edit(b*)')['.cinch/config.yml'])
  expect(await write('there', 'b1')).toContain('DENIED')
  for (const broken of ['plugins: [', json({ plugins: { policy: { config: { denny: [] } } } })]) {
    await save(broken)
    expect(await write('there', 'b2')).toContain('by the rule edit(b*)')
  }
  expect(host.warnings.join()).toContain('last good settings')
})

it('runs nothing in a project whose rules it cannot read', async () => {
  const { host, there, write } = await start({}, config({ policy: { config: { denny: ['edit(a)'] } } }))
  await write('there', 'a').catch(() => {})
  expect(there.has('a')).toBe(false)
  expect(await host.run('Go.', 'there')).toMatchObject({ outcome: 'failed', message: expect.stringContaining('denny') })
})
