import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Browser, chromium, type Page, type Response } from 'playwright-core'
import { chosen, type Figures, type Options, percentile, printTable, Samples, sum } from '../kit/samples'
import { seedLongSession } from '../kit/seed'
import { Site } from '../kit/site'

const TURNS = 1000
const SCROLLING = { frames: 300, pixels: 80 }

interface View {
  name: string
  scroller: string
  /** It is open once each of these elements holds its text. */
  shown: Record<string, string>
}

const VIEWS: Record<string, View> = {
  chat: { name: 'chat', scroller: '.chat-scroller', shown: { '.chat-scroller': `Answer ${TURNS}` } },
  trajectory: {
    name: 'trajectory',
    scroller: '.trajectory-list',
    shown: { '.trajectory-list': `Answer ${TURNS}`, '.trajectory-figures': '' },
  },
}

async function firstLoad(page: Page, link: string): Promise<Figures> {
  const responses: Response[] = []
  page.on('response', (response) => responses.push(response))
  await page.goto(link, { waitUntil: 'networkidle' })
  await page.locator('textarea').waitFor()
  const sizes = await Promise.all(responses.map(async (one) => (await one.request().sizes()).responseBodySize))
  return { 'First load, kB': sum(sizes) / 1000, 'First load, requests': sizes.length }
}

/** Runs in the page. */
async function open({ name, shown }: View): Promise<number> {
  const start = performance.now()
  location.hash = `#/${name}?session=long`
  while (!Object.entries(shown).every(([part, text]) => document.querySelector(part)?.textContent?.includes(text))) {
    if (performance.now() - start > 30_000) throw new Error(`It did not open: ${document.body.textContent}`)
    await new Promise(requestAnimationFrame)
  }
  await new Promise(requestAnimationFrame)
  return performance.now() - start
}

/** Runs in the page. */
async function scroll(scroller: Element, { frames, pixels }: typeof SCROLLING): Promise<number[]> {
  const times = [await new Promise(requestAnimationFrame)]
  while (times.length <= frames) {
    scroller.scrollTop -= pixels
    times.push(await new Promise(requestAnimationFrame))
  }
  return times.slice(1).map((time, at) => time - Number(times[at]))
}

/** A new server and a new browser profile, so neither has seen the session. */
async function measure(browser: Browser, site: Site, view: View): Promise<Figures> {
  const { server, link } = await site.serve()
  const page = await browser.newPage({ locale: 'en-US' })
  const loaded = await firstLoad(page, link)
  const opened = await page.evaluate(open, view)
  const frames = await page.locator(view.scroller).evaluate(scroll, SCROLLING)
  await page.close()
  await server.stop()
  return {
    ...loaded,
    [`Opening the ${view.name}, ms`]: opened,
    [`Scrolling the ${view.name}: median frame, ms`]: percentile(frames, 0.5),
    [`Scrolling the ${view.name}: 95th percentile, ms`]: percentile(frames, 0.95),
    [`Scrolling the ${view.name}: longest frame, ms`]: percentile(frames, 1),
  }
}

/** A session of 10,000 events in headless Chromium. */
export async function workbench({ only, runs = 5 }: Options): Promise<void> {
  const [site, samples] = [new Site(), new Samples()]
  const plugins = { replay: { use: 'replay', config: { script: [] } }, models: { config: { model: 'replay/test' } } }
  mkdirSync(join(site.home, '.cinch'))
  writeFileSync(join(site.home, '.cinch/config.yml'), JSON.stringify({ plugins }))
  await seedLongSession(site, TURNS)
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] })
  for (let run = 0; run < runs; run++) {
    for (const view of chosen(VIEWS, only)) samples.add(await measure(browser, site, view))
  }
  await browser.close()
  const rows = samples.names.map((name) => [name, ...[0.5, 0, 1].map((share) => percentile(samples.of(name), share))])
  printTable(['Measure', 'Median', 'Least', 'Most'], rows)
}
