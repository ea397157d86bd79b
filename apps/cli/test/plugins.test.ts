import { execFile, execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { root } from '@cinch/core'
import { calls, Folder, needs, says } from '@cinch/core/testing'
import { describe, expect, it } from 'vitest'
import { jsonLines, User } from './cinch'

const tool = (answer, more = '') => `import { z } from 'cinch'
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register({ name: 'probe', description: '', input: z.object({}), access: () => ({}), run: async () => ${answer} })
  ${more}
}`
const run = (program, args, user, cwd = user.workspace.path) =>
  promisify(execFile)(program, args, { cwd, env: user.env })
const typeCheck = (user) =>
  run(join(root, 'node_modules/.bin/tsc'), ['-p', user.home.path], user).catch(({ stdout }) => ({ stdout }))
const resultsOf = (stdout) => jsonLines(stdout).flatMap(({ type, data }) => (type === 'tool/result' ? data.text : []))
const states = async (user) =>
  Object.fromEntries(
    JSON.parse((await user.cinch('plugin', 'list', '--json')).stdout).map(({ id, state }) => [id, state]),
  )

it('scaffolds a plugin that is live, typed and tested, with nothing installed', async () => {
  const user = new User([calls('my_tool_greet', { person: '李雷' }), says('ok')])
  expect((await user.cinch('plugin', 'new', 'my-tool', '--client')).code).toBe(0)

  expect(resultsOf((await user.cinch('run', '--json', 'Go.')).stdout)).toEqual(['Hello, 李雷!'])
  expect((await typeCheck(user)).stdout).toBe('')
  expect((await user.cinch('plugin', 'test', 'my-tool')).code).toBe(0)

  const file = 'plugins/my-tool/index.ts'
  user.home.write(file, user.home.read(file).replace('${person}', '${person.nope}'))
  expect((await typeCheck(user)).stdout).toContain('nope')
  expect((await user.cinch('plugin', 'test', 'my-tool')).code).toBe(1)
  expect(await user.cinch('plugin', 'new', 'my-tool')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists already'),
  })
})

it('types a browser half, with the events of its host half', async () => {
  const user = new User()
  cpSync(join(root, 'examples/slots'), user.home.join('plugins/slots'), { recursive: true })
  expect((await states(user)).slots).toBe('active')
  const file = 'plugins/slots/client.tsx'
  const source = user.home.read(file)
  user.home.write(file, source.replace('event.data.text', 'event.data.nope').replace("'sidebar'", "'sidebra'"))

  expect((await typeCheck(user)).stdout.match(/^\S.*/gm)).toEqual([
    expect.stringContaining('sidebra'),
    expect.stringContaining('nope'),
  ])
})

it("runs and type-checks the guide's examples", async () => {
  const user = new User([
    calls('write', { file_path: 'pnpm-lock.yaml', content: '' }),
    calls('set_goal', { text: 'Ship.' }),
    says('ok'),
  ])
  const blocks = [...readFileSync(join(root, 'docs/reference/plugins.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(
    ([, code]) => code,
  )
  for (const code of blocks) user.userHome.write(/^\/\/ ~\/(\S+)/.exec(code)[1], code)

  const { stdout, stderr } = await user.cinch('run', '--json', 'Go.')

  expect([resultsOf(stdout), stderr]).toEqual([[expect.stringContaining('is generated'), 'Noted.'], ''])
  expect(stdout).toContain('Your goal: Ship.')
  expect((await typeCheck(user)).stdout).toBe('')
  expect(await user.cinch('plugin', 'test', 'scripts')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pass 1'),
  })
})

describe('the examples', () => {
  it.each(['tool', 'adapter', 'policy', 'loop'])('%s passes its test', async (name) => {
    const outcome = await new User().cinch('plugin', 'test', join(root, 'examples', name))

    expect(outcome).toMatchObject({ code: 0, stdout: expect.stringContaining('pass 1') })
  })

  it('embed asks before a change', async () => {
    const user = new User([calls('write', { file_path: 'a.txt', content: 'hi' }), says('Written.')])
    const running = run(process.execPath, [join(root, 'examples/embed/main.mjs')], user)
    running.child.stdin.end('y\n')

    expect(await running).toEqual({ stdout: 'Written.\n', stderr: expect.stringContaining('Type y') })
    expect(user.workspace.read('a.txt')).toBe('hi')
  })
})

describe('plugin add', () => {
  function pluginPackage(user, files = {}) {
    const manifest = {
      name: 'cinch-probe',
      version: '1.0.0',
      exports: './lib/main.js',
      scripts: { postinstall: 'touch "$HOME/ran"' },
    }
    return new Folder(user.root.join('cinch-probe'), {
      'package.json': JSON.stringify(manifest),
      'lib/main.js': tool('"probed"'),
      ...files,
    })
  }
  const sources = {
    'a file': async (user) => user.root.write('cinch-probe.ts', tool('"probed"')),
    'a folder': async (user) => pluginPackage(user).path,
    'an npm tarball': async (user) => {
      await run('npm', ['pack', pluginPackage(user).path], user)
      return 'cinch-probe-1.0.0.tgz'
    },
    'a git URL': async (user) => {
      const { path } = pluginPackage(user)
      await run(
        'sh',
        ['-c', 'git init -b next && git add . && git -c user.name=A -c user.email=a@example.com commit -m A'],
        user,
        path,
      )
      return `git+file://${path}#next`
    },
  }

  for (const [kind, make] of Object.entries(sources)) {
    needs(
      'git',
      'npm',
      'tar',
    )(`takes ${kind}, runs none of its scripts, and rm takes it away`, async () => {
      const user = new User([calls('probe'), says('ok')])

      expect(await user.cinch('plugin', 'add', await make(user))).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('Added cinch-probe'),
      })
      expect([resultsOf((await user.cinch('run', '--json', 'Go.')).stdout), user.userHome.has('ran')]).toEqual([
        ['probed'],
        false,
      ])
      await user.cinch('plugin', 'rm', 'cinch-probe')
      expect(await states(user)).not.toHaveProperty('cinch-probe')
    })
  }

  needs('npm', 'tar')('takes an npm name, with its dependencies but never a package named cinch', async () => {
    const user = new User([calls('probe'), says('ok')])
    const packages = {
      word: { 'index.js': 'exports.word = "from a dependency"' },
      'cinch-probe': { 'index.js': `import { word } from 'word'\n${tool('word')}` },
    }
    const manifestOf = (name) => ({
      name,
      version: '1.0.0',
      dependencies: name === 'word' ? {} : { word: '1', cinch: '*' },
    })
    const asked = []
    const registry = createServer(({ url, headers }, response) => {
      const name = url.slice(1)
      asked.push(name)
      const version = { ...manifestOf(name), dist: { tarball: `http://${headers.host}/${name}-1.0.0.tgz` } }
      const listing = { name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }
      response.end(name.endsWith('.tgz') ? user.workspace.bytes(name) : JSON.stringify(listing))
    })
    await new Promise((resolve) => registry.listen(0, '127.0.0.1', resolve))
    Object.assign(user.env, {
      npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
      npm_config_audit: 'false',
    })
    const folders = Object.entries(packages).map(
      ([name, files]) =>
        new Folder(user.root.join(name), { ...files, 'package.json': JSON.stringify(manifestOf(name)) }),
    )
    await run('npm', ['pack', ...folders.map(({ path }) => path)], user)

    const added = await user.cinch('plugin', 'add', 'cinch-probe@1').finally(() => registry.close())

    expect([added.code, asked.includes('cinch')]).toEqual([0, false])
    expect(resultsOf((await user.cinch('run', '--json', 'Go.')).stdout)).toEqual(['from a dependency'])
  })

  it('keeps nothing of a plugin that does not start', async () => {
    const user = new User()

    expect(await user.cinch('plugin', 'add', user.root.write('bad.ts', '\nconst ='))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('bad.ts:2'),
    })
    expect([readdirSync(user.home.join('plugins')), user.root.has('bad.ts')]).toEqual([[], true])
  })
})

