import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { needs, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { detectChecks } from './detect'

const COMMIT = 'git add -A && git -c user.name=u -c user.email=u@example.com commit -qm next'
const commands = (...list) => list.map((command) => ({ kind: 'configured', command }))

async function start(files, script = '', options = {}) {
  const site = new Site(files)
  const top = site.workspace.path
  const env = { PATH: process.env.PATH }
  const sh = (command, cwd = top) => execSync(command, { cwd, env, encoding: 'utf8' }).trim()
  sh(`set -e; git init -q; ${COMMIT}; ${script}`)
  const model = scriptedModel(() => says('done'))
  const host = await startHost({ site, model, plugins: { checks: true }, ...options })
  const { log } = await host.session()
  const begin = async (child, order) => log.commit(await host.ctx.checks.start(log, child, { name: child, ...order }))
  async function run(child, order = {}) {
    await begin(child, order)
    await host.waitFor('turn/end', child)
    return host.ctx.checks.finish(child)
  }
  /** The commit that holds what `command` does to a worktree of HEAD. */
  async function patch(command) {
    const { cwd } = await host.ctx.worktrees.create(log, 'repair', 'repair', { at: 'HEAD' })
    sh(command, cwd)
    return host.ctx.worktrees.diff('repair')
  }
  return { host, log, top, sh, begin, run, patch }
}

it("tests a monorepo's patched package, and leaves the user's repository as it was", async () => {
  const test = `
    const fs = require('fs')
    fs.mkdirSync('node_modules/.cache/tool', { recursive: true })
    require('assert').throws(() => fs.writeFileSync('node_modules/dep/index.js', ''))
    const seen = ['@x/sum', 'whole-path', 'plugin', 'preset'].map((name) => require(name))
    console.log(seen.join())
    process.exit(seen.every((one) => one === 3) ? 0 : 1)`
  const { host, sh, run, patch } = await start(
    {
      '.gitignore': 'node_modules\n',
      'package.json': '\uFEFF{"scripts": {"test": "runner"}}\r\n',
      'test.js': test,
      'packages/sum/index.js': "module.exports = require('nested') + 1",
      'packages/sum/node_modules/nested/index.js': 'module.exports = 1',
      'node_modules/dep/index.js': "#!/usr/bin/env node\nrequire(process.cwd() + '/test.js')",
      'node_modules/plugin/package.json': '{"peerDependencies": {"@x/sum": "*"}}',
      'node_modules/plugin/index.js': "module.exports = require('@x/sum')",
      'node_modules/.pnpm/preset@1/node_modules/preset/index.js': "module.exports = require('inner')",
      'node_modules/.pnpm/inner@1/node_modules/inner/index.js': "module.exports = require('sum')",
      'node_modules/.cache/old': '',
    },
    `cd node_modules; mkdir @x .bin; chmod +x dep/index.js; ln -s ../dep/index.js .bin/runner
     ln -s ../../packages/sum @x/sum; ln -s "$(dirname "$PWD")/packages/sum" whole-path
     ln -s .pnpm/preset@1/node_modules/preset; ln -s ../../inner@1/node_modules/inner .pnpm/preset@1/node_modules
     ln -s ../../../../packages/sum .pnpm/inner@1/node_modules`,
  )
  const { commit, files, branch } = await patch(
    "sed -i.old 's/+ 1/+ 2/' packages/sum/index.js; rm .gitignore p*/*/*.old",
  )
  expect(files.map(({ path }) => path)).toEqual(['.gitignore', 'packages/sum/index.js'])
  expect(sh(`git rev-parse ${branch}`)).toBe(commit)

  sh(`echo 'module.exports = 7' > packages/sum/index.js; echo new > untracked; touch ../mark`)
  const [before, after, dirty] = [await run('a', { commit: 'HEAD' }), await run('b', { commit }), await run('c')]
  expect(before).toMatchObject({ outcome: 'failed', results: [{ kind: 'npm', command: 'npm test', exit_code: 1 }] })
  expect(after.results[0].output).toContain('3,3,3,3')
  expect(after.outcome).toBe('passed')
  expect(dirty.results[0].output).toContain('7,7,7,7')
  expect(sh('find . -newer ../mark')).toBe('')
  expect(host.ctx.worktrees.find('b')).toBeUndefined()
  expect(await host.ctx.checks.finish('b')).toEqual(after)

  const { cwd } = host.ctx.worktrees.find('repair')
  await host.ctx.worktrees.discard('repair')
  await host.ctx.worktrees.discard('repair')
  expect([existsSync(cwd), sh("git branch --list 'cinch/*'")]).toEqual([false, ''])
})

needs('python3')("points a virtual environment's editable installs and launchers at the worktree", async () => {
  const finder = `import sys, importlib.util as u
class Finder:
    def find_spec(name, *rest):
        return u.spec_from_file_location(name, 'TOP/other/found.py') if name == 'found' else None
sys.meta_path.append(Finder)`
  const { run, patch } = await start(
    {
      'lib/listed.py': 'value = 1\n',
      'other/found.py': 'value = 1\n',
      'tests/test_it.py': `import unittest, listed, found, dep
class It(unittest.TestCase):
    def test_it(self):
        self.assertEqual((listed.value, found.value), (2, 2))\n`,
      finder,
    },
    `python3 -m venv --without-pip .venv; site=$(echo .venv/lib/*/site-packages); touch $site/dep.py
     printf '%s\\nimport __editable___finder\\n' "$PWD/lib" > $site/__editable__.pth
     sed "s|TOP|$PWD|" finder > $site/__editable___finder.py
     printf '#!%s\\nimport listed; exit(listed.value - 2)\\n' "$PWD/.venv/bin/python" > .venv/bin/tool; chmod +x .venv/bin/tool`,
  )
  const before = await run('before', { commit: 'HEAD' })
  expect(before).toMatchObject({ outcome: 'failed', results: [{ kind: 'unittest', exit_code: 1 }] })
  const { commit, files } = await patch('echo value = 2 | tee lib/listed.py > other/found.py')
  expect(files).toHaveLength(2)
  const checks = [...before.results, ...commands('.venv/bin/tool', '.venv/bin/python -m pytest')]
  const after = await run('after', { commit, checks })
  expect(after.results.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'not_run'])
  expect(after).toMatchObject({ outcome: 'not_run', problem: expect.stringContaining('-m pytest` did not run') })
})

