import { spawnSync } from 'node:child_process'
import { calls, says, scriptedModel, startHost } from '@cinch/core/testing'
import { Client, TOKEN } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { call, userWith } from '../../../apps/cli/test/acp-editor'
import { BIN, User } from '../../../apps/cli/test/cinch'

const IDENTITY = '---\nruntime: second\n---\nYou are the guest.'

/** A second Cinch, with its own home and model, as a runtime of the first. */
async function second(steps, ...flags: string[]) {
  const { user, model } = await userWith(steps)
  const agents = {
    second: {
      command: process.execPath,
      args: [BIN, 'acp', '--add-dir', user.workspace.path, ...flags],
      env: user.env,
    },
  }
  const isRunning = () => spawnSync('pgrep', ['-f', user.root.path]).status === 0
  return { model, plugins: { runtimes: { config: { agents } } }, isRunning }
}

it('has a second Cinch as a subagent that asks, streams, stops, and takes a follow-up after a restart', async () => {
  const stalls = { chunks: ['data: {"choices":[{"delta":{"content":"Slowly"}}]}\n\n'], after: 'stall' }
  const write = call('write', { file_path: 'note.txt', content: '你好\n' })
  const guest = await second([write, { text: 'Written.' }, stalls, { text: 'I remember.' }], '--mode', 'ask')
  let id = ''
  const followUp = (prompt) => () => calls('subagent', { id, prompt })
  const model = scriptedModel([
    calls('subagent', { agent: 'guest', prompt: 'Write a note.' }),
    says('Good.'),
    followUp('Take your time.'),
    followUp('Do you remember?'),
  ])
  const host = await startHost({ model, plugins: guest.plugins })
  host.site.home.write('agents/guest/IDENTITY.md', IDENTITY)
  const session = await host.host.openSession({ id: 'test', attended: true })

  const asked = []
  for await (const { type, data } of await session.prompt('Go.')) {
    if (type !== 'approval/asked') continue
    expect(host.workspace.has('note.txt')).toBe(false)
    asked.push(data)
    id = data.from.session
    await session.decide(data, { decision: 'allow' })
  }
  expect(asked).toMatchObject([{ summary: 'Start second' }, { detail: expect.stringContaining('+你好') }])
  expect([host.workspace.read('note.txt'), model.lastRequest.toolResults[0]]).toEqual([
    '你好\n',
    expect.stringContaining('Written.'),
  ])

  const streamed = new Promise((resolve) => host.ctx.on('session/delta', ({ text }) => text === 'Slowly' && resolve(0)))
  await session.prompt('More.')
  await streamed
  await session.cancel()
  await guest.model.requests.at(-1).closed
  await expect.poll(() => session.status.busy, { timeout: 20_000 }).toEqual({})
  expect((await host.events('turn/end', id)).map(({ data }) => data.outcome)).toEqual(['done', 'cancelled'])

  const again = await host.restart()
  expect(guest.isRunning()).toBe(false)
  await again.run('Once more.')
  expect(model.lastRequest.toolResults.at(-1)).toContain('<agent-report>\nI remember.\n')
  const { text } = guest.model.requests.at(-1)
  expect([text.match(/You are the guest/g).length, text.includes('Write a note.')]).toEqual([1, true])
})

it('has one as a channel member for the service token, not for a named one, and ends it after kill -9', async () => {
  const guest = await second([{ text: '收到。' }])
  const user = new User([])
  user.env.CINCH_TOKEN = TOKEN
  user.configure(guest.plugins)
  user.home.write('agents/guest/IDENTITY.md', IDENTITY)
  const { secret } = JSON.parse((await user.cinch('token', 'create', 'bot', '--json')).stdout)
  const { child } = user.start(['serve', '--port', '0', '--no-open'])
  const url = await new Promise((done) => child.stdout.once('data', (text) => done(/http:\/\/[^/]+/.exec(text)[0])))
  const api = new Client(url)

  async function mention(token) {
    const headers = { authorization: `Bearer ${token}` }
    const { channel } = (await api.post('channels', { name: 'Release', members: ['guest'] }, headers)).body
    const path = `channels/${channel.id}/messages`
    await api.post(path, { text: '请@guest看一下' }, headers)
    const messages = async () => (await api.get(path, headers)).body.messages
    await expect.poll(messages, { timeout: 40_000, interval: 200 }).toHaveLength(2)
    return (await messages())[1]
  }

  expect((await mention(secret)).text).toContain('has no full access')
  expect(await mention(TOKEN)).toMatchObject({ author: 'guest', text: '收到。' })
  expect([guest.model.requests.length, guest.isRunning()]).toEqual([1, true])
  child.kill('SIGKILL')
  await expect.poll(guest.isRunning, { timeout: 20_000 }).toBe(false)
})
