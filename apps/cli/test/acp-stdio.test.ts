import { expect, it } from 'vitest'
import { jsonLines, User } from './cinch'

const NOISY = `import { stdout } from 'node:process'
export function apply(ctx) {
  console.log('noise at the start')
  ctx.on('session/event', () => {
    process.stdout.write('noise in a turn')
    stdout.write('noise by import')
  })
}`

const request = (id: unknown, method: string, params?: object) => JSON.stringify({ jsonrpc: '2.0', id, method, params })

it('answers a hand-written client that pipes good and bad lines and leaves, with nothing else on stdout', async () => {
  const user = new User([{ text: 'First.' }, { text: 'Second.' }, { text: 'Third.' }])
  await user.cinch('run', '--session', 's', 'Go.')
  user.configure({
    replay: { use: 'replay', config: { script: [{ text: 'First.' }, { text: 'Second.' }, { text: 'Third.' }] } },
    models: { config: { model: 'replay/test' } },
    acp: { config: { graceSeconds: 60 } },
  })
  user.home.write('plugins/noisy.ts', NOISY)
  const prompt = { sessionId: 's', prompt: [{ type: 'text', text: 'More.' }] }
  const lines = [
    `\ufeff${request(0, 'initialize')}`,
    '',
    '{broken',
    'null',
    'x'.repeat(65 * 2 ** 20),
    request(1, 'no/such'),
    request(undefined, 'no/such'),
    request(2, 'session/new', { cwd: 'relative' }),
    request(3, 'session/new'),
    request('load', 'session/resume', { sessionId: 's' }),
    request(4, 'session/prompt', { ...prompt, prompt: [{ type: 'audio' }] }),
    request(5, 'session/prompt', prompt),
    request(6, 'session/prompt', prompt),
  ]
  const { code, stdout, stderr } = await user.start(['acp'], lines.join('\r\n')).done

  const messages = jsonLines<{ id?: unknown; result?: object; error?: { code: number } }>(stdout)
  const outcomes = (id: unknown) => messages.filter((one) => one.id === id).map((one) => one.error?.code ?? one.result)
  expect(outcomes(null)).toEqual([-32700, -32600, -32600])
  expect([0, 1, 2, 3, 4, 5, 6].flatMap(outcomes)).toMatchObject([
    { protocolVersion: 1 },
    -32601,
    -32602,
    { sessionId: expect.any(String) },
    -32602,
    { stopReason: 'end_turn' },
    { stopReason: 'end_turn' },
  ])
  expect(stdout).toMatch(/Second\..*end_turn.*Third\..*end_turn/s)
  expect([code, stderr]).toEqual([0, expect.stringMatching(/at the start.*in a turn.*by import/s)])
})
