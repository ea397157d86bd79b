import { execFileSync } from 'node:child_process'
import { chromium, type Page, type WebSocket } from 'playwright-core'
import type { Cinch } from '../cinch'
import { answerTo } from '../model'
import { PATIENCE_MS, persist, type Run } from '../run'
import { ORIGIN } from '../site'

/** A person at the workbench, in Chromium. The page is loaded once, and has to recover by itself. */
export class Tab {
  private constructor(
    private readonly run: Run,
    private readonly page: Page,
  ) {}

  static async open(run: Run, server: Cinch): Promise<Tab> {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] })
    const page = await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce' })
    page.on('pageerror', (error) => run.fail('page', String(error)))
    page.on('websocket', (socket) => noteAcknowledgements(run, socket))
    await persist('Signing in', async () => page.goto(ORIGIN + (await server.ask('signInLink'))))
    await page.getByRole('banner').waitFor()
    return new Tab(run, page)
  }

  async converse(): Promise<void> {
    const { run, page } = this
    const box = page.locator('.chat-foot textarea')
    const transcript = page.getByRole('region', { name: 'Transcript' })
    await page.goto(`${ORIGIN}/#/chat`)
    for (const job of run.jobs('browser')) {
      await box.fill(job)
      // A prompt that could not be sent stays in the box, and the person presses Enter again.
      await persist(job, async () => {
        if ((await box.inputValue()) === job) await box.press('Enter')
        await transcript.getByText(job, { exact: true }).waitFor({ timeout: 1000 })
      })
      // It also fails if the answer is shown twice.
      await transcript.getByText(answerTo(job)).waitFor({ timeout: PATIENCE_MS })
      await page.getByRole('button', { name: 'Stop', exact: true }).waitFor({ state: 'hidden', timeout: PATIENCE_MS })
    }
  }
}

function noteAcknowledgements(run: Run, socket: WebSocket): void {
  const jobs = new Map<number, string>()
  socket.on('framesent', ({ payload }) => {
    const { id, method, params } = JSON.parse(String(payload))
    if (method === 'session/prompt') jobs.set(id, params.text)
  })
  socket.on('framereceived', ({ payload }) => {
    const { id, result } = JSON.parse(String(payload))
    const job = result && jobs.get(id)
    if (job) run.acknowledged.add(job)
  })
}
