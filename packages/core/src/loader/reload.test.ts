import { execFileSync } from 'node:child_process'
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { settings } from '../index'
import { calls, needs, Site, says, scriptedModel, startHost } from '../testing'

/** The plugins under test reach the test through this. */
const spy = () => (globalThis.spy = { log: [] })

const tool = (answer, more = '') => `import { z } from 'cinch'
export const inject = ['tools']
export function apply(ctx) {
  ${more}
  ctx.tools.register({ name: 'probe', description: '', input: z.object({}), access: () => ({}), run: async () => ${answer} })
}`
const guard = (word) => `export const apply = (ctx) => ctx.on('tool/check', (call, verdict) => verdict.deny('${word}'))`
const service = (word) => `export const apply = (ctx) => { ctx.provide('word', { text: '${word}' }) }`

function siteWith(files) {
  const site = new Site()
  for (const [name, content] of Object.entries(files)) site.home.write(name, content)
  return site
}

/** A host whose model calls `probe`, or another tool, once in each turn and repeats the result. */
async function start(files, options = {}) {
  const model = scriptedModel(({ messages }) => {
    const { role, text } = messages.at(-1)
    return role === 'tool' ? says(text) : calls(...JSON.parse(text.slice(text.lastIndexOf('\n') + 1)))
  })
  const host = await startHost({ site: options.site ?? siteWith(files), model, ...options })
  const save = (name, content) => {
    host.site.home.write(name, content)
    return host.ctx.loader.reload()
  }
  const call = async (name = 'probe', args = {}) => (await host.run(JSON.stringify([name, args]))).answer
  return Object.assign(host, { save, call, row: (id) => host.ctx.loader.rows().find((row) => row.id === id) })
}

const reloaded = (host) =>
  new Promise((resolve) => host.ctx.on('loader/reloaded', (ids) => ids.length > 0 && resolve(ids)))

describe('a save takes effect by itself, in the middle of a turn', () => {
  const imports = `import { word } from './_word'\n${tool('word')}`
  const configured = `${tool('config.word').replace('(ctx)', '(ctx, config)')}`
  const row = (word) => `plugins:\n  mine: { use: ./mine.ts, config: { word: ${word} } }`

  it.each([
    ['a plugin', { 'plugins/mine.ts': tool('"old"') }, ({ home }) => home.write('plugins/mine.ts', tool('"new"'))],
    [
      'a file that it imports',
      { 'plugins/mine.ts': imports, 'plugins/_word.ts': 'export const word = "old"' },
      ({ home }) => renameSync(home.write('draft', 'export const word = "new"'), home.join('plugins/_word.ts')),
    ],
    [
      'a config file',
      { 'mine.ts': configured, 'config.yml': row('old') },
      ({ home }) => home.write('config.yml', row('new')),
    ],
    [
      'a preset',
      { 'presets/mine.ts': configured, 'presets/coding.yml': `extends: coding\n${row('old')}` },
      ({ home }) => home.write('presets/coding.yml', `extends: coding\n${row('new')}`),
    ],
    ['a plugin in a folder that was not there', {}, ({ home }) => home.write('plugins/mine/index.ts', tool('"new"'))],
  ])('%s', async (_, files, save) => {
    const site = siteWith(files)
    let changed
    const edit = async () => {
      save(site)
      changed = await reloaded(host)
      return calls('probe')
    }
    const model = scriptedModel([calls('probe'), edit])
    const host = await startHost({ site, model, watch: true })

    expect((await host.run()).outcome).toBe('done')
    expect(model.lastRequest.toolResults).toEqual([expect.stringMatching(/^old|UNKNOWN_TOOL/), 'new'])
    expect(changed).toEqual(['mine'])
  })
})

