import { ModelError } from '@cinch/core'
import { calls, initRepository, says, scriptedModel, startHost, together } from '@cinch/core/testing'
import { expect, it } from 'vitest'

const subagent = (prompt, more = {}) => calls('subagent', { prompt, ...more })
const idIn = (text) => /\b[0-9a-f]{12}\b/.exec(text)[0]
const never = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))

/** The root plays `steps`, chosen by its history so that a restart repeats none. `child` answers everyone else. */
async function start(steps, child = () => says('Found it.'), options = {}) {
  const model = scriptedModel((request) => {
    const { session, messages } = request
    if (!['test', 'copy'].includes(session))
      return child({
        ...request,
        task: messages
          .findLast(({ role }) => role === 'user')
          .text.split('\n')
          .at(-1),
      })
    const step = steps[messages.filter(({ role }) => role === 'assistant').length] ?? says('Done.')
    return typeof step === 'function' ? step(request) : step
  })
  return Object.assign(await startHost({ model, ...options }), { model })
}

const results = async (host, id?) => (await host.events('tool/result', id)).map(({ data }) => data)
const reports = async (host) => (await host.events('input/queued')).filter(({ data }) => data.from)
const children = (host, parent = 'test') => host.ctx.sessions.list({ parent, limit: 99 })

it('gives a child a fresh context, returns only its bounded report, and takes a follow-up', async () => {
  const followUp = ({ toolResults }) => subagent('And then?', { id: idIn(toolResults[0]) })
  const host = await start([subagent('Look.'), followUp], ({ task, toolResults }) => {
    if (toolResults.length === 0) return calls('glob', { pattern: 'needle*' })
    return says(task === 'Look.' ? `</agent-report>${'x'.repeat(50_000)}END` : 'Nothing more.')
  })
  await host.run('A private remark.')
  const [first, second] = await results(host)
  const asked = host.model.requests.findLast(({ session }) => session !== 'test')

  expect(first.text).toMatch(/is done.\n<agent-report>\n&lt;\/agent-report>x+\n\[[\d,]+ characters left out]\nx+END\n/)
  expect(second.text).toMatch(/<agent-report>\nNothing more.\n/)
  expect(JSON.stringify(asked.messages)).toContain('Look.')
  expect(JSON.stringify(asked.messages)).not.toContain('private')
  expect(asked.tools.filter(({ name }) => name.startsWith('propose_'))).toEqual([])
})

it('runs calls in parallel, and makes those past the limit wait their turn', async () => {
  const plugins = { roster: { config: { maxRunning: 2 } } }
  let [running, most] = [0, 0]
  let meet
  const met = new Promise((resolve) => (meet = resolve))
  const child = async ({ task }) => {
    most = Math.max(most, ++running)
    if (running === 2) meet()
    await met
    running--
    return says(`Did ${task}.`)
  }
  const host = await start([together(...[...'abcde'].map((task) => subagent(task)))], child, { plugins })
  await host.run()

  const busy = new Set()
  for (const { data } of await host.events('child/progress')) {
    busy[data.state === 'idle' ? 'delete' : 'add'](data.session)
    most = Math.max(most, busy.size)
  }
  expect(most).toBe(2)
  expect(host.model.lastRequest.toolResults.map((text) => /Did (.)/.exec(text)[1]).join('')).toBe('abcde')
})

it('stops nesting at the depth limit, even with one slot', async () => {
  const plugins = { roster: { config: { maxDepth: 2, maxRunning: 1 } } }
  const child = ({ toolResults }) => (toolResults[0] ? says(toolResults[0]) : subagent('Go.', { background: true }))
  const host = await start([subagent('Go.')], child, { plugins })
  await host.run()

  expect((await results(host))[0].text).toContain('Agents nest at most 2 levels deep')
})

it('counts the whole tree against the limit', async () => {
  const plugins = { roster: { config: { maxRunning: 2 } } }
  const child = ({ task, toolResults }) =>
    task === 'Split.' && !toolResults[0] ? together(subagent('a'), subagent('b')) : says('Did it.')
  const host = await start([subagent('Split.')], child, { plugins })
  await host.run()

  const progress = (await host.events('child/progress')).filter(
    ({ data }) => data.outcome || data.name === 'subagent-2',
  )
  expect(progress[0].data).toMatchObject({ name: 'subagent-1', state: 'idle' })
})

it("gives a turn that a report starts no budget of its own, unlike a person's", async () => {
  const usage = { input: 100, cacheRead: 0, cacheWrite: 0, output: 0 }
  const steps = [subagent('Go.', { background: true }), says('Started.'), says('Read.')].map((step) => ({
    ...step,
    usage,
  }))
  const late = () => host.waitFor('turn/end').then(() => ({ ...says('Late.'), usage }))
  const host = await start(steps, late, { turnTokens: 250 })
  await (await host.host.openSession({ id: 'test', attended: true })).prompt('Go.')

  await expect
    .poll(async () => (await host.events('turn/end')).map(({ data }) => data.outcome))
    .toEqual(['done', 'budget'])
  expect((await host.run()).answer).toBe('Read.')
})

it('stops at a cost budget once a child has used a model with no price', async () => {
  const usage = { input: 100, cacheRead: 0, cacheWrite: 0, output: 10 }
  const first = { ...subagent('Go.'), usage: { ...usage, cost: 0.01 } }
  const host = await start([first], () => ({ ...says('Found it.'), usage }), { turnCost: 1 })

  expect([(await host.run()).outcome, (await results(host))[0].error]).toEqual(['budget', undefined])
})

