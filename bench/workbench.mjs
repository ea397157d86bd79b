// Measures the built workbench in Chromium. See docs/performance.md.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import { startHost } from '../dist/index.js'

const BIN = fileURLToPath(new URL('../apps/cli/bin/cinch.js', import.meta.url))
const RUNS = Number(process.argv[2] ?? 5)
const TURNS = 1000
const FRAMES = 300
const PIXELS_A_FRAME = 80

const VIEWS = {
  chat: { scroller: '.chat-scroller', shown: [['.chat-scroller', `Answer ${TURNS}`]] },
  trajectory: {
    scroller: '.trajectory-list',
    shown: [
      ['.trajectory-list', `Answer ${TURNS}`],
      ['.trajectory-figures', ''],
    ],
  },
}

const root = mkdtempSync(join(tmpdir(), 'cinch-bench-'))
const [home, cwd] = [join(root, 'home'), join(root, 'project')]
const env = { PATH: process.env.PATH, HOME: root, CINCH_HOME: home }

/** Ten events, the first of which gets the number `seq`. */
function turn(number, seq) {
  const id = `call${number}`
  const usage = { input: 900, output: 100, cacheRead: 0, cacheWrite: 0, cost: 0.001 }
  const reply = (part) => ['model/reply', { model: 'replay/test', parts: [part], stop: 'end', usage }]
  const prose = 'Some **bold** words and `code` in a list:\n\n- one\n- two\n\n'.repeat(number % 4)
  const code = number % 3 ? '' : '```js\nconst answer = 42\n```'
  return [
    ['input/queued', { text: `Prompt ${number}` }],
    ['turn/start', { input: seq }],
    ['step/start', { attempt: 1 }],
    reply({ type: 'call', id }),
    ['tool/call', { id, name: 'bash', args: { command: `make part${number}` } }],
    ['tool/start', { id, summary: '', readOnly: false }],
    ['tool/result', { id, text: 'A line of what the command printed.\n'.repeat(50) }],
    ['step/start', { attempt: 1 }],
    reply({ type: 'text', text: `Answer ${number}\n\n${prose}${code}` }),
    ['turn/end', { outcome: 'done' }],
  ].map(([type, data]) => ({ type, data }))
}

async function seed() {
  for (const folder of [home, cwd]) mkdirSync(folder)
  const plugins = { replay: { use: 'replay', config: { script: [] } }, models: { config: { model: 'replay/test' } } }
  writeFileSync(join(home, 'config.yml'), JSON.stringify({ plugins }))
  const host = await startHost({ cwd, home, env })
  const { log } = await host.openSession({ id: 'long' })
  const first = log.head.seq + 1
  await log.commit(Array.from({ length: TURNS }, (_, at) => turn(at + 1, first + at * 10)).flat())
  await host.close()
}

async function linkOf(server) {
  let output = ''
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    output += text
    const [link] = /http\S+#link=\S+(?=\s)/.exec(output) ?? []
    if (link) return link
  }
  throw new Error('The server ended without printing its link.')
}

async function firstLoad(page, link) {
  const responses = []
  page.on('response', (response) => responses.push(response))
  await page.goto(link, { waitUntil: 'networkidle' })
  await page.locator('textarea').waitFor()
  const sizes = await Promise.all(responses.map(async (one) => (await one.request().sizes()).responseBodySize))
  return { 'first load, kB': sizes.reduce((sum, size) => sum + size) / 1000, 'first load, requests': sizes.length }
}

/** Runs in the page. */
async function open({ name, shown }) {
  const start = performance.now()
  location.hash = `#/${name}?session=long`
  while (!shown.every(([selector, text]) => document.querySelector(selector)?.textContent.includes(text))) {
    if (performance.now() - start > 30_000) throw new Error(`It did not open: ${document.body.textContent}`)
    await new Promise(requestAnimationFrame)
  }
  await new Promise(requestAnimationFrame)
  return performance.now() - start
}

/** Runs in the page. */
async function scroll({ scroller, frames, pixels }) {
  const times = [await new Promise(requestAnimationFrame)]
  while (times.length <= frames) {
    document.querySelector(scroller).scrollTop -= pixels
    times.push(await new Promise(requestAnimationFrame))
  }
  return times.slice(1).map((time, at) => time - times[at])
}

function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)]
}

/** A new server and a new browser profile, so neither has seen the session. */
async function measure(browser, name) {
  const options = { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] }
  const server = spawn(process.execPath, [BIN, 'serve', '--no-open', '--port', '0'], options)
  const closed = once(server, 'exit')
  const page = await browser.newPage({ locale: 'en-US' })
  try {
    const loaded = await firstLoad(page, await linkOf(server))
    const opened = await page.evaluate(open, { name, ...VIEWS[name] })
    const frames = await page.evaluate(scroll, { ...VIEWS[name], frames: FRAMES, pixels: PIXELS_A_FRAME })
    return {
      ...loaded,
      [`${name}: open, ms`]: opened,
      [`${name}: median frame, ms`]: percentile(frames, 0.5),
      [`${name}: 95th percentile frame, ms`]: percentile(frames, 0.95),
      [`${name}: longest frame, ms`]: percentile(frames, 1),
    }
  } finally {
    await page.close()
    server.kill()
    await closed
  }
}

const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] })
try {
  await seed()
  const samples = {}
  for (let run = 0; run < RUNS; run++) {
    for (const name of Object.keys(VIEWS)) {
      for (const [label, value] of Object.entries(await measure(browser, name)))
        samples[label] = [...(samples[label] ?? []), value]
    }
  }
  const spread = (values) => {
    const [least, median, most] = [0, 0.5, 1].map((share) => Number(percentile(values, share).toFixed(1)))
    return { median, least, most }
  }
  console.table(Object.fromEntries(Object.entries(samples).map(([label, values]) => [label, spread(values)])))
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`)
} finally {
  await browser.close()
  rmSync(root, { recursive: true, force: true })
}
