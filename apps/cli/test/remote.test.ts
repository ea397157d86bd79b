import { readdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:net'
import { calls, listen, needs, Site, says, scriptedModel, together } from '@cinch/core/testing'
import { SSHD, startSshd } from '@cinch/sandbox-policy/testing'
import { AS_PERSON } from '@cinch/webserver/testing'
import { startWorkbench, visit } from '@cinch/workbench/testing'
import { expect, vi } from 'vitest'
import { runShell } from '../src/chat/input/shell'
import { User } from './cinch'

const page = (text) => `---\ndescription: ${text}\n---\n${text} body\n`
const project = (word) => ({
  'AGENTS.md': `${word} rules @docs/more.md`,
  'docs/more.md': `${word} import`,
  'src/AGENTS.md': `${word} subfolder`,
  'src/a.txt': `${word} text\n`,
  [`src/${word}.txt`]: '',
  '.cinch/skills/ship/SKILL.md': page(`${word} skill`),
  '.cinch/commands/greet.md': page(`${word} command`),
})

/** The project is only where the sshd sees it. Here, its path holds a decoy. */
async function remoteAt(decoy) {
  for (const [path, text] of Object.entries(project('decoy'))) decoy.write(path, text)
  const real = new Site(project('remote')).workspace
  const sshd = await startSshd({ mounts: { [decoy.path]: real.path } })
  const look = () => [readdirSync(decoy.path, { recursive: true }).sort(), decoy.read('src/a.txt')]
  return { real, sshd, url: sshd.url(decoy.path), look }
}

needs(
  'ssh',
  SSHD,
  'bwrap',
)('runs, continues and rewinds in a remote workspace, and not in its local twin', async () => {
  const user = new User()
  const { real, sshd, url, look } = await remoteAt(user.workspace)
  Object.assign(user.env, sshd.env)
  user.workspace.write('.cinch/config.yml', 'plugins: { policy: { config: { deny: [edit] } } }')
  await user.cinch('trust')
  user.home.write('AGENTS.md', 'personal rules')
  const hook = (matcher, command) => ({ matcher, hooks: [{ type: 'command', command }] })
  const hooks = {
    PreToolUse: [hook('Bash', '! grep -q guarded || exit 2'), hook('Write', './guard.sh')],
    PostToolUse: [hook('Edit', `touch hooked; cat > ${user.home.join('seen')}`)],
  }
  const script = [
    together(calls('read', { file_path: 'src/a.txt' }), calls('skill', { name: 'ship' })),
    calls('edit', { file_path: 'src/a.txt', old_string: 'text', new_string: 'edit' }),
    calls('grep', { pattern: 'edit' }),
    together(calls('bash', { command: 'touch made' }), calls('bash', { command: 'touch guarded' })),
    together(
      calls('write', { file_path: 'unchecked', content: '' }),
      calls('subagent', { prompt: 'Go', worktree: true }),
    ),
    says('Done.'),
  ]
  const models = { config: { model: 'replay/test' } }
  user.configure({ replay: { use: 'replay', config: { script } }, models, hooks: { config: { hooks } } })
  const before = look()
  const there = (...args) => user.cinch(...args, '--workspace', url)

  const run = await user.cinch('run', '--workspace', `${url}/src/..`, '/greet')
  expect(run).toMatchObject({ stdout: 'Done.\n', stderr: expect.stringContaining('its deny rules do not apply') })
  const { stdout: log } = await there('sessions', 'show', '--json')
  for (const part of ['rules', 'import', 'subfolder', 'text', 'skill body', 'command body'])
    expect(log).toContain(`remote ${part}`)
  for (const text of ['personal rules', 'on the remote machine ssh://box', 'A worktree needs a local workspace'])
    expect(log).toContain(text)
  expect(log).toContain('src/a.txt:1:remote edit')
  expect(log).not.toContain('decoy')
  expect(['made', 'guarded', 'unchecked'].map((name) => real.has(name))).toEqual([true, false, false])
  expect(JSON.parse(user.home.read('seen')).tool_input.file_path).toBe(`${url}/src/a.txt`)

  await user.cinch('memory', 'add', '--workspace', `${url}/src/..`, 'Use tabs.')
  expect((await there('memory', 'list')).stdout).toContain('Use tabs.')
  expect((await there('run', '--continue', '/status')).stdout).toContain(url)
  expect(JSON.parse((await user.cinch('sessions', 'list', '--json')).stdout)).toEqual([])
  expect((await there('sessions', 'rewind')).stderr).toContain('Files were not restored')
  expect([real.read('src/a.txt'), look()]).toEqual(['remote edit\n', before])
})

needs(
  'ssh',
  SSHD,
  'bwrap',
)('keeps a token within its remote workspace, and connects nowhere else for it', async () => {
  const site = new Site()
  const { real, sshd, url, look } = await remoteAt(site.workspace)
  const before = look()
  const model = scriptedModel([
    calls('subagent', { prompt: 'Look.' }),
    calls('bash', { command: 'cat a.txt | tee copy' }),
    says('Looked.'),
    calls('recall', { query: 'staging' }),
  ])
  const server = await startWorkbench({ site, model, env: sshd.env })
  const task = (cwd, headers?) => server.post('task', { prompt: 'The staging port is 8443.', cwd }, headers)
  expect([(await task(url)).status, sshd.logins()]).toEqual([403, 0])

  const admin = await server.ctx.access.tokens.create('admin', { role: 'admin' })
  const asAdmin = { ...AS_PERSON, authorization: `Bearer ${admin.secret}` }
  expect((await server.post('workspaces', { path: `${url}/src/` }, asAdmin)).status).toBe(200)
  const { secret } = await server.ctx.access.tokens.create('bot', { workspaces: [`${url}/src`] })
  const bot = { authorization: `Bearer ${secret}` }
  const { body } = await task(undefined, bot)
  expect([body.status, real.read('src/copy')]).toEqual(['completed', 'remote text\n'])
  expect(model.lastRequest.toolResults.at(-1)).toContain('8443')
  const memoryOf = async (cwd) => (await server.ctx.memory.open(cwd)).folders.project
  expect(await memoryOf(url)).not.toBe(await memoryOf(site.workspace.path))

  const knocks = vi.fn((socket) => socket.destroy())
  const otherPort = await listen(createServer(knocks))
  symlinkSync('..', real.join('src/up'))
  const path = site.workspace.join('src')
  const origins = ['ssh://other', 'ssh://mei@box', `ssh://box:${otherPort}`, '']
  for (const cwd of [url, '..', 'up', `${url}/src/../docs`, ...origins.map((origin) => origin + path)])
    expect([cwd, (await task(cwd, bot)).status]).toEqual([cwd, 403])
  expect((await server.post('workspaces', { path: `ssh://other${path}` }, bot)).status).toBe(403)
  expect([sshd.logins(), knocks.mock.calls.length]).toEqual([1, 0])

  const { host } = server.host
  const [session, onOutput] = [await host.openSession({ cwd: url }), vi.fn()]
  const signal = new AbortController().signal
  expect(await runShell('cat src/a.txt; exit 3', { host, session, signal, onOutput })).toBe(3)
  expect([onOutput.mock.calls.join(), look()]).toEqual([expect.stringContaining('remote text'), before])
})

needs(
  'ssh',
  SSHD,
  'bwrap',
  'chromium',
)('adds a remote workspace in the browser, and edits its files', async () => {
  const site = new Site()
  const { real, sshd, url, look } = await remoteAt(site.workspace)
  real.write('index.html', '<p>remote page</p>')
  const before = look()
  const server = await startWorkbench({ site, env: sshd.env })
  const { page } = await visit(server)
  await page.getByRole('button', { name: 'Add a workspace' }).click()
  await page.getByRole('dialog').getByLabel('Folder').fill(url)
  await page.keyboard.press('Enter')
  await page
    .getByRole('button', { name: /· box$/ })
    .first()
    .waitFor()

  await page.goto(`${server.url}/#/files?cwd=${encodeURIComponent(url)}`)
  await page.getByRole('treeitem', { name: 'src' }).click()
  await page.getByRole('treeitem', { name: 'a.txt' }).click()
  const editor = page.getByRole('textbox', { name: 'src/a.txt' })
  await editor.getByText('remote text').waitFor()
  await editor.press('Control+End')
  await page.keyboard.insertText('我的')
  real.write('src/a.txt', 'theirs\n')
  await page.keyboard.press('Control+s')
  await page.getByRole('button', { name: 'Keep mine' }).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(real.read('src/a.txt')).toBe('remote text\n我的')

  const socket = await server.connect()
  const call = (method, params) => socket.call(method, { cwd: url, ...params })
  await call('files/create', { path: 'new/b.txt', isFolder: false })
  await call('files/rename', { path: 'new', to: 'lib' })
  await call('files/remove', { path: 'docs' })
  expect([real.has('lib/b.txt'), real.has('docs')]).toEqual([true, false])
  const preview = await call('files/preview', { path: 'index.html', origin: server.url })
  expect(await (await server.fetch(preview.url)).text()).toContain('remote page')
  expect((await call('composer/files', { query: 'remote' })).files).toEqual(['src/remote.txt'])
  expect((await call('composer/files', { query: 'remote', cwd: site.workspace.path })).files).toEqual([])
  expect(look()).toEqual(before)
})
