import { setTimeout as sleep } from 'node:timers/promises'
import { type Running, User } from '@cinch/cli/testing'
import { startHost } from '@cinch/core/testing'
import { type Answer, AS_BOT, Client, TOKEN } from '@cinch/webserver/testing'
import { expect } from 'vitest'
import { startPostgres, withPostgres } from '../testing'

const TASKS = 500

/** A model that pays once for each task, and a tool at whose worst moments a host is killed or paused. */
const PLUGIN = `
import { appendFileSync } from 'node:fs'
import { z } from 'cinch'

export const inject = ['llm', 'tools']

export function apply(ctx) {
  let calls = 0
  const strikes = (signal, id) => {
    if (ctx.host.env.FAULT !== signal || ++calls !== 20) return
    appendFileSync(signal, id)
    process.kill(process.pid, signal)
  }
  ctx.on('tool/run', (call, next) => (strikes('SIGSTOP', call.args.id), next()))
  ctx.tools.register({
    name: 'pay',
    description: 'Pay.',
    input: z.object({ id: z.string() }),
    access: () => ({ writes: ['ledger'] }),
    async run({ id }) {
      appendFileSync('ledger', id + '\\n')
      strikes('SIGKILL', id)
      return 'paid'
    },
  })
  ctx.llm.register({
    name: 'replay',
    async send({ messages }) {
      const [id] = /task-\\d+/.exec(JSON.stringify(messages))
      const result = messages.find(({ role }) => role === 'tool')?.text
      const text = (result?.includes('OUTCOME_UNKNOWN') ? 'unknown' : result) + ' ' + id
      const call = { type: 'call', name: 'pay', json: JSON.stringify({ id }) }
      return { parts: [result ? { type: 'text', text } : call], stop: 'end' }
    },
  })
}`

withPostgres('three hosts finish 500 tasks while one is killed, one is paused and PostgreSQL restarts', async () => {
  const [postgres, user] = [await startPostgres(), new User()]
  const { workspace } = user
  Object.assign(user.env, { CINCH_DATABASE_URL: postgres.url, CINCH_TOKEN: TOKEN })
  user.home.write('plugins/pay.ts', PLUGIN)
  user.configure({
    models: { config: { model: 'replay/test' } },
    store: { config: { leaseMs: 3000 } },
    checkpoints: false,
  })
  const start = (fault: string, ...args: string[]): Running => {
    user.env.FAULT = fault
    return user.start(args)
  }
  const [server, killed, paused] = [
    start('', 'serve', '--port', '0', '--no-open'),
    start('SIGKILL', 'serve', '--port', '0', '--no-open'),
    start('SIGSTOP', 'worker', '--concurrency', '8'),
  ]
  const [steady, doomed] = await Promise.all([clientOf(server), clientOf(killed), paused.printed('Taking work')])

  const replies = new Map<string, Answer['body']>()
  const ids = Array.from({ length: TASKS }, (_, index) => `task-${index}`)
  const left = [...ids]
  const bots = Array.from({ length: 24 }, async (_, bot) => {
    for (let id = left.shift(); id; id = left.shift()) replies.set(id, await ask(id, bot % 2 ? steady : doomed, steady))
  })
  const until = (isSo: () => boolean) => expect.poll(isSo, { timeout: 100_000 }).toBe(true)
  await until(() => workspace.has('SIGKILL') && workspace.has('SIGSTOP'))
  await postgres.restart('immediate')
  expect(replies.size).toBeLessThan(TASKS)
  await until(() => replies.has(workspace.read('SIGSTOP')))
  paused.child.kill('SIGCONT')
  await Promise.all(bots)
  for (const { child } of [server, paused]) child.kill('SIGTERM')
  for (const { child, done } of [server, paused]) {
    const { code, stderr } = await done
    expect(code ?? child.signalCode, stderr.slice(-2000)).toBe(0)
  }

  const ledger = workspace.read('ledger').trimEnd().split('\n')
  expect(new Set(ledger).size).toBe(ledger.length)
  for (const id of ids) {
    expect(replies.get(id).output).toMatch(new RegExp(`^(${ledger.includes(id) ? 'paid|' : ''}unknown) ${id}$`))
  }
  expect(replies.get(workspace.read('SIGKILL')).output).toContain('unknown')
  expect(ledger).not.toContain(workspace.read('SIGSTOP'))

  const counts = await postgres.sql(`
    SELECT type, count(*)::int AS events, count(DISTINCT session)::int AS sessions FROM cinch.events
    WHERE type IN ('input/queued', 'tool/start', 'turn/end') GROUP BY type`)
  expect(counts).toMatchObject(Array(3).fill({ events: TASKS, sessions: TASKS }))
  const { host } = await startHost({ env: { CINCH_DATABASE_URL: postgres.url } })
  for (const { realSessionId } of replies.values())
    expect((await host.verifySession(realSessionId)).problem).toBeUndefined()
})

async function clientOf({ child, printed }: Running): Promise<Client> {
  let output = ''
  child.stdout.on('data', (text) => (output += text))
  await printed('#link=')
  return new Client(/http:\/\/[\d.:]+/.exec(output)?.[0] ?? '')
}

/** As a careful bot does: the same key again after a 503, or on another host after no answer. */
async function ask(id: string, client: Client, spare: Client): Promise<Answer['body']> {
  const answer = await client.post('task', { prompt: id }, { ...AS_BOT, 'idempotency-key': id }).catch(() => undefined)
  if (answer?.status === 200) return answer.body
  if (answer) expect([202, 503], JSON.stringify(answer.body)).toContain(answer.status)
  await sleep(200)
  return ask(id, answer ? client : spare, spare)
}
