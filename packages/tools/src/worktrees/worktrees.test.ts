import { execSync } from 'node:child_process'
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { startChild } from '@cinch/core'
import { calls, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

const COMMIT = 'git add -A && git -c user.name=u -c user.email=u@example.com commit -qm first'
const LINES = '1\n2\n3\n4\n5\n6\n7\n'

async function start(script = `git init -q; ${COMMIT}`, options = {}) {
  const site = new Site({ a: LINES, 'sub/b': 'b\n', '.gitignore': 'node_modules/\nignored\n' })
  const top = site.workspace.path
  const sh = (command, cwd = top) => execSync(command, { cwd, env: { PATH: '/usr/bin:/bin' }, encoding: 'utf8' })
  sh(script)
  const replies = []
  const model = scriptedModel(() => replies.shift() ?? says('done'))
  const host = await startHost({ site, model, ...options })
  const { worktrees } = host.ctx
  async function call(session, name, args) {
    replies.push(calls(name, args))
    await host.run('Go.', session)
    return model.lastRequest.toolResults.at(-1)
  }
  async function child(id, parent = 'test') {
    const { log } = await host.session(parent)
    const worktree = await worktrees.create(log, id, id)
    await log.commit(startChild(log, id, { name: id, cwd: worktree.cwd }))
    return { ...worktree, bash: (command) => call(id, 'bash', { command }) }
  }
  const merge = (agent) => call('test', 'merge_worktree', { agent })
  return { host, model, top, sh, call, child, merge, worktrees }
}

it("starts from uncommitted work, lets a child commit, and keeps it out of the user's repository", async () => {
  const { top, sh, child, worktrees, merge, host, model } = await start(
    `git init -q; ${COMMIT}; echo staged > s; git add s; echo mine >> a; mkdir -p node_modules/dep; echo dep > node_modules/dep/i; ln -s ../sub node_modules/own`,
  )
  const state = () => sh('git status --porcelain; git rev-parse HEAD; git stash list; cat .git/config; ls .git/hooks')
  const before = state()
  await host.run()
  expect(JSON.stringify(model.lastRequest.tools)).not.toContain('merge_worktree')
  const one = await child('one')
  expect(realpathSync(join(one.cwd, 'node_modules/own'))).toBe(join(one.cwd, 'sub'))
  expect(await one.bash('git status --porcelain; cat s node_modules/dep/i; tail -1 a')).toMatch(/^staged\ndep\nmine/)
  await one.bash('echo c > c; chmod +x c; git add c; git commit -qm "Add c"; echo d > 文; rm sub/b')
  await one.bash(
    `for f in a .git/HEAD .git/refs/heads/x .git/hooks/x node_modules/dep/i; do touch ${top}/$f; done; git -C ${top} branch y`,
  )

  const { files, patch } = await worktrees.diff('one')
  expect(files.map(({ path, change }) => `${change} ${path}`)).toEqual(['added c', 'deleted sub/b', 'added 文'])
  expect(patch).not.toContain('mine')
  expect(sh(`git log --format=%s ${one.branch}`)).toContain('Add c')
  expect([state(), sh('git branch --list x y')]).toEqual([before, ''])
  expect(await worktrees.release('one')).toBe(false)

  expect(await merge('one')).toContain('added 文')
  expect(JSON.stringify(model.lastRequest.tools)).toContain('merge_worktree')
  expect(sh('test -x c && test ! -e sub/b && cat c 文')).toBe('c\nd\n')
  expect(existsSync(one.cwd)).toBe(false)
  await (await host.session()).rewind({})
  expect(state()).toBe(before)

  await one.bash('echo more >> c')
  await merge('one')
  expect(sh('cat c')).toBe('c\nmore\n')
})

it('reports a conflict, changes nothing, and keeps the work when the session is deleted', async () => {
  const { sh, child, merge, host, worktrees, top } = await start()
  const [one, two, idle] = [await child('one'), await child('two'), await child('idle')]
  await one.bash('sed -i s/1/child/ a; echo new > new')
  await two.bash('echo child > ignored; git add -f ignored; git commit -qm ignored')
  sh('sed -i s/1/user/ a; echo user > ignored')

  expect(await merge('one')).toMatch(/MERGE_CONFLICT.*in: a\./)
  expect(await merge('two')).toMatch(/MERGE_CONFLICT.*in: ignored\./)
  expect(sh('head -1 a; cat ignored; git status --porcelain')).toBe('user\nuser\n M a\n')
  await host.ctx.sessions.remove('test')
  expect(
    worktrees
      .list(top)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['one', 'two'])
  expect([existsSync(idle.cwd), sh(`git branch --list ${idle.branch}`)]).toEqual([false, ''])
  const { text } = await (await host.session('next')).command('/worktrees')
  expect(text).toContain(`${one.branch} (files to merge: 2)`)
})

it.each([
  ['one', 'two'],
  ['two', 'one'],
])("builds on another's work, and merges %s before %s", async (...order) => {
  const { sh, child, merge, worktrees } = await start()
  const [one, two] = [await child('one'), await child('two')]
  await one.bash('sed -i s/1/one/ a; echo x > x')
  await two.bash('echo early > early')
  expect((await worktrees.update('two', ['one'])).conflicts).toEqual([])
  expect(await worktrees.update('two', ['one'])).toEqual({ files: [], conflicts: [] })
  expect(await two.bash('git status --porcelain; sed -i s/one/two/ a; cat x')).toMatch(/^x/)
  expect((await worktrees.diff('two')).files.map(({ path }) => path)).toEqual(['a', 'early'])
  sh('sed -i s/7/user/ a')

  for (const name of order) expect(await merge(name)).not.toContain('CONFLICT')
  expect(sh('cat a x early')).toBe('two\n2\n3\n4\n5\n6\nuser\nx\nearly\n')
})

it('works in a subfolder with no commits, and for a child of a child', async () => {
  const { host, top, child, call, merge, sh, worktrees } = await start('git init -q')
  await host.host.openSession({ id: 'test', cwd: join(top, 'sub') })
  const one = await child('one')
  expect(await one.bash('cat b; head -1 ../a; echo c > c; git add c; git commit -qm c && echo ok')).toMatch(/^b\n1\nok/)
  const inner = await child('inner', 'one')
  expect(await inner.bash(`cat c > d; touch ${one.cwd}/stray; git add d; git commit -qm d && echo ok`)).toMatch(/^ok/m)
  expect(await call('one', 'merge_worktree', { agent: 'inner' })).toContain('added sub/d')
  await merge('one')
  expect([sh('ls sub; cat sub/d'), worktrees.list(top)]).toEqual(['b\nc\nd\nc\n', []])
})

it('keeps a worktree for an ignored file or an edit in a submodule, and not for a cache', async () => {
  const { child, worktrees } = await start(
    `git init -q lib; (cd lib; echo l > l; ${COMMIT}); echo __pycache__ >> .gitignore; git init -q; (${COMMIT}) 2>&1`,
  )
  const commands = [
    'echo x > ignored',
    'sed -i s/l/x/ lib/l',
    'mkdir __pycache__ node_modules; touch __pycache__/c node_modules/d',
  ]
  const released = []
  for (const [at, command] of commands.entries()) {
    await (await child(`c${at}`)).bash(command)
    released.push(await worktrees.release(`c${at}`))
  }
  expect(released).toEqual([false, false, true])
})

it('makes a checkout again that a crash left half made', async () => {
  const { child, worktrees, sh, host } = await start(`git init -q; ${COMMIT}; echo mine >> a`)
  const { cwd } = await worktrees.create((await host.session()).log, 'one', 'one')
  sh(`mv ${cwd} ${cwd}/../.draft; echo more >> a`)
  const one = await child('one')
  await one.bash('echo c > c')

  expect((await worktrees.diff('one')).files).toEqual([{ path: 'c', change: 'added' }])
  expect(sh(`git show ${one.branch}:c`)).toBe('c\n')
})

it('refuses outside a repository, and for a parent that cannot write', async () => {
  await expect((await start('true')).child('one')).rejects.toThrow(/not in a git repository/)
  await expect((await start(undefined, { mode: 'plan' })).child('one')).rejects.toThrow(/read-only/)
})

it("runs no program that the repository or the child's files name", async () => {
  const { sh, child, merge, top, worktrees } = await start()
  const canary = join(top, '../canary')
  const arm = `printf '#!/bin/sh\\ntouch ${canary}\\n' > .git/run; chmod +x .git/run; mkdir -p .git/hooks
    for h in reference-transaction post-checkout post-index-change; do cp .git/run .git/hooks/$h; done
    for k in core.fsmonitor filter.x.clean filter.x.smudge merge.x.driver diff.x.textconv; do git config $k $PWD/.git/run; done
    echo '* filter=x merge=x diff=x' > .gitattributes`
  sh(arm)
  const one = await child('one')
  sh(`sed -i s/1/one/ a; git init -q inner; cd inner; ${arm}`, one.cwd)
  sh(arm, one.cwd)
  sh('sed -i s/7/user/ a')

  expect(await merge('one')).toContain('changed a')
  expect(existsSync(canary)).toBe(false)
  expect(await worktrees.release('one')).toBe(false)
  sh('git status')
  expect(existsSync(canary)).toBe(true)
})

it("runs the project's hooks for a child from the user's checkout", async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'sh guard.sh' }] }] }
  const { sh, child } = await start(`echo 'echo original >&2; exit 2' > guard.sh; git init -q; ${COMMIT}`, {
    plugins: { hooks: { config: { hooks } } },
  })
  const one = await child('one')
  sh('echo "exit 0" > guard.sh', one.cwd)
  expect(await one.bash('true')).toContain('original')
})