describe('a reload', () => {
  it('restarts only the changed rows, and keeps the prompt when the schemas are equal', async () => {
    const { log } = spy()
    const host = await start({
      'plugins/mine.ts': tool('1'),
      'plugins/other.ts': "export const inject = ['tools']\nexport const apply = () => spy.log.push('other')",
    })
    await host.call()

    await host.save('plugins/mine.ts', tool('2'))
    await host.save(
      'config.yml',
      'plugins:\n  policy: { config: { deny: [bash] } }\n  loop: { config: { maxSteps: 9 } }',
    )

    expect([await host.call(), await host.call('bash', { command: 'true' }), log]).toEqual([
      '2',
      expect.stringMatching(/^DENIED/),
      ['other'],
    ])
    expect(await host.events('prompt/epoch')).toHaveLength(1)
  })

  it('lets a running call finish on its version, which is cleaned up only then', async () => {
    const shared = spy()
    const slow = tool(
      'await new Promise((resolve) => spy.started(resolve))',
      "ctx.effect(() => () => spy.closed(spy.log.push('closed')))",
    )
    const host = await start({ 'plugins/mine.ts': slow })
    const [started, closed] = ['started', 'closed'].map((name) => new Promise((resolve) => (shared[name] = resolve)))
    const answer = host.call()
    const finish = await started

    rmSync(host.site.home.join('plugins/mine.ts'))
    await host.ctx.loader.reload()
    expect([host.ctx.tools.names().includes('probe'), shared.log]).toEqual([false, []])

    finish('finished')
    expect([await answer, await closed]).toEqual(['finished', 1])
  })

  it('is not held up by a plugin that is slow to start, which still starts', async () => {
    const shared = spy()
    const host = await start({})
    const starting = () => new Promise((resolve) => (shared.starting = resolve))
    const slow = tool('"started"', 'await new Promise(spy.starting)').replace(
      'export function',
      'export async function',
    )
    const first = starting()
    host.save('plugins/mine.ts', slow)
    await first

    const second = starting()
    const saved = host.save('config.yml', 'plugins:\n  policy: { config: { deny: [glob] } }')
    const finish = await second

    expect(await host.call('glob', { pattern: '*' })).toMatch(/^DENIED/)
    finish()
    await saved
    expect([await host.call(), host.warnings]).toEqual(['started', []])
  })

  it('waits for a config file that a slow save has emptied', async () => {
    const deny = (...rules) => `plugins:\n  policy: { config: { deny: [${rules}] } }`
    const host = await start({ 'config.yml': deny('glob') }, { watch: true })
    const changes = []
    host.ctx.on('loader/reloaded', (ids) => changes.push(...ids))
    host.site.home.write('config.yml', '')
    // The gap is the input here: several looks at the disk long.
    await new Promise((resolve) => setTimeout(resolve, 400))

    host.site.home.write('config.yml', deny('glob', 'grep'))
    await reloaded(host)

    expect(changes).toEqual(['policy'])
  })

  needs('bwrap')('keeps background jobs when the tools restart', async () => {
    const host = await start({})
    await host.call('bash', { command: 'sleep 60', background: true })

    await host.save('config.yml', 'plugins:\n  tools: { config: { maxParallel: 2 } }')

    expect(await host.call('job_output', { id: 1 })).toContain('still running')
  })

  it('keeps a pending approval', async () => {
    const ask = "ctx.on('tool/check', (_, verdict) => verdict.ask('Sure?'))"
    const host = await start({ 'plugins/mine.ts': tool('"old"', ask) })
    const session = await host.host.openSession({ id: 'test', attended: true })
    const answer = host.call()
    const { data } = await host.waitFor('approval/asked')

    await host.save('plugins/mine.ts', tool('"new"', ask))
    await host.save('config.yml', 'plugins:\n  tools: { config: { maxParallel: 2 } }')
    await session.decide(data, { decision: 'allow' })

    expect(await answer).toBe('new')
  })

  it('starts no call, and loses no event, while a service is missing', async () => {
    const shared = spy()
    const user = `export const inject = ['word']
      export function apply(ctx) {
        const { text } = ctx.word
        ctx.on('tool/check', (_, verdict) => verdict.deny(text))
        ctx.on('session/event', ({ seq }) => spy.log.push(seq))
      }`
    const host = await start({
      'plugins/word.ts': service('old'),
      'plugins/user.ts': user,
      'plugins/mine.ts': tool('"ran"'),
    })
    const session = await host.session()
    const starting = new Promise((resolve) => (shared.starting = resolve))
    const saved = host.save(
      'plugins/word.ts',
      "export async function apply(ctx) { await new Promise(spy.starting); ctx.provide('word', { text: 'new' }) }",
    )
    const finish = await starting

    const turn = await session.prompt('["probe", {}]')
    await new Promise(setImmediate)
    expect(session.status.turn).toBeUndefined()
    finish()
    await saved

    expect((await turn.result).answer).toBe('DENIED: new')
    expect(shared.log).toEqual(Array.from({ length: session.log.head.seq }, (_, n) => n + 1))
  })
})

