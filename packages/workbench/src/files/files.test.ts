import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs'
import { encode } from '@cinch/core/text-files'
import { expect, it } from 'vitest'
import { startWorkbench } from '../testing'

/** Calls resolve to their result, or to the code of their error. */
async function filesAs(server, rights, place = {}) {
  const { secret, id } = await server.ctx.access.tokens.create(`t${Math.random().toString(36).slice(2)}`, rights)
  const key = rights.role ? { 'x-approval-key': server.ctx.host.env.CINCH_APPROVAL_KEY } : {}
  const socket = await server.connect({ authorization: `Bearer ${secret}`, ...key })
  const call = (name, path, rest) =>
    socket.call(`files/${name}`, { ...place, path, ...rest }).catch((error) => error.data.code)
  async function edit(path, change = () => 'changed') {
    const { text, digest } = await call('read', path)
    return call('save', path, { text: change(text), digest })
  }
  return Object.assign(call, { edit, id, socket })
}

it("keeps a file's encoding, line ends, mode and links through a save", async () => {
  const samples = [
    ['\ufeffold\r\ntwo\r\n', 'utf-8'],
    ['one\nold\r\nstray\r\r\nmid\rline\nend', 'utf-8'],
    ['old\rtwo\r', 'utf-8'],
    ['// 这是一个中文注释，用来说明配置\r\nold\r\n', 'gbk'],
    ['\ufeff中文 old\r\n', 'utf-16le'],
    ['\ufeff中文 old\n', 'utf-16be'],
  ]
  const server = await startWorkbench({ files: { 'run.sh': 'old', binary: Buffer.from([0, 1, 2, 255, 0, 0, 7]) } })
  const [{ workspace }, files] = [server.host, await filesAs(server, {})]
  for (const [index, [text, encoding]] of samples.entries()) {
    workspace.write(`${index}`, await encode(text, encoding))
    await files.edit(`${index}`, (shown) => shown.replace('old', '新的'))
    expect(workspace.bytes(`${index}`), text).toEqual(await encode(text.replace('old', '新的'), encoding))
  }
  expect(await files.edit('3', (shown) => `${shown}😀`)).toBe('ENCODING')

  chmodSync(workspace.join('run.sh'), 0o750)
  symlinkSync('run.sh', workspace.join('link'))
  await files.edit('link')
  expect([workspace.read('run.sh'), statSync(workspace.join('run.sh')).mode & 0o777]).toEqual(['changed', 0o750])
  expect(lstatSync(workspace.join('link')).isSymbolicLink()).toBe(true)

  workspace.write('huge', 'x'.repeat(3 * 2 ** 20))
  expect([(await files('read', 'binary')).kind, (await files('read', 'huge')).kind]).toEqual(['binary', 'huge'])
})

it('overwrites nothing that the caller has not seen', async () => {
  const server = await startWorkbench({ files: { a: 'a', b: 'b', 'src/c': 'c' } })
  const [{ workspace }, files] = [server.host, await filesAs(server, {})]
  const { digest } = await files('read', 'a')
  const saves = await Promise.all(['1', '2'].map((text) => files('save', 'a', { text, digest })))
  expect(saves.filter((outcome) => outcome === 'FILE_CHANGED')).toHaveLength(1)
  expect(await files('save', 'b', { text: '' })).toBe('FILE_CHANGED')
  await files('create', 'empty', { isFolder: true })
  expect(await files('create', 'b', { isFolder: false })).toBe('EEXIST')
  expect(await files('rename', 'a', { to: 'b' })).toBe('EEXIST')
  expect(await files('rename', 'src', { to: 'empty' })).toBe('EEXIST')
  expect(await files('remove', '.')).toBe('BAD_INPUT')

  await files('rename', 'src', { to: 'lib/新' })
  expect([workspace.read('b'), workspace.read('lib/新/c')]).toEqual(['b', 'c'])
  await files('remove', 'lib')
  expect(await files('list', '', { limit: 2 })).toMatchObject({
    entries: [{ name: 'empty' }, { name: 'a' }],
    hasMore: true,
  })
})

