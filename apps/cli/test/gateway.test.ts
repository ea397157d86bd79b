import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { root } from '@cinch/core'
import { needs } from '@cinch/core/testing'
import { startReceiver } from '@cinch/postapi-bridge/testing'
import { APPROVAL_KEY, AS_PERSON, Client, TOKEN } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { User } from './cinch'

/** Answers with all the prompts so far. It asks to write a file for `write`, and under HOLD never answers `slow`. */
const MODEL = `
export const inject = ['llm']
export function apply(ctx) {
  ctx.llm.register({
    name: 'echo',
    async send({ messages }) {
      const prompts = messages.filter(({ role }) => role === 'user').map(({ text, inputStart }) => text.slice(inputStart))
      if (prompts.includes('slow') && ctx.host.env.HOLD) await new Promise(() => {})
      const call = { type: 'call', name: 'write', json: '{"file_path": "note.txt", "content": "hi"}' }
      const isAsked = prompts.at(-1) === 'write' && messages.at(-1).role === 'user'
      return { parts: [isAsked ? call : { type: 'text', text: prompts.filter(Boolean).join(' + ') }], stop: 'end' }
    },
  })
}`

function newUser(plugins = {}): User {
  const user = new User(undefined, { 'README.md': '# Sample' })
  Object.assign(user.env, { CINCH_TOKEN: TOKEN, CINCH_APPROVAL_KEY: APPROVAL_KEY })
  user.home.write('plugins/echo.js', MODEL)
  user.configure({ models: { config: { model: 'echo/test' } }, ...plugins })
  return user
}

async function serve(user: User, ...flags: string[]) {
  const running = user.start(['serve', '--port', '0', '--no-open', ...flags])
  const url = await new Promise<string>((resolve, reject) => {
    running.child.stdout.once('data', (text) => resolve(/http:\/\/[^/]+/.exec(text)?.[0] ?? ''))
    running.done.then(({ stderr }) => reject(new Error(stderr)))
  })
  return { ...running, api: new Client(url) }
}

it('keeps a pending approval and a stored task through kill -9', async () => {
  const receiver = await startReceiver()
  const user = newUser({ callbacks: { config: { allowHosts: [receiver.host] } } })
  user.env.HOLD = '1'
  const first = await serve(user, '--mode', 'ask')
  const asked = (await first.api.post('task', { prompt: 'write', sessionId: 'chat' })).body
  expect(asked.status).toBe('waiting_approval')
  const stored = (await first.api.post('task', { prompt: 'slow', wait: false, callbackUrl: receiver.url })).body
  first.child.kill('SIGKILL')
  await first.done

  user.env.HOLD = undefined
  const { api } = await serve(user, '--mode', 'ask')
  expect((await receiver.next()).reply).toMatchObject({ taskId: stored.taskId, status: 'completed', output: 'slow' })
  expect((await api.get('approvals')).body.approvals).toEqual(asked.approvals)
  expect(user.workspace.has('note.txt')).toBe(false)
  await api.post(`approvals/${asked.approvals[0].id}`, { decision: 'allow' }, AS_PERSON)
  expect((await api.get(`tasks/${asked.taskId}?wait=true`)).body.status).toBe('completed')
  expect(user.workspace.read('note.txt')).toBe('hi')
})

it("gives 200 concurrent tasks their own answers, and shares a bot's session with the command", async () => {
  const user = newUser()
  const { api } = await serve(user)
  const prompts = Array.from({ length: 200 }, (_, n) => `任务 ${n}`)
  const replies = await Promise.all(prompts.map((prompt, n) => api.post('task', { prompt, sessionId: n % 150 })))
  expect(replies.map(({ body }) => body.output.split(' + ').at(-1))).toEqual(prompts)

  const { stdout } = await user.cinch('run', '--session', replies[99]?.body.realSessionId, 'from the terminal')
  expect(stdout).toBe('任务 99 + from the terminal\n')
  const { body } = await api.post('task', { prompt: 'back', sessionId: 99 })
  expect(body.output).toBe('任务 99 + from the terminal + back')
  expect((await user.cinch('run', '--continue', '/status')).stderr).toMatch(/latest of token:.* who sees/)
})

needs('curl')('runs the examples', async () => {
  const user = newUser()
  const { api } = await serve(user)
  const run = promisify(execFile)
  const options = { env: { ...user.env, CINCH_URL: api.url } }
  const bot = run(process.execPath, [join(root, 'examples/bot/bot.mjs')], options)
  bot.child.stdin?.end('群1: 你好\nother: hi\n群1: 再见\n')
  expect((await bot).stdout).toBe('[群1] 你好\n[other] hi\n[群1] 你好 + 再见\n')

  const { stdout } = await run('sh', [join(root, 'examples/bot/curl.sh')], options)
  expect(stdout.match(/"status":"completed"/g)).toHaveLength(4)
  expect(stdout).toContain('README.md')
  expect(stdout).toContain('"approvals":[]')
})