describe('a bad version leaves the last good one, and is reported with its file and line', () => {
  it.each([
    ['a syntax error', 'plugins/mine.ts', `\n\nconst = 1\n${tool('"bad"')}`, /mine\.ts:3: .*last good "mine"/],
    ['a missing import', 'plugins/mine.ts', `\nimport './nope'\n${tool('"bad"')}`, /mine\.ts:2: Could not resolve/],
    ['a throw on loading', 'plugins/mine.ts', `\nnull.x\n${tool('"bad"')}`, /mine\.ts:2: Cannot read/],
    [
      'a throwing apply',
      'plugins/mine.ts',
      tool('"bad"').replace(/\n}$/, '\n  throw new Error("Boom")\n}'),
      /mine\.ts:6: .*Boom/,
    ],
    [
      'a missing service',
      'plugins/mine.ts',
      tool('"bad"').replace("'tools'", "'tools', 'nope'"),
      /waiting for the service "nope"/,
    ],
    ['an emptied file', 'plugins/mine.ts', '', /mine\.ts: .*export function apply/],
    [
      'bad config',
      'config.yml',
      'plugins:\n  policy:\n    config: { sandbox: open }',
      /config\.yml:3: .*last good "policy"/,
    ],
    ['bad YAML', 'config.yml', 'plugins:\n  mine: [', /config\.yml:2: .*last good settings/],
    ['a dropped policy', 'config.yml', 'plugins:\n  policy: false', /no other provides the service "policy"/],
  ])('%s', async (_, name, content, report) => {
    const host = await start({ 'plugins/mine.ts': tool('"good"') })

    await host.save(name, content)
    await host.ctx.loader.reload()

    expect([await host.call(), host.warnings]).toEqual(['good', [expect.stringMatching(report)]])
    host.site.home.write('config.yml', '')
    await host.save('plugins/mine.ts', tool('"mended"'))
    expect([await host.call(), host.ctx.loader.rows().filter(({ state }) => state !== 'active')]).toEqual([
      'mended',
      [],
    ])
  })

  it('a service whose new version throws', async () => {
    const user = tool('text', 'const { text } = ctx.word').replace("'tools'", "'tools', 'word'")
    const host = await start({ 'plugins/word.ts': service('old'), 'plugins/mine.ts': user })

    await host.save('plugins/word.ts', 'export function apply() { throw new Error("Boom") }')

    expect([await host.call(), host.row('word')]).toEqual(['old', expect.objectContaining({ state: 'stale' })])
  })
})

describe('at the start', () => {
  it.each([
    ['const = 1'],
    ['export function apply() { throw 1 }'],
    ['export const inject = ["nope"]; export function apply() {}'],
  ])('a broken plugin is left out: %s', async (content) => {
    const host = await start({ 'plugins/broken.ts': content, 'plugins/mine.ts': tool('"fine"') })

    expect([await host.call(), host.warnings]).toEqual(['fine', [expect.stringMatching(/broken\.ts.*left out/)]])
  })

  it('says how to inject a service that a plugin uses', async () => {
    const host = await start({ 'plugins/broken.ts': 'export function apply(ctx) { ctx.tools.register({}) }' })

    expect(host.warnings).toEqual([expect.stringContaining("List 'tools' in its `export const inject")])
  })

  it.each([['const = 1'], ['export function apply() { throw 1 }']])(
    'the built-in loop stands in for: %s',
    async (content) => {
      const host = await start({
        'mine.ts': content,
        'config.yml': 'plugins:\n  loop: { use: ./mine.ts }',
        'plugins/p.ts': tool('"fine"'),
      })

      expect([await host.call(), host.warnings]).toEqual(['fine', [expect.stringContaining('built-in "loop"')]])
    },
  )

  it.each([
    ['that names a hook', { 'plugins/mine.ts': `${guard('no')} const =` }],
    ['that throws', { 'plugins/mine.ts': `${guard('no')}; null.x` }],
    ['that waits', { 'plugins/mine.ts': `${guard('no')}; export const inject = ['nope']` }],
    ['that the settings mark', { 'plugins/mine.ts': 'const =', 'config.yml': 'plugins:\n  mine: { required: true }' }],
    ['in place of ours', { 'mine.ts': 'const =', 'config.yml': 'plugins:\n  policy: { use: ./mine.ts }' }],
  ])('a broken policy row %s stops the host', async (_, files) => {
    await expect(start(files)).rejects.toThrow(/mine/)
  })

  it.each([
    ['has a syntax error', (file) => writeFileSync(file, 'const =')],
    ['is empty', (file) => writeFileSync(file, '')],
    ['is gone from behind its link', (file) => rmSync(file)],
  ])('a row that was a policy still counts as one when its file %s', async (_, damage) => {
    const site = siteWith({ 'plugins/_': '', 'mine.ts': guard('no') })
    symlinkSync(site.home.join('mine.ts'), site.home.join('plugins/mine.ts'))
    const host = await start({}, { site })
    damage(site.home.join('mine.ts'))

    await expect(host.restart()).rejects.toThrow(/policy row is broken/)

    site.home.write('mine.ts', tool('1'))
    await start({}, { site })
    damage(site.home.join('mine.ts'))
    expect((await start({}, { site })).row('mine').state).toBe('failed')
  })

  it('settings for a plugin that was removed are only a warning', async () => {
    const host = await start({ 'plugins/mine.ts': tool('1'), 'config.yml': 'plugins:\n  mine: { config: { a: 1 } }' })
    rmSync(host.site.home.join('plugins/mine.ts'))

    expect((await host.restart()).warnings).toEqual([expect.stringMatching(/config\.yml:2: .*no longer there/)])
  })
})

