import { execFileSync } from 'node:child_process'
import type { TestHostOptions } from '@cinch/core/testing'
import { startServer, type TestServer } from '@cinch/webserver/testing'
import axe from 'axe-core'
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { WORKBENCH_ROWS } from '../rows'

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

function launch(): Promise<Browser> {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  return browser
}

/** A page in a browser profile of its own. The test fails if `errors`, the console's, is not empty at its end. */
export async function openPage(
  url: string,
  options?: BrowserContextOptions,
): Promise<{ page: Page; errors: string[] }> {
  const context = await (await launch()).newContext({ locale: 'en-US', reducedMotion: 'reduce', ...options })
  const [page, errors] = [await context.newPage(), [] as string[]]
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  page.on('pageerror', (error) => errors.push(String(error)))
  onTestFinished(async () => {
    const seen = [...errors]
    await context.close()
    expect(seen).toEqual([])
  })
  await page.goto(url)
  return { page, errors }
}

/** The rows of `cinch serve` in this process, on a free port. The page comes from the last build. */
export function startWorkbench(options: TestHostOptions = {}): Promise<TestServer> {
  return startServer({ ...options, defaults: { ...WORKBENCH_ROWS, ...options.defaults } })
}

/** Signs in by the one-time link, and then goes to `route`, such as `files?session=test`. */
export async function visit(
  server: TestServer,
  route = 'chat',
  options?: BrowserContextOptions,
): ReturnType<typeof openPage> {
  const opened = await openPage(server.url + (await server.ctx.access.signInLink()), options)
  await opened.page.getByRole('banner').waitFor()
  await opened.page.goto(`${server.url}/#/${route}`)
  return opened
}

/** What axe finds serious or critical on the page as it is now. */
export async function barriersOn(page: Page): Promise<string[]> {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"], iframes: false })')
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`))
}
