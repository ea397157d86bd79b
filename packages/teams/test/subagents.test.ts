import { execFileSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { Terminal } from '../../../apps/cli/test/chat-terminal'
import { User } from '../../../apps/cli/test/cinch'

/** The child answers only in a process that has GO set, so the first one is killed while it waits. */
const MODEL = `
export function apply(ctx) {
  ctx.on('llm/stream', async ({ system, messages }) => {
    const say = (text) => ({ parts: [{ type: 'text', text }], stop: 'end' })
    if (system.includes('You are a subagent')) {
      if (!ctx.host.env.GO) await new Promise(() => setInterval(() => {}, 1000))
      return say('forty-two')
    }
    const json = JSON.stringify({ prompt: 'Count.', background: true })
    if (messages.length === 1) return { parts: [{ type: 'call', name: 'subagent', json }], stop: 'end' }
    const heard = JSON.stringify(messages).match(/forty-two/g)
    if (!heard) console.error('the parent waits')
    return say(heard ? 'Heard ' + heard.join() : 'Waiting.')
  })
}`

it('waits for a subagent in the background, and hears from it once after a kill -9', async () => {
  const user = new User([])
  user.home.write('plugins/model.ts', MODEL)
  const first = user.start(['run', 'Go.'])
  await first.printed('the parent waits')
  first.child.kill('SIGKILL')
  expect((await first.done).code).toBeNull()

  user.env.GO = '1'
  expect(await user.cinch('run', '--continue')).toMatchObject({ code: 0, stdout: 'Heard forty-two\n' })

  const file = user.root.write('export.jsonl', (await user.cinch('sessions', 'export')).stdout)
  expect((await user.cinch('sessions', 'replay', file)).stderr).toContain('it handed work to other agents')
})

it('says that a killed chat left its subagent interrupted, and goes on with it', async () => {
  const user = new User([])
  user.home.write('plugins/model.ts', MODEL.replace("console.error('the parent waits')", ';'))
  const first = new Terminal(user)
  await first.start()
  first.enter('Go.')
  await first.sees('Agents are at work')
  process.kill(Number(execFileSync('ps', ['-o', 'pid=', '--ppid', first.state('pane_pid')])), 'SIGKILL')

  user.env.GO = '1'
  const second = new Terminal(user)
  await second.start('--continue')
  await second.sees('These agents were interrupted')
  second.press('Enter')
  expect(await second.sees('Heard forty-two')).not.toContain('forty-two,')
})
