import { existsSync } from 'node:fs'
import { calls, needs, says, scriptedModel } from '@cinch/core/testing'
import { AS_BOT } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const CART = '// 计算购物车的总价\nexport const tax = 0.06\nexport const total = (net) => net * (1 + tax)\n'
const bash = (command) => calls('bash', { command })
const refusal = (code) => ({ data: { code } })

async function signIn(server, body) {
  const { headers } = await server.post('sign-in', body, {})
  return server.connect({ cookie: headers.get('set-cookie').split(';')[0], origin: server.url })
}

async function start(script, options = {}) {
  const model = scriptedModel(script)
  const server = await startWorkbench({ model, allow: ['bash'], ...options })
  const [, link] = (await server.ctx.access.signInLink()).split('=')
  const rpc = await signIn(server, { link })
  const call = (method, params = {}) => rpc.call(`changes/${method}`, { session: 'test', ...params })
  const latest = async () => (await call('turns')).turns[0].seq
  return { server, host: server.host, workspace: server.host.workspace, model, rpc, call, latest }
}

it('lists what a command changed, less what a rule denies, and withholds what is no text to show', async () => {
  const files = { 'a.txt': 'one\n', 'gone.txt': 'x\n', '.env': 'A=1\n' }
  const script = "echo two > a.txt; rm gone.txt; printf '\\0' > b.bin; printf '\\304\\343\\272\\303' > :中文.txt"
  const { host, call, latest } = await start([bash('sh run.sh'), says('Done.')], {
    files: { ...files, 'run.sh': `${script}; echo A=2 > .env; echo canary > new.private` },
    deny: ['read(*.private)'],
  })
  await host.run()
  const turn = await latest()
  const diff = (path) => call('diff', { turn, path })

  expect(host.workspace.read('new.private')).toBe('canary\n')
  expect((await call('files', { turn })).files.map(({ path, change }) => `${change} ${path}`)).toEqual([
    'changed .env',
    'added :中文.txt',
    'changed a.txt',
    'added b.bin',
    'deleted gone.txt',
  ])
  expect((await diff('a.txt')).patch).toContain('-one\n+two\n')
  expect((await diff(':中文.txt')).patch).toContain('+你好')
  expect([await diff('.env'), await diff('b.bin')]).toEqual([{ withheld: 'secret' }, { withheld: 'binary' }])
  for (const path of ['new.private', './.env', 'run.sh'])
    await expect(diff(path)).rejects.toMatchObject(refusal('NOT_FOUND'))
  for (const path of ['a.txt', 'new.private']) host.workspace.write(path, 'mine\n')
  expect(await call('rewind', { turn, latest: turn })).toEqual({ refused: 'EDITED_SINCE', paths: ['a.txt'] })
})

it('tells the model of a revert, and loses no edit to a forced one', async () => {
  const script = [bash('echo two > a.txt'), says('Done.'), says('Noted.')]
  const { host, workspace, model, call, latest } = await start(script, { files: { 'a.txt': 'one\n' } })
  await host.run()
  const file = { turn: await latest(), path: 'a.txt' }
  workspace.write('a.txt', 'mine\n')

  await expect(call('revert', file)).rejects.toMatchObject(refusal('EDITED_SINCE'))
  await call('revert', { ...file, force: true })
  expect(workspace.read('a.txt')).toBe('one\n')
  await expect(call('revert', file)).rejects.toMatchObject(refusal('STALE'))
  await call('revert', { ...file, undo: true })
  expect(workspace.read('a.txt')).toBe('mine\n')
  await host.run()
  expect(JSON.stringify(model.lastRequest)).toContain('The user reverted')

  await call('revert', { ...file, force: true })
  await expect(call('rewind', { turn: file.turn, latest: file.turn })).rejects.toMatchObject(refusal('STALE'))
  await call('rewind', { turn: await latest(), latest: await latest() })
  expect(workspace.read('a.txt')).toBe('mine\n')
})