it("lists each row's state, even when the host would not start", async () => {
  const user = new User(undefined, { '.cinch/plugins/theirs.ts': tool('1') })
  user.home.write('plugins/guard.ts', 'const =')
  user.home.write('plugins/patient.ts', 'export const inject = ["nope"]; export function apply() {}')

  expect(await states(user)).toMatchObject({ loop: 'active', guard: 'failed', patient: 'waiting', theirs: 'untrusted' })
  expect(await user.cinch('run', 'Go.')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('policy row is broken'),
  })
})

it("lives through a plugin's stray rejection and exception, and names their lines", async () => {
  const user = new User([calls('probe'), says('alive')])
  const strays = "Promise.reject(new Error('Stray.'))\nsetImmediate(() => { throw new Error('Thrown.') })"
  user.home.write('plugins/mine.ts', tool('await new Promise(setImmediate)', strays))

  expect(await user.cinch('run', 'Go.')).toEqual({
    code: 0,
    stdout: 'alive\n',
    stderr: expect.stringMatching(/mine\.ts:5: Stray\..*mine\.ts:6: Thrown\./s),
  })
})

describe('in the middle of `cinch run`', () => {
  /** Saves a file while a command waits on a pipe, and lets the command end once the host has reloaded. */
  async function saveDuring(user, save, bin?) {
    execFileSync('mkfifo', [user.workspace.join('go')])
    const running = user.start(['run', '--json', 'Go.'], '', bin)
    await running.printed('tool/start')
    save()
    await running.printed('Reloaded: ')
    await writeFile(user.workspace.join('go'), 'went')
    const { stdout, stderr } = await running.done
    return [resultsOf(stdout), stderr]
  }
  const WAIT = calls('bash', { command: 'cat go' })

  needs('bwrap')('a saved plugin takes effect', async () => {
    const user = new User([WAIT, calls('probe'), says('ok')])
    user.home.write('plugins/mine.ts', tool('"old"'))

    expect(await saveDuring(user, () => user.home.write('plugins/mine.ts', tool('"new"')))).toEqual([
      ['went', 'new'],
      'Reloaded: mine\n',
    ])
  })

  needs('bwrap')("a built-in plugin's source takes effect in a checkout", async () => {
    const user = new User([WAIT, calls('read', { file_path: '.', offset: -1 }), says('ok')])
    const checkout = new Folder(user.root.join('checkout'))
    for (const part of ['packages', 'presets', 'dist/cli.cjs', 'apps/cli/bin']) {
      cpSync(join(root, part), checkout.join(part), { recursive: true, verbatimSymlinks: true })
    }
    symlinkSync(join(root, 'node_modules'), checkout.join('node_modules'))
    const file = 'packages/tools/src/files/read.ts'
    const save = () => checkout.write(file, checkout.read(file).replace('offset counts from 1', 'Edited'))

    expect(await saveDuring(user, save, checkout.join('apps/cli/bin/cinch.js'))).toEqual([
      ['went', expect.stringMatching(/^BAD_OFFSET: Edited/)],
      expect.stringMatching(/^Reloaded: .*read/),
    ])
  })
})
