import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, symlinkSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { root, version } from '@cinch/core'
import { needs, says } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { User } from './cinch'

it('really fixes the demo project, with no key and without touching the user', async () => {
  const user = new User()
  unlinkSync(user.home.join('cache'))
  user.env.TMPDIR = user.root.path
  const { code, stdout, stderr } = await user.cinch('demo')

  expect({ code, stdout, stderr }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Fixed/),
    stderr: expect.stringContaining('scripted'),
  })
  const runTests = (cwd) => execFileSync(process.execPath, ['--test'], { cwd, env: user.env })
  expect(() => runTests(/project is in (.*)/.exec(stderr)[1])).not.toThrow()
  expect(() => runTests(join(root, 'demo/project'))).toThrow()
  expect(readdirSync(user.home.path)).toEqual([])
})

it('lists, shows and removes sessions', async () => {
  const user = new User([says('好的。')])
  await user.cinch('run', '--session', 'one', '修复\n测试')
  await user.cinch('run', '--session', 'two', 'Second')
  const list = async () => JSON.parse((await user.cinch('sessions', 'list', '--json')).stdout)

  expect(await list()).toEqual([
    expect.objectContaining({ id: 'two' }),
    { id: 'one', title: '修复 测试', cwd: user.workspace.path, updatedAt: expect.stringMatching(/^\d{4}-/) },
  ])
  expect((await user.cinch('sessions', 'show', 'one')).stdout).toMatch(/^> 修复\n> 测试\n.*好的。/s)
  expect((await user.cinch('sessions', 'rm', 'one', 'typo')).code).toBe(2)
  expect((await user.cinch('sessions', 'rm', 'one')).code).toBe(0)
  expect(await list()).toMatchObject([{ id: 'two' }])
})

it('shows the composed preset with sources, as YAML that is itself a preset', async () => {
  const user = new User()
  user.workspace.write('.cinch/config.yml', 'plugins:\n  loop: { config: { retries: 1 } }')
  expect(await user.cinch('trust')).toMatchObject({ code: 0, stdout: expect.stringContaining('.cinch/config.yml') })

  const { stdout } = await user.cinch('preset', 'show', '--deny', 'bash')

  expect(stdout).toMatch(/retries: 1 # \S+\.cinch\/config\.yml:2\n/)
  expect(stdout).toMatch(/- bash # --deny\n/)
  expect(stdout).toMatch(/maxSteps: 200 # default\n/)
  expect((await user.cinch('preset', 'show', user.root.write('copy.yml', stdout))).code).toBe(0)
})

needs('bwrap')('names the sandbox backend and its gaps', async () => {
  expect((await new User().cinch('doctor')).stdout).toMatch(/cinch login.*Sandbox +bubblewrap.*Gaps +- /s)
})

it('answers --version and --help everywhere', async () => {
  const user = new User()

  expect(await user.cinch('sessions', 'list', '--version')).toMatchObject({ code: 0, stdout: `${version}\n` })
  expect(await user.cinch('run', '--help')).toMatchObject({ code: 0, stdout: expect.stringContaining('Example:') })
})

it('starts from its code cache, and without it when it is damaged', async () => {
  const user = new User([says('ok')])
  unlinkSync(user.home.join('cache'))
  await user.cinch('run', 'Go.')
  const file = `cache/${readdirSync(user.home.join('cache'))[0]}`
  const cache = user.home.bytes(file)

  await user.cinch('run', 'Go.')
  expect(user.home.bytes(file).equals(cache)).toBe(true)

  user.home.write(file, cache.subarray(0, cache.length / 2))
  expect((await user.cinch('run', 'Go.')).stdout).toBe('ok\n')
  expect(user.home.bytes(file).length).toBeGreaterThan(cache.length / 2)
})

it('is a typed library too', () => {
  const user = new User([says('Hello.')])
  mkdirSync(user.workspace.join('node_modules'))
  symlinkSync(root, user.workspace.join('node_modules/cinch'))
  const program = `
    import { startHost } from 'cinch'
    const host = await startHost({ preset: 'coding' })
    const turn = await (await host.openSession()).prompt('Hi.')
    for await (const event of turn) if (event.type === 'turn/end') console.log(event.data.outcome)
    console.log((await turn.result).answer, host.ctx.tools.names().includes('read'))
    await host.close()`
  const options = { cwd: user.workspace.path, env: user.env, encoding: 'utf8' }
  const types = ['--typeRoots', join(root, 'node_modules/@types'), '--types', 'node', '--strict', '--skipLibCheck']

  execFileSync(
    join(root, 'node_modules/.bin/tsc'),
    [user.workspace.write('main.mts', program), '--module', 'preserve', ...types],
    options,
  )

  expect(execFileSync(process.execPath, ['main.mjs'], options)).toBe('done\nHello. true\n')
})