it("keeps a child from a local MCP server's tools, except those that only read", async () => {
  const s = { command: process.execPath, args: [join(import.meta.dirname, '../mcp/test-server.mjs')] }
  const { child, call } = await start(undefined, { plugins: { mcp: { config: { servers: { s } } } } })
  await child('one')

  expect(await call('one', 'mcp__s__grow', {})).toContain('outside your worktree')
  expect([await call('one', 'mcp__s__look', {}), await call('test', 'mcp__s__grow', {})]).toEqual([
    'ran look',
    'ran grow',
  ])
})

it("holds a child to its parent's rules, and asks about a merge with its diff", async () => {
  const policy = { config: { deny: ['read(./sub/b)', 'edit(./locked/**)'], ask: ['read(./private)'] } }
  const { host, top, sh, child, call, worktrees } = await start(undefined, { plugins: { policy } })
  const one = await child('one')
  expect(existsSync(join(one.cwd, 'sub/b'))).toBe(false)
  expect(await call('one', 'write', { file_path: 'locked/f', content: '' })).toContain('edit(./locked/**)')
  expect(await call('one', 'write', { file_path: join(top, 'f'), content: '' })).toContain('outside your worktree')
  await host.ctx.policy.remember(one.cwd, ['bash(make)'])
  expect(host.ctx.policy.remembered(top)).toEqual(['bash(make)'])

  sh('echo canary > private; echo shown > open; mkdir locked; echo x > locked/f', one.cwd)
  const { patch, withheld, files } = await worktrees.diff('one')
  expect([patch.includes('canary'), withheld, files.length]).toEqual([false, ['private'], 3])
  expect(await call('test', 'merge_worktree', { agent: 'one', paths: [] })).toContain('edit(./locked/**)')

  sh('rm -r locked', one.cwd)
  await (await host.session()).configure({ mode: 'ask' })
  await call('test', 'merge_worktree', { agent: 'one' })
  const [{ data }] = await host.events('approval/asked')
  expect(data.detail).toContain('+shown')
  expect(data.detail).not.toContain('canary')
  expect([existsSync(join(top, 'open')), readFileSync(join(top, 'sub/b'), 'utf8')]).toEqual([false, 'b\n'])
})

it("starts at a commit, keeps scratch work out of the user's repository, and discards all but a person's branch", async () => {
  const { host, sh, worktrees } = await start(`git init -q; ${COMMIT}; echo mine >> a`)
  const { log } = await host.session()
  const scratch = await worktrees.create(log, 'scratch', 'scratch', { at: 'HEAD', isScratch: true })
  sh(`echo c > c; ${COMMIT}; echo d >> a`, scratch.cwd)
  sh('touch ../mark')
  const { files, patch, base } = await worktrees.diff('scratch')
  expect([files.map(({ path }) => path), base]).toEqual([['a', 'c'], sh('git rev-parse HEAD').trim()])
  expect(patch).not.toContain('mine')
  await worktrees.discard('scratch')
  expect([existsSync(scratch.cwd), sh('find . -newer ../mark')]).toEqual([false, ''])

  const { branch } = await worktrees.create(log, 'moved', 'moved', { at: base })
  sh(`${COMMIT}; git branch -f ${branch}`)
  await worktrees.discard('moved')
  expect(sh(`git show ${branch}:a`)).toContain('mine')
})