it('shows an open turn as it goes, and reverts nothing meanwhile or for a caller without the right', async () => {
  const script = [
    bash('echo two > a.txt'),
    says('Done.'),
    bash('echo three > a.txt; touch same.txt'),
    bash('echo wait'),
  ]
  const files = { 'a.txt': 'one\n', 'same.txt': '' }
  const plugins = { policy: { config: { ask: ['bash(echo wait)'] } } }
  const { server, host, rpc, call, latest } = await start(script, { files, plugins })
  await host.run()
  const file = { session: 'test', turn: await latest(), path: 'a.txt' }
  const stranger = await server.connect({
    authorization: `Bearer ${(await server.ctx.access.tokens.create('x')).secret}`,
  })
  await expect(stranger.call('changes/diff', file)).rejects.toMatchObject(refusal('NO_SESSION'))
  await expect((await server.connect(AS_BOT)).call('changes/revert', file)).rejects.toThrow(/approval key|person/i)
  const { access } = server.ctx
  const { id } = await access.accounts.add('reader', 'a password', { ceiling: 'read-only' })
  await access.create(await access.principal(id), { id: 'own' })
  const reader = await signIn(server, { name: 'reader', password: 'a password' })
  await expect(reader.call('changes/rewind', { session: 'own' })).rejects.toMatchObject(refusal('FORBIDDEN'))

  await rpc.call('session/prompt', { session: 'test', text: 'Again.' })
  await host.waitFor('approval/asked')
  const turn = await latest()
  expect((await call('files', { turn })).files).toEqual([{ path: 'a.txt', change: 'changed' }])
  expect((await call('diff', { turn, path: 'a.txt' })).patch).toContain('-two\n+three\n')
  await expect(call('revert', { ...file, force: true })).rejects.toMatchObject(refusal('SESSION_BUSY'))
})

it('says why a turn has no checkpoint', async () => {
  const plugins = { checkpoints: { config: { maxFiles: 1 } } }
  const { host, call, latest } = await start([bash('touch c'), says('Done.')], { files: { a: '', b: '' }, plugins })
  await host.run()

  expect((await call('files', { turn: await latest() })).missing).toBe('failed')
  expect((await call('turns')).turns[0].problem).toContain('maxFiles')
})

needs('chromium')("shows an edit's diff, reverts it, rewinds past a conflict and undoes that", async () => {
  const { server, host, workspace } = await start(
    [
      calls('read', { file_path: 'cart.js' }),
      calls('edit', { file_path: 'cart.js', old_string: '的总价', new_string: '的含税总价' }),
      says('Done.'),
      bash('echo hello > notes.txt'),
      says('Done.'),
    ],
    { files: { 'cart.js': CART } },
  )
  await host.run('Mend the comment.')
  const { page } = await visit(server, 'changes?session=test')
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const [cart, dialog] = [page.getByRole('listitem', { name: 'cart.js' }), page.getByRole('dialog')]
  await cart.locator('[data-syntax="keyword"]').first().waitFor()
  expect(await cart.locator('.diff-line:not([data-kind="same"])').allTextContents()).toEqual([
    '1−// 计算购物车的总价',
    '1+// 计算购物车的含税总价',
  ])
  expect(await cart.locator('ins, del').allTextContents()).toEqual(['含税'])

  await host.run('Write a note.')
  await page.getByRole('listitem', { name: 'notes.txt' }).getByText('hello').waitFor()
  expect(await barriersOn(page)).toEqual([])
  await press('Revert', cart)
  await cart.getByText('Reverted').waitFor()
  expect(workspace.read('cart.js')).toBe(CART)

  workspace.write('notes.txt', 'mine\n')
  await press('Rewind', page.getByRole('region', { name: 'Turn 1' }))
  await press('Rewind', dialog)
  await dialog.getByText('notes.txt').waitFor()
  await press('Rewind anyway')
  await page.getByText('2 turns were rewound.').waitFor()
  expect([workspace.read('cart.js'), existsSync(`${workspace.path}/notes.txt`)]).toEqual([CART, false])

  await press('Undo rewind')
  await cart.getByText('Reverted').waitFor()
  expect(workspace.read('notes.txt')).toBe('mine\n')
})
