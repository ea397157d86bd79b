import { execFileSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { needs } from '@cinch/core/testing'
import { expect, it, onTestFinished } from 'vitest'
import { startServer as startProvider } from '../../../llm/test/server'
import { barriersOn, startWorkbench, visit } from '../testing'

const KEY = 'sk-first-run-0123456789abcdef'

needs('chromium')('takes a prompt at once when the environment has a key', async () => {
  const provider = await startProvider([{ text: 'It is empty.' }])
  const server = await startWorkbench({ env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: provider.url } })
  const other = server.host.site.root.write('site/index.html', '').replace('/index.html', '')
  await server.ctx.access.workspaces.add(other)
  const { page } = await visit(server)

  await page
    .getByRole('heading', { name: /What shall we do in work/ })
    .getByRole('button')
    .click()
  await page.getByRole('menuitemradio', { name: /^site/ }).click()
  await page.getByRole('button', { name: 'Explain this project' }).click()
  expect(await barriersOn(page)).toEqual([])
  await page.keyboard.press('Enter')

  await page.getByText('It is empty.').waitFor()
  expect(provider.requests[0].text).toContain('Explain what this project does')
  expect(await server.host.host.listSessions({ all: true })).toMatchObject([{ cwd: other }])
})

needs('chromium')('connects a provider, names the cause of a failure, and never shows the key', async () => {
  const refusal = { status: 401, body: { error: { message: `${KEY} is revoked` } } }
  const provider = await startProvider(
    [refusal, { text: 'OK' }, { text: 'Hello there.' }],
    [{ id: 'small' }, { id: 'large' }],
  )
  const server = await startWorkbench()
  const { page } = await visit(server)
  const received = []
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload)))
  await page.reload()
  const connect = page.getByRole('button', { name: 'Test and connect' })

  await page.getByRole('combobox', { name: 'Provider' }).selectOption('Another endpoint')
  await page.getByLabel('Address').fill(provider.url)
  await page.getByLabel('API key').fill(KEY)
  await connect.click()
  await page.getByRole('combobox', { name: 'Model' }).selectOption('large')
  await connect.click()
  await page.getByText('The provider refused the key').waitFor()
  expect(server.host.site.home.has('credentials.json')).toBe(false)
  expect(await barriersOn(page)).toEqual([])

  await connect.click()
  await page.getByRole('textbox', { name: 'Message' }).fill('Hello.')
  await page.keyboard.press('Enter')
  await page.getByText('Hello there.').waitFor()
  expect(provider.requests.at(-1)).toMatchObject({
    body: { model: 'large' },
    headers: { authorization: `Bearer ${KEY}` },
  })

  await page.goto(`${server.url}/#/settings?section=providers`)
  await page.getByRole('button', { name: 'Test', exact: true }).click()
  await page.getByText(/^127.*large answered/).waitFor()
  await page.getByRole('button', { name: 'Remove' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await page.getByLabel('Default model').waitFor({ state: 'detached' })
  expect(received.join()).toContain('is revoked')
  expect([received, server.host.warnings, server.host.site.home.read('credentials.json')].join()).not.toContain(KEY)
})

needs(
  'chromium',
  'bwrap',
  'git',
)('plays the demo in Chinese, and really fixes a scratch copy', async () => {
  const server = await startWorkbench({ plugins: { 'first-run': { config: { demoPaceMs: 0 } } } })
  const { page } = await visit(server, 'chat', { locale: 'zh-CN' })
  await page.getByRole('button', { name: '播放演示' }).click()
  await page.getByText('回复来自脚本').waitFor()
  const [{ cwd }] = await server.host.host.listSessions({ all: true })
  onTestFinished(() => rmSync(cwd, { recursive: true }))

  await page.getByText('两个测试都通过了').waitFor()
  expect(execFileSync(process.execPath, ['--test'], { cwd, encoding: 'utf8' })).toContain('pass 2')
  await page.getByRole('textbox', { name: '消息' }).fill('你好')
  await page.keyboard.press('Enter')
  await page.getByText('我只是演示脚本').waitFor()

  await page.getByRole('textbox', { name: '消息' }).fill('/mode')
  await page.getByRole('option', { name: /查看或切换模式/ }).waitFor()
  await page.keyboard.press('Enter')
  await page.getByText('模式：自动').waitFor()

  await page.getByRole('link', { name: '改动', exact: true }).click()
  await page
    .getByRole('button', { name: /split\.js/ })
    .first()
    .waitFor()
  expect(readdirSync(server.host.workspace.path)).toEqual([])
  await expect(server.ctx.models.resolve()).rejects.toThrow('No model is set up')
})

it('keeps providers and the demo to admins, and reads a session with no model', async () => {
  const server = await startWorkbench()
  const rpc = await server.connect()
  for (const method of ['list', 'connect', 'test', 'prefer', 'remove']
    .map((name) => `providers/${name}`)
    .concat('demo/start'))
    await expect(rpc.call(method)).rejects.toThrow('Only an admin')

  expect(await rpc.call('first-run/readiness')).toEqual({ problem: { code: 'NO_MODEL' } })
  const { session } = await rpc.call('session/create')
  expect(await rpc.call('session/get', { session })).toMatchObject({ id: session, state: 'idle' })
})

it("sends no secret from the settings to a login's address", async () => {
  const providers = { deepseek: { apiKey: KEY }, openai: { headers: { 'x-api-key': KEY } } }
  const [{ url }, { ctx }] = [
    await startProvider(),
    await startWorkbench({ plugins: { models: { config: { providers } } } }),
  ]
  for (const provider of Object.keys(providers))
    await expect(ctx.models.login({ provider, baseUrl: url, key: 'new', model: 'm' })).rejects.toThrow(
      'another endpoint',
    )
})

it("changes the default model without storing the environment's key", async () => {
  const { url } = await startProvider()
  const env = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: url }
  const { ctx, host } = await startWorkbench({ env })
  await ctx.models.login({ provider: 'local', baseUrl: (await startProvider()).url, key: '', model: 'small' })

  await ctx.models.prefer('openai/other')

  expect(await ctx.models.describe()).toMatchObject({ model: { id: 'openai/other' }, keySource: 'OPENAI_API_KEY' })
  expect(host.site.home.read('credentials.json')).not.toContain(KEY)
  const pinned = await startWorkbench({ env, model: 'openai/fixed' })
  await expect(pinned.ctx.models.prefer('openai/other')).rejects.toMatchObject({ code: 'PINNED' })
})