it("stays within the caller's rights and the rules", async () => {
  const server = await startWorkbench({
    files: { a: 'a', 'keys/a.key': 'canary', 'fixed.lock': '', '.git/config': '', '.git/hooks/pre-commit': '' },
    deny: ['read(keys/*.key)', 'edit(*.lock)'],
  })
  const { workspace, site } = server.host
  site.userHome.write('.ssh/id', 'canary')
  symlinkSync(site.root.write('outside/canary', 'canary'), workspace.join('out'))
  const [member, reader] = [await filesAs(server, {}), await filesAs(server, { ceiling: 'read-only' })]
  const within = (cwd) => filesAs(server, {}, { cwd })

  for (const path of ['out', '../outside/canary']) expect(await member('read', path)).toBe('OUTSIDE_WORKSPACE')
  expect(await member('rename', 'a', { to: '../a' })).toBe('OUTSIDE_WORKSPACE')
  expect(await member('read', 'keys/a.key')).toBe('PATH_HIDDEN')
  expect((await member('list', 'keys', { limit: 9 })).entries).toEqual([])
  expect(await member('rename', 'keys', { to: 'open' })).toBe('PATH_HIDDEN')
  expect(await (await within('keys'))('read', 'a.key')).toBe('PATH_HIDDEN')
  expect(await member.edit('fixed.lock')).toBe('PATH_DENIED')
  expect(await reader.edit('a')).toBe('READ_ONLY')
  expect(await member.edit('.git/hooks/pre-commit')).toBe('PATH_PROTECTED')
  expect(await (await within('.git/hooks')).edit('pre-commit')).toBe('PATH_PROTECTED')
  expect(await member('create', '.cinch/plugins/a.ts', { isFolder: false })).toBe('PATH_PROTECTED')
  await member('remove', 'out')
  expect([workspace.has('out'), site.root.read('outside/canary')]).toEqual([false, 'canary'])

  const admin = await filesAs(server, { role: 'admin', workspaces: [site.root.path] }, { cwd: site.root.path })
  for (const path of ['home/.ssh/id', 'home/.cinch/sessions.db']) expect(await admin('read', path)).toBe('PATH_HIDDEN')
  expect(await admin('rename', 'home', { to: 'moved' })).toBe('PATH_HIDDEN')
  await admin.edit('work/.git/hooks/pre-commit')
  expect(workspace.read('.git/hooks/pre-commit')).toBe('changed')

  await server.host.host.openSession({ id: 'far', cwd: site.root.join('outside') })
  await server.ctx.access.shares.add('far', member.id)
  expect(await member('read', 'canary', { session: 'far' })).toBe('NO_SESSION')
})

it('takes a token no further than its agent could go unasked', async () => {
  const start = async (options) =>
    filesAs(await startWorkbench({ files: { a: 'a', b: 'b', '.env': '' }, ...options }), {})
  const chatting = await start({ preset: 'chatbot' })
  expect([await chatting('read', 'a'), await chatting('remove', 'a')]).toEqual(['FORBIDDEN', 'FORBIDDEN'])
  expect(await chatting.socket.call('composer/files', { query: '' })).toEqual({ files: [] })
  expect(await (await start({ preset: 'review' })).edit('a')).toBe('FORBIDDEN')
  expect(await (await start({ deny: ['read'] }))('read', 'a')).toBe('PATH_DENIED')
  expect(await (await start({ deny: ['write'] })).edit('a')).toBe('PATH_DENIED')

  const asking = await start({ plugins: { policy: { config: { ask: ['read(a)', 'edit(b)'] } } } })
  for (const path of ['a', '.env']) expect(await asking('read', path)).toBe('PATH_HIDDEN')
  expect(await asking.edit('b')).toBe('PATH_DENIED')
})

it("refuses, in the sandbox's own files, to move a folder that holds something protected", async () => {
  const { ctx, host } = await startWorkbench({ files: { '.git/config': '', '.git/hooks/pre-commit': '' } })
  const { fs } = await ctx.sandbox.open('test', ctx.policy.boundary({ cwd: host.workspace.path }))
  await expect(fs.rename('.git', 'moved')).rejects.toMatchObject({ code: 'PATH_PROTECTED' })
  await expect(fs.remove('.git')).rejects.toMatchObject({ code: 'PATH_PROTECTED' })
  await expect(fs.mkdir(host.site.userHome.join('.cinch/made'))).rejects.toMatchObject({ code: 'PATH_HIDDEN' })
})

it("serves a preview only its folder's web assets, and only while its socket is open", async () => {
  const assets = { 'site/index.html': 'page', 'site/a b.css': '', 'site/data.json': '', 'site/.hidden/a.js': '' }
  const server = await startWorkbench({ files: { ...assets, 'other.js': '' } })
  symlinkSync('../other.js', server.host.workspace.join('site/link.js'))
  const files = await filesAs(server, {})
  const { url } = await files('preview', 'site/index.html', { origin: server.url })
  const statusOf = async (name) => (await server.get(url.replace('index.html', name), { origin: 'null' })).status

  expect((await server.get(url, {})).headers.get('content-security-policy')).toMatch(/^sandbox allow-scripts;/)
  expect(await statusOf('a%20b.css')).toBe(200)
  for (const name of ['data.json', '.hidden/a.js', 'link.js', '..%2Fother.js', '%'])
    expect(await statusOf(name), name).toBe(404)
  expect(server.host.site.home.read('logs/server.log')).not.toContain(url.split('/')[2])
  files.socket.ws.close()
  await expect.poll(() => statusOf('index.html')).toBe(410)
})
