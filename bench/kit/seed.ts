import { type Draft, type Host, startHost } from 'cinch'
import { times } from './samples'
import type { Site } from './site'

const EVENTS_A_TURN = 10
const TURNS_A_COMMIT = 100
const SESSIONS_AT_ONCE = 500

/** Writes `count` sessions of one turn each. */
export function seedSessions(site: Site, count: number): Promise<void> {
  return withStore(site, async (host) => {
    const write = async (number: number): Promise<unknown> => {
      const { log } = await host.openSession({ id: `short${number}` })
      return log.commit(turn(number, log.head.seq + 1))
    }
    for (let done = 0; done < count; done += SESSIONS_AT_ONCE) {
      await Promise.all(times(Math.min(SESSIONS_AT_ONCE, count - done), (index) => write(done + index + 1)))
    }
  })
}

/** Writes the session `long`. With `compacts`, a summary replaces the model's history every hundred turns. */
export function seedLongSession(site: Site, turns: number, { compacts = false } = {}): Promise<void> {
  return withStore(site, async (host) => {
    const { log } = await host.openSession({ id: 'long' })
    for (let done = 0; done < turns; done += TURNS_A_COMMIT) {
      const first = log.head.seq + 1
      await log.commit(times(TURNS_A_COMMIT, (index) => turn(done + index + 1, first + index * EVENTS_A_TURN)).flat())
      const data = { replaces: TURNS_A_COMMIT * 4 + 1, text: 'A summary.', summary: 'A summary.', requests: [] }
      if (compacts) await log.commit([{ type: 'context/summarized', data } as Draft])
    }
  })
}

async function withStore({ workspace, env }: Site, work: (host: Host) => Promise<void>): Promise<void> {
  const host = await startHost({ cwd: workspace, env, only: ['store', 'sessions'] })
  await work(host).finally(() => host.close())
}

/** The first of its events gets the number `seq`. */
function turn(number: number, seq: number): Draft[] {
  const id = `call${number}`
  const usage = { input: 900, output: 100, cacheRead: 0, cacheWrite: 0, cost: 0.001 }
  const reply = (part: object) => ['model/reply', { model: 'replay/test', parts: [part], stop: 'end', usage }]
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
  ].map(([type, data]) => ({ type, data }) as Draft)
}
