import { execSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '@cinch/core/arbitrary'
import { gitIn, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { type CaseState, caseState } from '../case/state'
import { filesOf } from '../case-page/diff'
import { git } from '../git'
import { repository } from '../testing'
import { showFiles } from './diff'
import { flagsOf } from './flags'
import { forgetPatches, takePatch } from './patch'
import { land, prepareRelease, prepareRollback } from './release'

const KEY = 'sk-canary-0123456789abcdefghijklmnop'

function stateIn(top: string): CaseState {
  const base_commit = gitIn(top, 'rev-parse', 'HEAD')
  return { ...caseState.init(), title: 'Wrong\nsum', repository_ref: top, base_commit, base_branch: 'main' }
}

function commit(top: string, file: string, text: string): string {
  writeFileSync(join(top, file), text)
  gitIn(top, 'add', file)
  gitIn(top, 'commit', '-m', `Change ${file}`)
  return gitIn(top, 'rev-parse', 'HEAD')
}

/** A case whose patch makes `a` say "fixed". */
function patched(): { top: string; state: CaseState } {
  const top = repository({ a: 'broken\n', '.gitattributes': 'a merge=union\n' }).workspace.path
  const state = stateIn(top)
  gitIn(top, 'switch', '--detach')
  const patch = { patch_ref: 'patch-1', commit: commit(top, 'a', 'fixed\n'), files_changed: ['a'], flags: [] }
  gitIn(top, 'switch', 'main')
  return { top, state: { ...state, patch: { ...patch, attempt: 1, session: 'child', diff: '' } } }
}

it('takes all that will land as one commit, and flags what a person cannot see', async () => {
  const files = {
    a: 'one\n',
    link: 'a file\n',
    'run.sh': 'true\n',
    tracked: `key=${KEY}\n`,
    'package.json': '{"scripts":{"test":"sh ./run.sh"}}',
  }
  const site = repository({ ...files, '.gitattributes': '* -diff\n' })
  const top = site.workspace.path
  const { ctx } = await startHost({ preset: 'coding', site })
  ctx.host.secrets.add(KEY)
  const state = stateIn(top)
  const parent = await ctx.sessions.open('c1', { driver: 'direct', profile: { cwd: top } })
  const { cwd } = await ctx.worktrees.create(parent, 'child', 'repair', { at: state.base_commit })
  const take = () => takePatch(ctx.kernel, state, 'child', 'c1')
  expect(await take()).toEqual({ problem: expect.stringContaining('changed no file') })
  writeFileSync(join(cwd, 'big'), 'generated\n'.repeat(600_000))
  expect(await take()).toEqual({ problem: expect.stringContaining('5 MB') })

  for (const file of ['big', 'link']) rmSync(join(cwd, file))
  commit(cwd, 'a', 'two\n')
  symlinkSync('a', join(cwd, 'link'))
  chmodSync(join(cwd, 'run.sh'), 0o755)
  writeFileSync(join(cwd, '图.png'), '\0\u0001')
  writeFileSync(join(cwd, 'settings'), `key=${KEY}\n`)
  expect(await take()).toEqual({ problem: expect.stringContaining('keys in settings') })
  writeFileSync(join(cwd, 'settings'), `\0${KEY}`)
  expect(await take()).toEqual({ problem: expect.stringContaining('keys in settings') })
  rmSync(join(cwd, 'settings'))
  writeFileSync(join(cwd, 'tracked'), `key=${KEY} # moved\n`)
  const taken = await take()
  if ('problem' in taken) throw new Error(taken.problem)
  const diff = String(taken.diff.bytes)
  for (const line of ['+two', 'new mode 100755', 'new file mode 120000', 'key=[secret']) expect(diff).toContain(line)
  expect(diff).not.toContain(KEY)
  expect(taken.patch.flags.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'check_command run.sh',
    'unseen tracked',
    'unseen 图.png',
  ])

  await ctx.worktrees.discard('child')
  gitIn(top, 'gc', '--prune=now')
  expect(gitIn(top, 'log', '--format=%s', taken.patch.commit)).toBe('Patch for case c1\nStart')
  await forgetPatches(top, 'c1')
  expect(gitIn(top, 'for-each-ref', 'refs/cinch')).toBe('')
})

it('flags tests and check commands by the conventions of each language', () => {
  const kinds = (path: string) => flagsOf([{ path, isUnseen: false }], ['python -m ci.run']).map(({ kind }) => kind)
  const tests = ['a.spec.tsx', 'x/__snapshots__/a.snap', 'test_a.py', 'a_test.go', 'x/testdata/a', 'x/SumTest.java']
  const commands = ['x/package.json', 'Makefile', 'conftest.py', 'vitest.config.ts', '.npmrc', 'pom.xml', 'ci/run.py']
  for (const path of tests) expect(kinds(path), path).toEqual(['tests'])
  const runners = ['pytest.py', 'pytest/__main__.py', 'src/unittest/a.py', '.venv/lib/a.pth', 'node_modules/a/b.js']
  for (const path of [...commands, ...runners]) expect(kinds(path), path).toEqual(['check_command'])
  for (const path of ['latest.js', 'src/contest/a.py', 'Contest.java']) expect(kinds(path), path).toEqual([])
})

it("lands on the branch's present tip, beside uncommitted work, and runs none of the repository's programs", async () => {
  const { top, state } = patched()
  const tip = commit(top, 'b', 'later\n')
  const canary = join(top, '.git/canary')
  writeFileSync(join(top, '.git/hooks/reference-transaction'), `#!/bin/sh\ntouch ${canary}\n`, { mode: 0o755 })
  writeFileSync(join(top, '.git/info/attributes'), '* filter=x=y diff=x\n')
  for (const key of ['filter.x=y.clean', 'core.fsmonitor', 'diff.external', 'diff.x.textconv'])
    gitIn(top, 'config', key, `touch ${canary}`)
  gitIn(top, 'config', 'filter.x=y.required', 'true')
  writeFileSync(join(top, 'a'), 'mine\n')
  utimesSync(join(top, 'b'), 1, 1)
  const index = readFileSync(join(top, '.git/index'))

  const landing = await prepareRelease(state, 'c1', 'Mei')
  expect(await git(top, ['branch', '--format=%(refname:short)'])).toBe('main')
  expect([await land(top, landing), await land(top, landing)]).toEqual([landing, landing])
  expect(await git(top, ['show', '--format=%P %s', '--name-only', 'cinch/fix-c1'])).toBe(`${tip} Fix: Wrong sum\n\na`)
  expect(await git(top, ['status', '--porcelain'])).toBe(' M a')
  expect(await git(top, ['diff'])).toContain('+mine')
  expect(readFileSync(join(top, '.git/index'))).toEqual(index)
  expect(existsSync(canary)).toBe(false)
})

it('refuses a conflict, whatever the attributes say, and a change that is there already', async () => {
  const { top, state } = patched()
  commit(top, 'a', 'other\n')
  await expect(prepareRelease(state, 'c1', 'Mei')).rejects.toThrow('conflicts with main in a.')
  commit(top, 'a', 'fixed\n')
  await expect(prepareRelease(state, 'c1', 'Mei')).rejects.toThrow('already')
})

it('reverts where the fix is, and never moves a branch that is checked out', async () => {
  const { top, state } = patched()
  state.release = await land(top, await prepareRelease(state, 'c1', 'Mei'))
  const rollBack = async () => land(top, await prepareRollback(state, 'c1', 'Mei'))
  gitIn(top, 'switch', 'cinch/fix-c1')
  const aside = await rollBack()
  expect(await land(top, { ...aside, branch: 'cinch/fix-c1' })).toEqual({ ...aside, branch: 'cinch/fix-c1-2' })
  expect(gitIn(top, 'rev-parse', 'HEAD')).toBe(state.release.commit)

  gitIn(top, 'switch', 'main')
  gitIn(top, 'branch', '-D', aside.branch)
  expect((await rollBack()).branch).toBe('cinch/fix-c1')
  expect(gitIn(top, 'show', 'cinch/fix-c1:a')).toBe('broken')

  const squash = commit(top, 'a', 'fixed\n')
  expect((await rollBack()).branch).toBe('cinch/revert-c1')
  expect(gitIn(top, 'rev-parse', 'cinch/revert-c1^')).toBe(squash)
  commit(top, 'a', 'fixed, and more\n')
  await expect(rollBack()).rejects.toThrow('The revert conflicts with main in a.')
})

it('gives each file its own part of a diff, whatever the names and the lines are', async () => {
  const text = textOf('a', '字', ' ', '"', '\\', '\n', '\r', 'diff --git a b', '@@ ', '--- ')
  const samples = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 50 })
  const files = samples.map(([name, lines], at) => [`${at + 100}${name.slice(0, 40)}`, `${lines}\n<${at}>\n`])
  const { ctx, workspace, site } = await startHost({ only: ['store'], files: Object.fromEntries(files) })
  const paths = files.map(([path]) => path)
  const diff = execSync('git init -q && git add -A && git diff --cached', { cwd: workspace.path, env: site.env })
  const marksOf = ({ path, bytes, hunks }) => [path, ...String(bytes ?? hunks).match(/<\d+>/g)]

  for (const parts of [showFiles(diff, paths, [], ctx.host.secrets), filesOf(String(diff), paths)])
    expect(parts.map(marksOf)).toEqual(paths.map((path, at) => [path, `<${at}>`]))
})
