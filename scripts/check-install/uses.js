// What a new user does with an installed Cinch.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { checkout, run } from './installer.js'

const tsc = join(checkout, 'node_modules/.bin/tsc')

async function plugin(user) {
  await run('cinch', ['plugin', 'new', 'hello', '--client'], user)
  assert.match(await run('cinch', ['plugin', 'test', 'hello'], user), /pass 1\b/)
}

async function workbench(user) {
  const server = spawn('cinch', ['serve', '--no-open', '--port', '0'], { ...user, timeout: 300_000 })
  const closed = once(server, 'close')
  try {
    await visit(await linkOf(server))
  } finally {
    server.kill()
    await closed
  }
}

async function linkOf(server) {
  const complaints = server.stderr.toArray()
  for await (const line of createInterface(server.stdout)) {
    if (line.includes('#link=')) return /http\S+/.exec(line)[0]
  }
  throw new Error(`The server printed no link.\n${(await complaints).join('')}`)
}

async function visit(link) {
  const executablePath = await run('sh', ['-c', 'command -v chromium'])
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  try {
    const [page, errors] = [await browser.newPage({ locale: 'en-US' }), []]
    page.setDefaultTimeout(120_000)
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', (error) => errors.push(String(error)))
    await page.goto(link)
    await page.getByText('Hello from hello').waitFor()
    await page.getByRole('button', { name: /demo/i }).waitFor()
    assert.deepEqual(errors, [])
  } finally {
    await browser.close()
  }
}

async function library(user) {
  cpSync(join(import.meta.dirname, 'consumer'), user.cwd, { recursive: true })
  mkdirSync(join(user.cwd, 'node_modules'))
  symlinkSync(user.installed, join(user.cwd, 'node_modules/cinch'))
  symlinkSync(join(user.installed, 'node_modules/@types'), join(user.cwd, 'node_modules/@types'))
  await run(tsc, ['--pretty', 'false'], user)
  assert.equal(await run('node', ['out/main.js'], user), 'done: 5')
}

/** Each demo checks its own outcome, and fails if that is wrong. */
export const uses = {
  'cinch demo': (user) => run('cinch', ['demo'], user),
  'cinch demo case': (user) => run('cinch', ['demo', 'case'], user),
  'a new plugin passes its test': plugin,
  'the workbench shows its browser half': workbench,
  'both halves type-check': (user) => run(tsc, ['-p', join(user.env.HOME, '.cinch')], user),
  'the library type-checks and runs': library,
}
