import { EventEmitter, once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { messageTo, startChild, z } from '@cinch/core'
import { calls, says, scriptedModel, startHost, together } from '@cinch/core/testing'
import { expect, it, vi } from 'vitest'

const delegating = {
  inject: ['tools'],
  apply({ tools, cinch }) {
    tools.register({
      name: 'delegate',
      description: '',
      input: z.object({ id: z.string(), wait: z.boolean() }),
      access: () => ({}),
      async run({ id, wait }, { session }) {
        const { log } = await cinch.getSession(session)
        if (await log.store.find(id)) return 'done'
        const events = [...startChild(log, id, { name: id }), messageTo(log, id, { text: 'Go.' })]
        return { text: 'started', events, parkOn: wait ? [id] : undefined }
      },
    })
  },
}

const write = (file_path) => calls('write', { file_path, content: 'x' })

/** Each session's replies, in order. One may be a promise. */
async function start(replies) {
  const model = scriptedModel(async ({ session }) => (await replies[session].shift()) ?? says('done'))
  const host = await startHost({ preset: 'minimal', model, plugins: { delegating: { use: delegating } } })
  const present = (...names) => names.filter((name) => existsSync(join(host.workspace.path, name)))
  return { host, present, session: await host.host.openSession({ id: 'test', attended: true }) }
}

it("takes one checkpoint for children side by side, and the parent's rewind undoes them all", async () => {
  const { host, present, session } = await start({
    test: [together(...['a', 'b'].map((id) => calls('delegate', { id, wait: true }))), write('own')],
    a: [calls('bash', { command: 'touch a1; until test -e b2; do sleep 0.05; done; touch a2' })],
    b: [write('b1'), write('b2')],
  })
  await host.run()
  const taken = await Promise.all(['test', 'a', 'b'].map((id) => host.events('checkpoint/taken', id)))

  expect(taken.map(({ length }) => length)).toEqual([1, 0, 0])
  expect((await session.rewind({})).files).toHaveLength(5)
  expect(present('a1', 'a2', 'b1', 'b2', 'own')).toEqual([])
})

it("does not take a child's write for a stranger's when it lands while a sibling looks for edits", async () => {
  const steps = new EventEmitter()
  const { host, present, session } = await start({
    test: [together(...['a', 'b'].map((id) => calls('delegate', { id, wait: true })))],
    a: [once(steps, 'b has started').then(() => write('a1'))],
    b: [write('b1')],
  })
  const store = host.ctx.checkpoints
  const [during, scan] = [store.during.bind(store), store.scan.bind(store)]
  vi.spyOn(store, 'during').mockImplementationOnce(async (...args) => {
    vi.spyOn(store, 'scan').mockImplementationOnce(async (...args) => {
      steps.emit('a looks')
      await host.waitFor('tool/result', 'b')
      return scan(...args)
    })
    steps.emit('b has started')
    await once(steps, 'a looks')
    return during(...args)
  })
  await host.run()

  await session.rewind({})
  expect(present('a1', 'b1')).toEqual([])
})

it('gives what a child does in the background to the turn that was the latest then', async () => {
  const gates = []
  const gated = (reply) => new Promise((resolve) => gates.push(() => resolve(reply)))
  const replies = {
    test: [calls('delegate', { id: 'a', wait: false })],
    a: [gated(write('early')), gated(write('late'))],
  }
  const { host, present, session } = await start(replies)
  await host.run()
  gates[0]()
  await host.waitFor('tool/result', 'a')
  replies.test.push(write('own'))
  await host.run()
  gates[1]()
  await host.waitFor('turn/end', 'a')
  expect(present('early', 'late', 'own')).toHaveLength(3)
  expect(await host.events('checkpoint/left')).toHaveLength(3)

  await session.rewind({})
  expect(present('early', 'late', 'own')).toEqual(['early'])
  await session.rewind({})
  expect(present('early')).toEqual([])
})
