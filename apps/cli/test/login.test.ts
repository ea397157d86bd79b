import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { needs, Site } from '@cinch/core/testing'
import { expect, it, onTestFinished } from 'vitest'
import { startServer } from '../../../packages/llm/test/server'
import { ON_A_TERMINAL } from './cinch'

const CINCH = [process.execPath, join(import.meta.dirname, '../bin/cinch.js')]
const KEY = 'sk-test-0123456789abcdefghij'

function start({ workspace, env }: Site, [program = '', ...args]: string[]) {
  const child = spawn(program, args, { cwd: workspace.path, env })
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  let answered = 0
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  // A command that refuses its arguments exits without reading its input.
  child.stdin.on('error', () => {})
  return {
    stdin: child.stdin,
    done: once(child, 'close').then(([code]) => ({ code, output })),
    async shows(text: string) {
      while (!output.includes(text)) await once(child.stdout, 'data')
    },
    /** Waits for a question that has not been answered yet. */
    async answer(question: string, text: string) {
      while (!output.includes(question, answered)) await once(child.stdout, 'data')
      answered = output.length
      child.stdin.write(`${text}\r`)
    },
  }
}

function cinch(site: Site, args: string[], input = '') {
  const { stdin, done } = start(site, [...CINCH, ...args])
  stdin.end(input)
  return done
}

it('takes a piped key, after which a run needs no setting, until the login is removed', async () => {
  const [site, server] = [new Site(), await startServer([], [{ id: 'only' }])]

  const loggedIn = await cinch(site, ['login', 'work', '--base-url', server.url], `${KEY}\n`)
  const ran = await cinch(site, ['run', 'Go.'])
  const listed = await cinch(site, ['login', '--list'])

  expect([loggedIn, ran, listed]).toMatchObject([
    { code: 0, output: expect.stringContaining('work/only') },
    { code: 0, output: expect.stringContaining('done') },
    { code: 0, output: expect.stringMatching(/^work .*key from cinch login$/m) },
  ])
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`])
  const asJson = await cinch(site, ['login', '--list', '--json'])
  expect(JSON.parse(asJson.output)[0]).toMatchObject({ name: 'work', hasLogin: true })
  expect(JSON.stringify([loggedIn, ran, listed, asJson])).not.toContain(KEY)

  await cinch(site, ['login', 'work', '--remove'])
  expect(await cinch(site, ['run', 'Go.'])).toMatchObject({ code: 2, output: expect.stringContaining('cinch login') })
})

it('stores nothing and shows no key when the server refuses it', async () => {
  const site = new Site()
  const server = await startServer([{ status: 401, body: { error: { message: `Incorrect key ${KEY}` } } }])

  const { code, output } = await cinch(site, ['login', '--base-url', server.url, '--model', 'small'], KEY)

  expect(code).toBe(1)
  expect(output).toContain('Incorrect key')
  expect(output).not.toContain(KEY)
  expect(site.home.has('credentials.json')).toBe(false)
})

it('says when a variable still wins over the login', async () => {
  const [site, server] = [new Site(), await startServer()]
  Object.assign(site.env, { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'older' })

  const { output } = await cinch(site, ['login', 'OpenAI'], KEY)

  expect(server.requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }])
  expect(output).toContain('OPENAI_API_KEY still comes first')
})

it.each([
  [['depseek'], 'Did you mean "deepseek"?'],
  [[], 'Name a provider'],
  [[KEY], "provider's name"],
  [['deepseek', KEY], 'too many arguments'],
])('refuses the arguments %j, and repeats no key', async (args, message) => {
  const { code, output } = await cinch(new Site(), ['login', ...args])

  expect(code).toBe(2)
  expect(output).toContain(message)
  expect(output).not.toContain(KEY)
})

needs('python3')('asks for the provider on a terminal, and does not show the key as it is typed', async () => {
  const [site, server] = [new Site(), await startServer()]
  site.env.OPENAI_BASE_URL = server.url
  const terminal = start(site, ['python3', ...ON_A_TERMINAL, ...CINCH, 'login'])

  await terminal.answer('Provider (', 'openai')
  await terminal.answer('(hidden', KEY)

  const { code, output } = await terminal.done
  expect(code).toBe(0)
  expect(output).not.toContain(KEY)
  expect(site.home.read('credentials.json')).toContain(KEY)
})

needs('python3')('leads to any endpoint, past a wrong key and a missing keyring', async () => {
  const site = new Site()
  const server = await startServer(
    [{ status: 401, body: { error: { message: 'Bad key' } } }],
    [{ id: 'big' }, { id: 'small' }],
  )
  Object.assign(site.env, { DISPLAY: 'none', DBUS_SESSION_BUS_ADDRESS: `unix:path=${site.root.join('no-bus')}` })
  const terminal = start(site, ['python3', ...ON_A_TERMINAL, ...CINCH, 'login'])

  await terminal.answer('Provider (', server.url)
  await terminal.shows('not in the list')
  await terminal.answer('Provider (', 'other')
  await terminal.answer('Address', server.url)
  await terminal.answer('API (', '')
  await terminal.answer('(hidden', 'wrong')
  await terminal.answer('Model (', '2')
  await terminal.answer('keyring?', '')
  await terminal.answer('Try another key', '')
  await terminal.answer('(hidden', KEY)
  await terminal.answer('Model (', '2')
  await terminal.answer('keyring?', '')
  await terminal.answer('in a file that', '')

  expect(await terminal.done).toMatchObject({ code: 0, output: expect.stringMatching(/Bad key.*Logged in/s) })
  expect(JSON.parse(site.home.read('credentials.json')).logins).toMatchObject([{ model: 'small', key: KEY }])
})

needs('python3')('exits with 130 on Ctrl-C at the prompt', async () => {
  const terminal = start(new Site(), ['python3', ...ON_A_TERMINAL, ...CINCH, 'login', 'deepseek'])

  await terminal.shows('(hidden')
  terminal.stdin.write('\x03')

  expect((await terminal.done).code).toBe(130)
})
