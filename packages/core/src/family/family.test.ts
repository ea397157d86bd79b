import { expect, it } from 'vitest'
import { childId, messageTo, startChild, z } from '../index'
import { calls, says, scriptedModel, startHost, together } from '../testing'

/** The least that a subagent tool needs. */
const delegating = {
  inject: ['tools'],
  apply({ tools, cinch }) {
    tools.register({
      name: 'delegate',
      description: '',
      input: z.object({ task: z.string(), wait: z.boolean().default(true), own: z.any().optional() }),
      access: () => ({}),
      async run({ task, wait, own }, { session, callId }) {
        const { log } = await cinch.getSession(session)
        const id = childId(session, callId)
        const input = await log.store.findKey(id, 'task')
        if (input) return (await (await cinch.getSession(id)).resultOf(input)).answer
        const events = [...startChild(log, id, { name: task, ...own }), messageTo(log, id, { text: task }, 'task')]
        return { text: 'started', events, parkOn: wait ? [id] : undefined }
      },
    })
  },
}

const USAGE = { input: 100, cacheRead: 0, cacheWrite: 0, output: 10 }

/** The root makes `first`, and then repeats the results. Each child writes the file that its task names. */
function start(first, options = {}) {
  const model = scriptedModel(({ session, messages, toolResults }) => {
    const task = messages[0].text.split('\n').at(-1)
    if (toolResults.length > 0) return { ...says(toolResults.join(' | ')), usage: USAGE }
    return { ...(session === 'test' ? first : calls('write', { file_path: task, content: 'x' })), usage: USAGE }
  })
  return startHost({ preset: 'minimal', model, plugins: { delegating: { use: delegating } }, ...options })
}

const delegate = (task, more = {}) => calls('delegate', { task, ...more })

it('runs children side by side, holds a later call for them, and counts what they spend', async () => {
  const host = await start(together(delegate('a'), delegate('b'), calls('read', { file_path: 'missing' })))
  const { answer, usage } = await host.run()

  expect([host.workspace.read('a'), host.workspace.read('b')]).toEqual(['x', 'x'])
  expect(answer).toMatch(/a.* \| .*b/)
  expect(usage.input).toBe(600)
  expect((await host.host.listSessions()).map(({ id, state }) => [id, state])).toEqual([['test', 'idle']])
  await host.ctx.sessions.remove('test')
  expect(await host.ctx.store.list({ limit: 9 })).toEqual([])
})

it.each(['tool/parked', 'child/progress', 'turn/end'])(
  'loses and doubles nothing in a crash before %s',
  async (crashBefore) => {
    const host = await start(delegate('a'), { crashBefore })
    await host.prompt()
    await host.crashed
    const again = await host.restart()

    expect((await again.resume()).outcome).toBe('done')
    const [child, ...others] = await again.ctx.sessions.list({ parent: 'test', limit: 9 })
    expect([others.length, (await again.events('input/queued', child.id)).length]).toEqual([0, 1])
    expect((await again.host.verifySession('test')).problem).toBeUndefined()
  },
)

it("shows a child's request at the root, through a restart", async () => {
  const host = await start(delegate('a'), { mode: 'ask' })
  await (await host.host.openSession({ id: 'test', attended: true })).prompt('Go.')
  await host.waitFor('approval/asked')
  const again = await host.restart()
  const session = await again.session()
  const [approval] = session.approvals()
  expect([approval.from.name, (await again.ctx.sessions.find('test')).state]).toEqual(['a', 'waiting'])

  await session.decide(approval, { decision: 'allow' })
  await again.waitFor('turn/end')
  expect([again.workspace.read('a'), session.approvals()]).toEqual(['x', []])
})

it('refuses it when nobody attends the root, which waits for a child in the background', async () => {
  const host = await start(delegate('a', { wait: false }), { mode: 'ask' })
  await host.run()
  const [child] = await host.ctx.sessions.list({ parent: 'test', limit: 1 })

  expect((await host.events('tool/result', child.id))[0].data.text).toContain('nobody is there')
  expect(child.state).toBe('idle')
})

it('knows when a closed host has left children behind, and then lets their family be deleted', async () => {
  const host = await start(delegate('a', { wait: false }), { mode: 'ask' })
  await (await (await host.host.openSession({ id: 'test', attended: true })).prompt('Go.')).result
  await host.waitFor('approval/asked')
  await expect(host.ctx.sessions.remove('test')).rejects.toMatchObject({ code: 'SESSION_BUSY' })
  const { ctx } = await host.restart()

  expect(await ctx.sessions.isAbandoned('test')).toBe(true)
  await ctx.sessions.remove('test')
  expect(await ctx.store.list({ limit: 9 })).toEqual([])
})

it('stops children with their parent', async () => {
  const host = await start(delegate('a'), { mode: 'ask' })
  const session = await host.host.openSession({ id: 'test', attended: true })
  await session.prompt('Go.')
  const { data } = await host.waitFor('approval/asked')
  await session.cancel()

  expect((await host.waitFor('turn/end', data.from.session)).data.outcome).toBe('cancelled')
  await expect.poll(() => session.status).toMatchObject({ busy: {}, relayed: [] })
})

it.each([
  ['tier', { tier: 'read-only' }, { tier: 'danger-full-access' }],
  ['mode', { mode: 'ask' }, { mode: 'auto' }],
  ['tools', { tools: ['delegate', 'read'] }, { tools: ['*'] }],
])('gives a child no wider %s than its parent has', async (_, parent, own) => {
  const host = await start(delegate('a', { own }))
  await (await host.session()).configure(parent)

  expect((await host.run()).answer).toContain('DENIED')
  expect(host.workspace.has('a')).toBe(false)
})

it("gives a person's prompt to a child a turn's budget of its own", async () => {
  const host = await start(delegate('a'), { turnTokens: 300 })
  expect((await host.run()).outcome).toBe('budget')
  const [child] = await host.ctx.sessions.list({ parent: 'test', limit: 1 })

  expect((await host.run('More.', child.id)).outcome).toBe('done')
})

it("stops a child at its root's budget", async () => {
  const host = await start(delegate('a'), { turnTokens: 200 })

  expect((await host.run()).outcome).toBe('budget')
  expect((await host.events('child/progress')).at(-1).data.outcome).toBe('budget')
})