it('lets only an exit code of 0 pass, and does not blame the code for what could not run', async () => {
  const manifest = { scripts: { test: 'echo "Error: no test specified" && exit 1' }, dependencies: { absent: '1' } }
  const { run, host } = await start({ 'package.json': JSON.stringify(manifest) }, '', { deny: ['bash(echo denied)'] })
  expect(await run('none')).toMatchObject({ outcome: 'not_run', problem: expect.stringContaining('.cinch/config.yml') })
  const expected = {
    'echo FAILED': 'passed',
    'echo all tests passed; exit 1': 'failed',
    'false | cat': 'failed',
    'node -r misspelt -e 0': 'failed',
    'node -r absent -e 0': 'not_run',
    'no-such-runner': 'not_run',
    'echo denied': 'not_run',
  }
  const { results, outcome } = await run('all', { checks: commands(...Object.keys(expected)) })
  expect(Object.fromEntries(results.map((one) => [one.command, one.outcome]))).toEqual(expected)
  expect(outcome).toBe('failed')
  const slow = await run('slow', { checks: commands("trap 'exit 0' TERM; sleep 60 & wait"), timeoutMs: 100 })
  expect(slow).toMatchObject({ outcome: 'timed_out', results: [{ exit_code: null }] })
  await expect(host.ctx.checks.start((await host.session()).log, 'x', { name: 'x', commit: 'nope' })).rejects.toThrow(
    'has no commit nope',
  )
})

it('takes the configured commands, and says when a crash or a cancel cut them short', async () => {
  const plugins = { checks: { use: 'checks', config: { commands: ['false'], repositories: {} } } }
  const { host, begin, top } = await start({ a: '' }, '', { plugins, crashBefore: 'tool/result' })
  await begin('crashed')
  await host.crashed
  plugins.checks.config.repositories[top] = ['sleep 60']
  const next = await host.restart({ plugins })
  await next.resume('crashed')
  const cutShort = (command) => ({ outcome: 'not_run', isInterrupted: true, results: commands(command) })
  expect(await next.ctx.checks.finish('crashed')).toMatchObject(cutShort('false'))

  const { log } = await next.session()
  await log.commit(await next.ctx.checks.start(log, 'stopped', { name: 'stopped' }))
  await next.waitFor('tool/start', 'stopped')
  await log.commit([{ to: 'stopped', type: 'turn/cancel', data: { all: true } }])
  await next.waitFor('turn/end', 'stopped')
  expect(await next.ctx.checks.finish('stopped')).toMatchObject(cutShort('sleep 60'))
})

it('detects the runner from the files that a project has', async () => {
  const script = '{"scripts": {"test": "x"}}'
  const projects = {
    'python3 -m pytest': { 'test/a_test.py': '\uFEFFdef test_a():\r\n  pass', 'package.json': script },
    'PYTHONPATH=src venv/bin/python -m pytest': { 'pytest.ini': '', 'src/p/__init__.py': '', 'venv/pyvenv.cfg': '' },
    'python3 -m unittest discover': { 'test_a.py': 'import unittest' },
    'pnpm test': { 'package.json': script, 'pnpm-lock.yaml': '' },
    'yarn test': { 'package.json': '{"packageManager": "yarn@4.1.0", "scripts": {"test": "x"}}' },
    'make check': { Makefile: 'test := 1\r\ncheck:\r\n', 'package.json': '{' },
    'go test ./...': { 'go.mod': '', Makefile: 'all:\n' },
    'cargo test --offline': { 'Cargo.toml': '' },
  }
  const { policy, sandbox } = (await startHost()).ctx
  for (const [command, files] of Object.entries(projects)) {
    const { fs } = await sandbox.open('test', policy.boundary({ cwd: new Site(files).workspace.path }))
    expect(await detectChecks(fs)).toMatchObject([{ command }])
  }
})

it("finds a Makefile's test target among any other lines, whatever package.json holds beside it", async () => {
  const { ctx, workspace } = await startHost()
  const { fs } = await ctx.sandbox.open('test', ctx.policy.boundary({ cwd: workspace.path }))
  const decoys = fc.array(
    fc.constantFrom('', '# test:', 'test := 1', 'test ::= 1', '\ttest: x', 'tests:', '.PHONY: test'),
  )
  const target = fc.constantFrom([], ['test:'], ['test : all'], ['test:: all'])
  const manifest = fc.oneof(
    fc.string(),
    fc.json(),
    fc.jsonValue().map((scripts) => JSON.stringify({ scripts })),
  )
  const style = fc.tuple(fc.constantFrom('', '\uFEFF'), fc.constantFrom('\n', '\r\n'))

  const property = fc.asyncProperty(
    decoys,
    target,
    decoys,
    manifest,
    style,
    async (above, rule, below, json, [bom, end]) => {
      workspace.write('Makefile', bom + [...above, ...rule, ...below].join(end))
      workspace.write('package.json', json)
      expect(await detectChecks(fs)).toEqual(rule.map(() => ({ kind: 'make', command: 'make test' })))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 60 })
})
