import { calls, needs, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

it('lists what needs a person or has lost its runner, and no clutter', async () => {
  const model = scriptedModel([calls('write', { file_path: 'a', content: '' })])
  const server = await startWorkbench({ model, mode: 'ask', files: { 'sub/a': '' } })
  const { cinch } = server.ctx
  const cwd = server.host.workspace.path
  await server.post('task', { prompt: 'Waits.' })
  await server.post('mcp/tool', { name: 'glob', arguments: { pattern: '*' } })
  await cinch.openSession()
  await (await cinch.openSession({ cwd: `${cwd}/sub` })).rename('In a subfolder')
  const socket = await server.connect()
  const [open, folded] = [
    await socket.subscribe('sidebar/watch'),
    await socket.subscribe('sidebar/watch', { shown: { [cwd]: 0 } }),
  ]
  const listOf = ({ groups }) =>
    groups.map(({ sessions }) => sessions.map(({ title, status }) => `${status}: ${title}`))

  const hanging = scriptedModel(
    ({ signal }) => new Promise((done) => signal.addEventListener('abort', () => done(says('')))),
  )
  const terminal = await startHost({ site: server.host.site, model: hanging })
  await terminal.prompt('Elsewhere.')
  await open.until((item) => listOf(item)[0].includes('working: Elsewhere.'))
  await terminal.host.close()

  expect(listOf(await open.until((item) => listOf(item)[0].includes('interrupted: Elsewhere.')))).toEqual([
    ['interrupted: Elsewhere.', 'waiting: Waits.'],
    ['idle: In a subfolder'],
  ])
  expect(listOf(await folded.until(Boolean))[0]).toEqual(['waiting: Waits.'])
})

it('searches, exports and changes only what the caller may', async () => {
  const server = await startWorkbench({ model: scriptedModel(() => says('请先检查数据库连接池。')) })
  await server.host.run('Deploy "../site"\r\n部署')
  const { secret, id } = await server.ctx.access.tokens.create('member', {})
  const headers = { authorization: `Bearer ${secret}` }
  const member = await server.connect(headers)
  const search = (query) => member.call('sidebar/search', { query })
  expect([await search('连接池'), await search('deploy')]).toEqual([[], []])
  expect((await server.get('sessions/test/export', headers)).status).toBe(404)

  await server.ctx.access.shares.add('test', id)
  expect(await search('连接池')).toMatchObject([{ id: 'test', passage: '请先检查数据库连接池。' }])
  expect([await search('eplo'), await search('%')]).toMatchObject([[{ id: 'test' }], []])
  const exported = await server.get('sessions/test/export?format=markdown', headers)
  expect(exported.body).toContain('连接池')
  expect(decodeURIComponent(exported.headers.get('content-disposition'))).toMatch(/''cinch-Deploy-site-部署\.md$/)
  for (const [name, rest] of [['rename', { title: 'x' }], ['fork', { title: 'x' }], ['delete']])
    await expect(member.call(`sidebar/${name}`, { session: 'test', ...rest })).rejects.toMatchObject({ code: 403 })
})

needs('chromium')('pages, finds, renames, forks, shares, exports and deletes sessions', async () => {
  const server = await startWorkbench({ model: scriptedModel(() => says('请先检查数据库连接池。')) })
  await server.host.run('The oldest')
  for (let at = 0; at < 9; at++) await (await server.host.session(`z${at}`)).rename(`Later ${at}`)
  await server.ctx.access.tokens.create('bot', {})
  const { page } = await visit(server)
  const link = (name) => page.getByRole('navigation', { name: 'Sessions' }).getByRole('link', { name })
  async function choose(name) {
    await page.getByRole('button', { name: 'Session actions' }).click()
    await page.getByRole('menuitem', { name }).click()
  }
  await page.getByRole('button', { name: 'Show older' }).click()
  await link('The oldest').waitFor()

  await page.keyboard.press('Control+k')
  await page.keyboard.insertText('连接池')
  await page.getByRole('option', { name: '数据库' }).waitFor()
  expect(await barriersOn(page)).toEqual([])
  await page.keyboard.press('Enter')
  await choose('Rename')
  await page.getByLabel('Title').fill('<b>部署</b>')
  await page.keyboard.press('Enter')
  await link('<b>部署</b>').waitFor()

  await choose('Share')
  await page.getByLabel('Kind').selectOption('token')
  await page.getByRole('dialog').getByLabel('Name').fill('bot')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Stop sharing with bot' }).waitFor()
  await page.keyboard.press('Escape')
  const [download] = await Promise.all([page.waitForEvent('download'), choose('JSON Lines')])
  expect(download.suggestedFilename()).toMatch(/\.jsonl$/)

  await choose('Fork')
  await page.getByRole('heading', { name: 'Fork: <b>部署</b>' }).waitFor()
  await link('Fork:').waitFor()
  await choose('Delete')
  await page.getByRole('button', { name: 'Delete', exact: true }).click()
  await link('Fork:').waitFor({ state: 'detached' })
  expect(page.url()).not.toContain('session=')
  expect(await barriersOn(page)).toEqual([])
})