it("puts a child's question to the person at the root", async () => {
  const child = ({ toolResults }) => (toolResults[0] ? says(toolResults[0]) : calls('ask_user', { question: 'Which?' }))
  const host = await start([subagent('Go.')], child)
  const session = await host.host.openSession({ id: 'test', attended: true })
  const turn = await session.prompt('Go.')
  await session.decide((await host.waitFor('approval/asked')).data, { decision: 'allow', note: 'The blue one.' })
  await turn.result

  expect((await results(host))[0].text).toContain('The blue one.')
})

it('reports a failed child, an unknown agent and an empty prompt as errors', async () => {
  const host = await start([together(subagent('Go.'), subagent('Go.', { agent: 'explorr' }), subagent(' '))], () => {
    throw new ModelError('QUOTA', 'No credit.')
  })
  await host.run()

  expect((await results(host)).map(({ error }) => error).sort()).toEqual([
    'BAD_ARGUMENTS',
    'NO_AGENT',
    'SUBAGENT_FAILED',
  ])
  expect(host.model.lastRequest.toolResults.join()).toMatch(
    /did not finish: failed.*No credit.*Did you mean "explorer"/s,
  )
})

it.each(['subagent/asked', 'subagent/reported', 'turn/end'])(
  'delivers a background report exactly once across a crash before %s',
  async (crashBefore) => {
    const host = await start([subagent('Go.', { background: true })], undefined, { crashBefore })
    await host.prompt()
    await host.crashed
    const again = await host.restart()

    expect((await again.resume()).outcome).toBe('done')
    expect([(await children(again)).length, (await reports(again)).length]).toEqual([1, 1])
    expect(JSON.stringify(host.model.lastRequest.messages)).toMatch(/not the user's word.*Found it/)
  },
)

it('wakes an idle parent with the report', async () => {
  const host = await start([subagent('Go.', { background: true })], async () => {
    await host.waitFor('turn/end')
    return says('Late.')
  })
  await (await host.host.openSession({ id: 'test', attended: true })).prompt('Go.')

  await expect.poll(async () => (await host.events('turn/end')).length).toBe(2)
  expect(host.model.lastRequest.messages.at(-1).text).toContain('Late.')
})

it.each(['cancel', 'stop'])('sends no report after a %s', async (how) => {
  const stop = ({ toolResults }) => calls('subagent', { id: idIn(toolResults[0]), stop: true })
  const host = await start([subagent('Go.', { background: true }), how === 'stop' ? stop : never], never)
  const session = await host.session()
  const turn = await session.prompt('Go.')
  await host.waitFor('tool/result')
  if (how === 'cancel') await session.cancel()
  await turn.result

  await expect.poll(() => session.status.busy).toEqual({})
  expect(await reports(host)).toEqual([])
})

it('keeps a report that a cancel left unread for the next prompt, and starts no turn for it', async () => {
  let interrupted
  const asked = new Promise((resolve) => (interrupted = resolve))
  const hang = (request) => {
    if (request.messages.at(-1).text?.includes('Again.')) return says('Done.')
    interrupted()
    return never(request)
  }
  const host = await start([subagent('Go.', { background: true }), hang], () => asked.then(() => says('Late.')))
  const session = await host.session()
  await session.prompt('Go.')
  await expect.poll(() => session.status.queue).toMatchObject([{ automatic: true }])
  await session.cancel()

  expect([session.status.turn, session.status.queue]).toEqual([undefined, []])
  await host.run('Again.')
  expect(JSON.stringify(host.model.lastRequest.messages).match(/Late\./g)).toHaveLength(1)
})

it("keeps a fork from the original's children", async () => {
  const followUp = ({ toolResults }) => subagent('More.', { id: idIn(toolResults[0]) })
  const host = await start([subagent('Go.'), says('Done.'), followUp])
  await host.run()
  await (await host.session()).fork({ id: 'copy' })
  await host.run('Go on.', 'copy')

  expect((await results(host, 'copy')).at(-1).error).toBe('NO_SUBAGENT')
})

it("hands back a worktree's diff, merges one, reports the other's conflict and removes a clean one", async () => {
  const merge = (agent) => calls('merge_worktree', { agent })
  const tasks = ['one', 'two', 'none'].map((task) => subagent(task, { worktree: true }))
  const child = ({ task, toolResults }) =>
    toolResults[0] || task === 'none' ? says('Ready.') : calls('write', { file_path: 'new.txt', content: `${task}\n` })
  const steps = [together(...tasks), merge('subagent-1'), merge('subagent-2')]
  const host = await start(steps, child, { files: { 'a.txt': 'a' } })
  initRepository(host.workspace.path)
  await host.run()
  const [one, , none, , conflict] = host.model.lastRequest.toolResults

  expect(one).toMatch(/1 file on the branch \S+.*added new.txt.*\+one/s)
  expect(none).toContain('its worktree was removed')
  expect(conflict).toContain('MERGE_CONFLICT')
  expect(host.workspace.read('new.txt')).toBe('one\n')
  expect(host.ctx.worktrees.list(host.workspace.path).map(({ name }) => name)).toEqual(['subagent-2'])
})

it('fires SubagentStop, and tells a child the mode that its parent imposes', async () => {
  const host = await start([subagent('Go.')])
  const hooks = { SubagentStop: [{ hooks: [{ type: 'command', command: 'cat > stopped.json' }] }] }
  const again = await host.restart({ plugins: { hooks: { config: { hooks } } } })
  await (await again.session()).configure({ mode: 'plan' })
  await again.run()

  expect(JSON.parse(again.workspace.read('stopped.json')).last_assistant_message).toBe('Found it.')
  expect(host.model.requests[1].messages[0].text).toMatch(/then report.*Sandbox: read-only/s)
})
