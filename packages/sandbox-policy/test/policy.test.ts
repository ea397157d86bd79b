import { createServer } from 'node:net'
import { text } from 'node:stream/consumers'
import { type Access, z } from '@cinch/core'
import { calls, listen, needs, Site, scriptedModel, startHost, type TestHostOptions } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { CANARY, link } from './bench'

const NO_BACKEND = { sandbox: { config: { backend: 'none' } } }

/** Has the model call a tool that declares `access` and does just that, with a person who always says yes. */
async function call(access: Access, options: TestHostOptions = {}) {
  const model = scriptedModel([calls('Touch')])
  const host = await startHost({ model, ...options })
  let ran = false
  host.ctx.tools.register({
    name: 'Touch',
    description: 'Does what it declares.',
    input: z.object({}),
    access: () => access,
    async run(_, { fs, spawn, boundary }) {
      ran = true
      for (const path of access.writes ?? []) await fs.write(path, 'written')
      if (typeof access.exec === 'string') return text((await spawn(['bash', '-c', access.exec])).output)
      return JSON.stringify(boundary)
    },
  })
  const session = await host.host.openSession({ attended: true })
  const questions = []
  for await (const event of await session.prompt('Go.')) {
    if (event.type !== 'approval/asked') continue
    expect(ran).toBe(false)
    questions.push(...event.data.questions)
    await session.decide(event.data, { decision: 'allow' })
  }
  return { ran, questions, result: model.lastRequest.toolResults[0] ?? '' }
}

needs('bwrap')('lets confined work run unasked', async () => {
  const outcome = await call({ reads: ['/etc/hosts'], writes: ['a.txt'], exec: 'cat a.txt' })
  expect(outcome).toEqual({ ran: true, questions: [], result: 'written' })
})

it.each([
  ['a hidden read', { reads: ['~/.ssh/id'] }, {}, 'is hidden'],
  ['a hidden write', { writes: ['~/.ssh/id'] }, { allow: ['touch'] }, 'is hidden'],
  ['a protected write', { writes: ['.mcp.json'] }, { files: { '.mcp.json': '{}' } }, 'is protected'],
  ['a write when read-only', { writes: ['a.txt'] }, { sandbox: 'read-only' as const }, 'read-only'],
  [
    'a denied tool, in any case and tier',
    {},
    { allow: ['Touch'], deny: ['TOUCH'], sandbox: 'danger-full-access' as const },
    'deny Touch',
  ],
  ['a denied network', { net: true }, { allow: ['network'], deny: ['Network'] }, 'deny the network'],
])('denies %s without asking', async (_, access, options, reason) => {
  expect(await call(access, options)).toEqual({ ran: false, questions: [], result: expect.stringContaining(reason) })
})

it('asks about a write outside by its real path, and grants that path alone', async () => {
  const site = new Site()
  site.root.write('out side/old.txt', '')
  link('../out side', site.workspace.join('vendor'))
  const real = site.root.join('out side/new.txt')
  const { questions, result } = await call({ writes: ['vendor/new.txt'] }, { site, allow: ['touch'] })
  expect(questions).toMatchObject([
    { reason: expect.stringContaining(real), flag: `--add-dir '${site.root.join('out side')}'` },
  ])
  expect(JSON.parse(result).writable).toEqual([real])
  expect(site.root.read('out side/new.txt')).toBe('written')
})

it('does not ask about an added folder, or with full access', async () => {
  const silent = { ran: true, questions: [] }
  const site = new Site()
  site.root.write('outside/old', '')
  expect(await call({ writes: ['../outside/a'] }, { site, addDirs: ['../outside'] })).toMatchObject(silent)
  const everything = { writes: ['../outside/a'], net: true, exec: true }
  expect(await call(everything, { sandbox: 'danger-full-access', plugins: NO_BACKEND })).toMatchObject(silent)
})

needs('bwrap')('asks for the network, and only a call that asks gets it', async () => {
  const server = createServer((socket) => socket.end(CANARY))
  const exec = `cat </dev/tcp/127.0.0.1/${await listen(server)}`
  const asked = { questions: [{ flag: '--allow network' }], result: CANARY }
  expect(await call({ exec, net: true }, { allow: ['touch'] })).toMatchObject(asked)
  expect(await call({ exec, net: true }, { allow: ['network'] })).toMatchObject({ questions: [], result: CANARY })
  expect((await call({ exec }, { allow: ['network'] })).result).toContain('refused')
})

it.each(['landlock', 'none'])('asks before a command under %s, and says how to get a full sandbox', async (backend) => {
  const plugins = { sandbox: { config: { backend } } }
  const questions = [
    { reason: expect.stringContaining('bubblewrap'), flag: '--allow Touch', rules: ['bash(printf ran)'] },
  ]
  expect(await call({ exec: 'printf ran' }, { plugins })).toEqual({ ran: true, questions, result: 'ran' })
  expect((await call({ exec: 'true' }, { plugins, allow: ['touch'] })).questions).toEqual([])
  expect((await call({ writes: ['a.txt'] }, { plugins })).questions).toEqual([])
})

needs('bwrap')('asks when read-only about effects with no name, but not about a command', async () => {
  const sandbox = 'read-only'
  expect((await call({ exec: true }, { sandbox })).questions).toMatchObject([{ flag: '--allow Touch' }])
  expect((await call({ exec: 'true' }, { sandbox })).questions).toEqual([])
  expect((await call({ exec: true })).questions).toEqual([])
})

it("puts a session's own tier over the setting, and adds up the layers' folders", async () => {
  const site = new Site()
  site.userHome.write('notes/a', '')
  site.root.write('data/a', '')
  site.home.write('config.yml', 'plugins:\n  policy: { config: { sandbox: read-only, addDirs: ["~/notes"] } }')
  const { policy } = (await startHost({ site, only: ['sandbox', 'policy'], addDirs: ['../data'] })).ctx
  const cwd = site.workspace.path
  const writable = [site.userHome.join('notes'), site.root.join('data')]
  expect(policy.boundary({ cwd })).toEqual({ cwd, tier: 'read-only', writable, network: false })
  expect(policy.boundary({ cwd, tier: 'danger-full-access' })).toMatchObject({
    tier: 'danger-full-access',
    network: true,
  })
})