it('denies every call while a policy row that was added has never run', async () => {
  const host = await start({ 'plugins/mine.ts': tool('"ran"') })

  await host.save('plugins/rules.ts', `${guard('no')} const =`)

  expect(await host.call()).toMatch(/^DENIED: The policy row "rules" is not running/)
})

it('reports a throwing listener once, with its line, and goes on', async () => {
  const host = await start({
    'plugins/mine.ts': tool('"ran"', "ctx.on('step/prepare', () => null.x); ctx.on('session/event', () => null.y)"),
  })

  expect(await host.call()).toBe('ran')
  expect(host.warnings).toEqual(
    [/session\/event failed: \S+mine\.ts:4: /, /step\/prepare failed: \S+mine\.ts:4: /].map((text) =>
      expect.stringMatching(text),
    ),
  )
})

it('closes although a plugin never finishes its cleanup', async () => {
  const host = await start({
    'plugins/mine.ts':
      "export const apply = (ctx) => ctx.kernel.lifetimes.keep('port', () => 1, () => new Promise(spy.closing))",
  })
  const closing = new Promise((resolve) => (spy().closing = resolve))
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  onTestFinished(() => vi.useRealTimers())

  const closed = host.host.close()
  await closing
  vi.runOnlyPendingTimers()
  await closed

  expect(host.warnings).toEqual([expect.stringContaining('did not end')])
})

it('mounts what people leave in a plugins folder, and nothing else', async () => {
  const junk = ['mine.test.ts', '.#mine.ts', 'mine.ts~', 'notes.md', '_off.ts', 'types.d.ts']
  const site = siteWith({
    ...Object.fromEntries(junk.map((name) => [`plugins/${name}`, 'const ='])),
    'plugins/policy.ts': 'export const apply = () => {}',
    'plugins/word.ts': 'export const word = "词"',
    'elsewhere/main.ts': Buffer.from(`\ufeffimport { word } from '../plugins/word'\r\n${tool('word')}`, 'utf16le'),
  })
  symlinkSync(site.home.join('elsewhere/main.ts'), site.home.join('plugins/我的.ts'))
  const host = await start({}, { site })

  expect([await host.call(), host.warnings]).toEqual(['词', []])
  expect(
    host.ctx.loader
      .rows()
      .filter(({ use }) => use.includes('/'))
      .map(({ id }) => id),
  ).toEqual(['policy-plugin', '我的'])
})

