import { calls, needs, scriptedModel } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { barriersOn, openPage, startWorkbench, visit } from '../testing'

/** Text that only the editor, a highlighter or the diagrams have. */
const HEAVY = /cm-scroller|hljs-|shiki|tmLanguage|flowchart-v2/

needs('chromium')('first loads at most 400 kB, all from the server, and is installable', async () => {
  const server = await startWorkbench()
  const { page } = await openPage('about:blank')
  const responses = []
  page.on('response', (response) => responses.push(response))
  await page.goto(server.url + (await server.ctx.access.signInLink()), { waitUntil: 'networkidle' })
  await page.getByRole('heading', { name: 'New session' }).waitFor()

  const sizes = await Promise.all(responses.map(async (one) => (await one.request().sizes()).responseBodySize))
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(400_000)
  for (const response of responses) {
    expect(new URL(response.url()).origin).toBe(server.url)
    if (response.url().endsWith('.js')) expect(HEAVY.exec(await response.text())?.[0], response.url()).toBeUndefined()
  }
  expect(await barriersOn(page)).toEqual([])

  const devTools = await page.context().newCDPSession(page)
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors')
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  expect(await devTools.send('Page.getAppManifest')).toMatchObject({ errors: [], manifest: { name: 'Cinch' } })
})

needs('chromium')('works by keyboard on a phone, in Chinese, and marks an approval in the title', async () => {
  const model = scriptedModel([calls('write', { file_path: 'a', content: 'x' })])
  const server = await startWorkbench({ model, mode: 'ask' })
  const { page } = await visit(server, 'chat?session=gone', { locale: 'zh-CN', viewport: { width: 390, height: 800 } })
  const focused = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent.trim()')
  await page.getByText('此会话不存在').waitFor()

  await page.keyboard.press('Tab')
  expect(await focused()).toBe('跳到主要内容')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect.poll(focused).toBe('Cinch')
  await page.keyboard.press('Escape')
  await expect.poll(focused).toBe('显示或隐藏侧边栏')
  await page.keyboard.press('Control+/')
  await page.getByRole('dialog', { name: '键盘快捷键' }).waitFor()

  const socket = await server.connect()
  await socket.call('session/prompt', { ...(await socket.call('session/create')), text: 'Write.' })
  await page.waitForFunction(() => document.title.startsWith('● 等你处理'))
})

it('serves hashed files compressed and for ever, the page never from a cache, and nothing else', async () => {
  const server = await startWorkbench()
  const index = await server.get('/', {})
  const script = await server.get(/\/assets\/[^"]+\.js/.exec(index.body)[0], {})

  expect(index.headers.get('cache-control')).toBe('no-store')
  expect(index.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';(?!.*unsafe)/)
  expect(Object.fromEntries(script.headers)).toMatchObject({
    'cache-control': expect.stringContaining('immutable'),
    'content-encoding': 'gzip',
  })
  for (const path of ['/assets/missing.js', '/assets/..%2F..%2Fcli.cjs', '/app/..%2Findex.html'])
    expect((await server.get(path, {})).status, path).toBe(404)
})