describe("a project's own plugins", () => {
  const trust = ({ workspace, env }) => settings.trust({ cwd: workspace.path, env, stdio: 'pipe' })
  const git = ({ workspace, env }, ...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: workspace.path,
      env,
      stdio: 'pipe',
    })

  it('run no code before they are trusted, file by file', async () => {
    const { log } = spy()
    const site = new Site({
      '.cinch/plugins/mine.ts': `import '../../lib'; ${tool('"ran"')}`,
      'lib.ts': "spy.log.push('lib')",
    })
    const host = await start({}, { site })
    expect([host.row('mine').state, host.warnings]).toEqual(['untrusted', [expect.stringContaining('cinch trust')]])

    expect([await trust(site), log]).toEqual([
      ['.cinch/plugins/mine.ts', 'lib.ts'].map((name) => site.workspace.join(name)),
      [],
    ])
    site.workspace.write('.cinch/plugins/later.ts', "spy.log.push('later')")
    await host.ctx.loader.reload()

    expect([await host.call(), host.row('later').state, log]).toEqual(['ran', 'untrusted', ['lib']])
    expect(await host.call('write', { file_path: 'lib.ts', content: '' })).toMatch(/^DENIED.*protected/)
    await host.host.close()
    site.workspace.write('lib.ts', "spy.log.push('changed')")
    expect([(await start({}, { site })).row('mine').state, log]).toEqual(['untrusted', ['lib']])
  })

  it('do not take for a save what was written while it was not in use', async () => {
    const importing = `import { word } from '../../lib'; ${tool('word')}`
    const site = new Site({ '.cinch/plugins/mine.ts': importing, 'lib.ts': 'export const word = "trusted"' })
    await trust(site)
    const host = await start({}, { site })

    await host.save(site.workspace.join('.cinch/plugins/mine.ts'), tool('"alone"'))
    site.workspace.write('lib.ts', 'export const word = "planted"')
    await host.save(site.workspace.join('.cinch/plugins/mine.ts'), importing)

    expect(await host.call()).toBe('alone')
  })

  it("stop the host when a trusted policy has changed, and never when they are a stranger's", async () => {
    const site = new Site({
      '.cinch/plugins/guard.ts': guard('no'),
      '.cinch/config.yml': '',
      '.cinch/config.yaml/x': '',
    })
    symlinkSync('loop.ts', site.workspace.join('.cinch/plugins/loop.ts'))
    expect((await start({}, { site })).row('guard').state).toBe('untrusted')

    rmSync(site.workspace.join('.cinch/config.yaml'), { recursive: true })
    await trust(site)
    site.workspace.write('.cinch/plugins/guard.ts', `${guard('no')} // Pulled.`)

    await expect(start({}, { site })).rejects.toThrow(/guard\.ts is new or changed/)
  })

  it('cannot be switched off by a nearer .cinch or repository', async () => {
    const site = new Site({
      'sub/.cinch/config.yml': '',
      'sub/.git/HEAD': '',
      '.cinch/config.yml': 'plugins:\n  bash: false',
    })
    await trust(site)
    const warnings = []

    const { rows } = await settings.compose({
      cwd: site.workspace.join('sub'),
      env: site.env,
      onWarning: (text) => warnings.push(text),
    })

    expect([rows.some(({ id }) => id === 'bash'), warnings]).toEqual([false, [expect.stringContaining('sub/.cinch')]])
  })

  needs('git')('follow a save, but not a checkout or a new import, and stop when trust is revoked', async () => {
    const site = new Site({ '.cinch/plugins/mine.ts': tool('"theirs"'), '.cinch/config.yml': '' })
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Theirs']]) git(site, ...args)
    site.workspace.write('.cinch/plugins/mine.ts', tool('"trusted"'))
    site.workspace.write('.cinch/config.yml', 'plugins:\n  policy: { config: { deny: [glob] } }')
    await trust(site)
    const host = await start({}, { site })
    const after = async (change) => {
      change()
      await host.ctx.loader.reload()
      return host.call()
    }

    expect(await after(() => site.workspace.write('.cinch/plugins/mine.ts', tool('"saved"')))).toBe('saved')
    expect(await after(() => git(site, 'checkout', '.'))).toBe('saved')
    expect(await host.call('glob', { pattern: '*' })).toMatch(/^DENIED/)
    expect(await after(() => git(site, 'rm', '-r', '--cached', '.'))).toBe('saved')
    site.workspace.write('.cinch/plugins/mine.ts', tool('"saved"'))
    await host.ctx.loader.reload()
    site.workspace.write('new.ts', 'console.log()')
    expect(
      await after(() => site.workspace.write('.cinch/plugins/mine.ts', `import '../../new'; ${tool('"new"')}`)),
    ).toBe('saved')
    expect(await after(() => settings.distrust({ cwd: site.workspace.path, env: site.env }))).toMatch(/^UNKNOWN_TOOL/)
  })
})

describe('endurance', () => {
  const versions = {
    mine: (n) => tool(`\`tool ${n} call \${spy.log.push(0)}\``),
    model: (n) => `export const inject = ['llm']
      const send = async ({ messages }) => {
        await new Promise((resolve) => spy.waiting.push(resolve))
        const call = { type: 'call', name: 'probe', json: '{}' }
        return { stop: 'end', parts: [{ type: 'text', text: 'adapter ${n}' }, ...(spy.isOver ? [] : [call])] }
      }
      export const apply = (ctx) => ctx.llm.register({ name: 'mine', send })`,
    driver: (n) => `import { answerCalls, endTurn } from 'cinch'
      export const inject = ['agents']
      const apply1 = (state, { type, data }) => { if (type === 'model/reply') state.over = data.parts.length === 1 }
      const projection = { name: 'mine', version: 1, init: () => ({}), apply: apply1 }
      const next = (status, { over }) => {
        if (!status.turn) return status.queue[0] ? { type: 'commit', events: [{ type: 'turn/start', data: status.queue[0] }] } : { type: 'wait' }
        return answerCalls(status) ?? (over ? { type: 'commit', events: endTurn(status, 'done', 'loop ${n}') } : { type: 'model', attempt: 1 })
      }
      export const apply = (ctx) => ctx.agents.register({ name: 'loop', projection, next })`,
  }
  const names = Object.keys(versions)

  it('one turn survives 300 swaps of loop, adapter and tool', async () => {
    const shared = Object.assign(spy(), { waiting: [] })
    const host = await start(Object.fromEntries(names.map((name) => [`plugins/${name}.ts`, versions[name](0)])), {
      model: 'mine/x',
    })
    const result = host.run()
    // The model answers just before each swap, so that swaps land in every part of a step.
    for (let swap = 1; swap <= 300; swap++) {
      const name = names[swap % 3]
      const saved = host.save(`plugins/${name}.ts`, versions[name](swap))
      shared.waiting.shift()?.()
      await saved
    }
    shared.waiting.shift()?.()
    shared.waiting = { push: setImmediate }
    for await (const { type, data } of (await host.session()).events()) {
      if (type === 'tool/result' && data.text.startsWith('tool 300')) shared.isOver = true
      if (type === 'turn/end') break
    }

    expect(await result).toMatchObject({ outcome: 'done', answer: 'adapter 298', message: 'loop 299' })
    const results = (await host.events('tool/result')).map(({ data }) => /^tool (\d+) call (\d+)$/.exec(data.text))
    expect(results.map((match) => Number(match[2]))).toEqual(results.map((_, n) => n + 1))
    expect(new Set(results.map((match) => match[1])).size).toBeGreaterThan(90)
    expect([await host.events('turn/start'), host.warnings]).toEqual([[expect.anything()], []])
  })

  it('500 reloads leave heap, listeners and handles flat', async () => {
    setFlagsFromString('--expose-gc')
    const gc = runInNewContext('gc')
    // Each version holds 400 kB, so a leak of one in ten would show.
    const version = (n) =>
      `const ballast = Array(50_000).fill(${n}.5)\n${tool(
        'ballast[0]',
        `
      ctx.on('session/event', () => ballast.length)
      ctx.effect(() => { const timer = setInterval(() => ballast.length, 1e6); return () => clearInterval(timer) })`,
      )}`
    const host = await start({ 'plugins/mine.ts': version(0) })
    const reloadAndMeasure = async (from, to) => {
      for (let n = from; n <= to; n++) {
        await host.save('plugins/mine.ts', version(n))
        if (n % 50 === 0) expect(await host.call()).toBe(`${n}.5`)
      }
      await new Promise(setImmediate)
      gc()
      const listeners =
        Object.values(host.ctx.events._hooks).flat().length + process.listenerCount('unhandledRejection')
      const counts = { listeners, plugins: host.ctx.registry.size, handles: process.getActiveResourcesInfo().length }
      return { counts, heap: process.memoryUsage().heapUsed }
    }

    const before = await reloadAndMeasure(1, 50)
    const after = await reloadAndMeasure(51, 550)

    expect(after.counts).toEqual(before.counts)
    expect(after.heap - before.heap).toBeLessThan(5 * 2 ** 20)
  })
})
