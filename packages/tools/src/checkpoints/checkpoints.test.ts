import { execFileSync } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { readdirSync, symlinkSync, utimesSync } from 'node:fs'
import { hostname } from 'node:os'
import { z } from '@cinch/core'
import { textOf } from '@cinch/core/arbitrary'
import { calls, needs, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect } from 'vitest'
import { indexLines, parseEntries, withPermissions } from './files'

const it = needs('git')
/** Returns once the disk's clock has moved on, so that what follows has a later time than what went before. */
const TICK = 't=$(date +%s%3N); until touch ~/tick; (($(date -r ~/tick +%s%3N) > t + 25)); do :; done'
const COMMIT = 'git -c user.name=t -c user.email=t@t commit -qm t'

/** Its tool runs a script with no sandbox or policy in the way, so that a turn can do anything to the files. */
async function start(setUp = '', { site = new Site(), config = {}, ...options } = {}) {
  const sh = (script) =>
    execFileSync('bash', ['-ec', script], {
      cwd: site.workspace.path,
      env: site.env,
      encoding: 'latin1',
      stdio: 'pipe',
    })
  sh(setUp)
  const replies = []
  const apply = (ctx) =>
    ctx.tools.register({
      name: 'sh',
      description: '.',
      input: z.object({ script: z.string() }),
      run: ({ script }) => agent.gates[script]?.() ?? sh(script),
    })
  const plugins = { sh: { use: { inject: ['tools'], apply } }, checkpoints: { config } }
  const model = scriptedModel(() => {
    while (typeof replies[0] === 'string') sh(`${TICK}; ${replies.shift()}; ${TICK}`)
    return replies.shift() ?? says('done')
  })
  const agent = {
    sh,
    site,
    /** A string among them is what the user does while the model thinks. */
    replies,
    /** Scripts that the test itself plays. */
    gates: {},
    host: await startHost({ site, model, plugins, sandbox: 'danger-full-access', ...options }),
    /** Every path with its kind, permissions, link target and content. */
    state: (folder = '.') =>
      sh(
        `cd ${folder}; find . -mindepth 1 -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} \\; | sort`,
      ),
    async turn(script, id = 'test') {
      replies.push(calls('sh', { script }))
      await agent.host.run('Go.', id)
      expect((await agent.host.events('tool/result', id)).at(-1).data).not.toHaveProperty('error')
    },
    async crash(script) {
      replies.push(calls('sh', { script }))
      await agent.host.prompt()
      await agent.restart()
    },
    async restart() {
      await agent.host.crashed
      agent.host = await agent.host.restart()
    },
    rewind: async (options = {}, id = 'test') => (await agent.host.session(id)).rewind(options),
    /** Everything that the store holds. */
    stored: () =>
      sh('for s in "$CINCH_HOME"/checkpoints/*/; do git --git-dir="$s" cat-file --batch-all-objects --batch; done'),
  }
  return agent
}

it('restores a plain folder exactly, and an undo restores what the turn left', async () => {
  const agent =
    await start(`mkdir -p dir/sub was-dir to/fill to/remove; echo 1 > dir/sub/gone; echo 2 > was-dir/f; echo 3 > was-file
    printf 'a\\r\\nb\\n$Id$' > crlf; echo '* text eol=lf ident' > .gitattributes; echo s > private; chmod 600 private
    echo 4 > 说明.md; echo 5 > $'odd\\n"*\\xff'; echo 6 > ./-r; echo 7 > run; ln -s run link; echo 8 > mode`)
  const before = agent.state()
  await agent.turn(`rm -r dir was-dir was-file private 说明.md odd* ./-r link; echo x > was-dir; echo x > crlf
    rmdir to/remove; touch to/fill/f; mkdir -p made/empty was-file/deep new/er; echo x > was-file/deep/f; echo x > new/er/f; chmod +x run; ln -s crlf link; chmod 640 mode`)
  const after = agent.state()

  expect((await agent.rewind()).warnings).toEqual([])
  expect(agent.state()).toBe(before)
  await agent.rewind({ undo: true })
  expect(agent.state()).toBe(after)
})

it('never writes through a link', async () => {
  const agent = await start(
    'git init -q; mkdir dir ~/out; echo in > dir/f; echo in > g; git add .; echo canary | tee ~/out/{f,g}',
  )
  const [before, outside] = [agent.state(), agent.state('~/out')]
  await agent.turn('rm -r dir g; ln -s ~/out dir; ln -s ~/out/g g')

  await agent.rewind()

  expect([agent.state(), agent.state('~/out')]).toEqual([before, outside])
  expect(agent.stored()).not.toContain('canary')
})

it("leaves the user's git alone, runs nothing of it, and reaches into nested repositories", async () => {
  const agent = await start(`git init -q; echo 1 > a; echo '*.log' > .gitignore; echo 2 > kept.log; git add -f .
    for r in module nested; do git init -q $r; echo 3 > $r/f; (cd $r; git add f; ${COMMIT}); done
    git add module; ${COMMIT}; echo staged > a; git add a; echo '* filter=x' > .gitattributes
    mkdir ~/bin; printf '#!/bin/sh\\ntouch ~/ran' > ~/bin/git; chmod +x ~/bin/git
    for scope in --global --local; do git config $scope core.fsmonitor ~/bin/git; git config $scope filter.x.clean ~/bin/git; done`)
  const [before, git] = [agent.state(), agent.state('.git')]
  await agent.turn('echo x | tee a kept.log {module,nested}/{f,new}')

  await agent.rewind()

  expect([agent.state(), agent.state('.git'), agent.site.userHome.has('ran')]).toEqual([before, git, false])
})

it("keeps to a subfolder, under its repository's ignore rules and the user's", async () => {
  const agent = await start(`git init -q ..; echo '*.log' > ../.gitignore; echo '*.a' > ../.git/info/exclude
    echo '*.b' > ~/ignore; git config --global core.excludesFile '~/ignore'; echo 1 > f`)
  await agent.turn('echo x | tee f x.log x.a x.b ../above')

  const { files, warnings } = await agent.rewind()

  expect(files).toEqual([{ path: 'f', change: 'restored' }])
  expect(warnings).toEqual([expect.stringContaining('x.a, x.b, x.log')])
})

it('covers a linked worktree, and a repository whose index it cannot read', async () => {
  for (const setUp of [
    `git init -q ~/main; cd ~/main; echo 1 > f; echo f > .gitignore; git add -f .; ${COMMIT}; git worktree add -q $OLDPWD`,
    'git init -q; echo 1 > f; git add f; echo damaged > .git/index',
  ]) {
    const agent = await start(setUp)
    await agent.turn('echo 2 > f')

    await agent.rewind()

    expect(agent.sh('cat f')).toBe('1\n')
  }
})

it('covers a folder that the repository around it ignores', async () => {
  const agent = await start(`git init -q ..; echo '*' > ../.gitignore; echo 1 > f`)
  await agent.turn('echo 2 > f')

  await agent.rewind()

  expect(agent.sh('cat f')).toBe('1\n')
})

it('deletes no ignored file, also when the turn changed .gitignore', async () => {
  const agent = await start(
    `printf '.env\\ndist\\n*.log' > .gitignore; mkdir dist logs; echo 1 | tee .env dist/a logs/a.log f`,
  )
  await agent.turn(`printf 'f\\nout\\n*.log' > .gitignore; echo 2 | tee f out logs/new`)

  await agent.rewind()

  expect(agent.sh('cat .env dist/a f out; ls logs')).toBe('1\n1\n1\n2\na.log\n')
})

it("keeps the user's edits to other files, and overwrites those to the same file only by force", async () => {
  const agent = await start('echo 1 | tee a b c')
  await agent.turn('echo 2 | tee a b')
  agent.sh('echo between | tee a c')
  await agent.turn('echo 3 >> a', 'test')
  await agent.turn('echo other > d', 'other')
  agent.sh('echo mine > b')
  const edited = agent.state()

  await expect(agent.rewind({ turns: 2 })).rejects.toThrow('later edits: a, b.')
  expect(agent.state()).toBe(edited)
  await agent.rewind({ turns: 2, force: true })
  expect(agent.sh('cat a b c d')).toBe('1\n1\nbetween\nother\n')
  await agent.rewind({ undo: true })
  expect(agent.state()).toBe(edited)
})

it('does not take an edit that was made while the model thought for its own', async () => {
  const site = new Site({ mine: 'old' })
  const edit = () => {
    const later = new Date(Date.now() + 1000)
    utimesSync(site.workspace.write('mine', 'new'), later, later)
    return says('.')
  }
  const host = await startHost({ site, model: scriptedModel([calls('write', { file_path: 'a', content: 'x' }), edit]) })
  await host.run()

  await expect((await host.session()).rewind()).rejects.toThrow('later edits: mine.')
})

it("refuses to put a file where the user's folder now is", async () => {
  const agent = await start('echo 1 > a')
  await agent.turn('rm a')
  agent.sh('mkdir a; echo mine > a/b')

  await expect(agent.rewind()).rejects.toThrow('a/b')
})

for (const [script, message] of [
  ['mv data dataset', 'gone and was never saved (data): dataset/a'],
  ['gzip big', 'gone and was never saved (big): big.gz'],
  ['mv data/a a', 'what no checkpoint holds: a.'],
  ['mv data/a kept', 'what no checkpoint holds: kept.'],
]) {
  it(`discards the only copy of an unsaved file only by force, after ${script}`, async () => {
    const setUp = `echo /data > .gitignore; mkdir data; echo 1 > data/a; echo 2 > kept; yes | head -9999 > big; ${TICK}`
    const agent = await start(setUp, { config: { maxFileMb: 0.001 } })
    await agent.turn(script)
    await agent.turn('echo 3 > later')

    await expect(agent.rewind({ turns: 2 })).rejects.toThrow(message)
    expect((await agent.rewind({ turns: 2, force: true })).warnings.join()).not.toContain('left as they are')
  })
}

it('sees edits, moves and deletions between calls, though the next call covers their traces', async () => {
  const agent = await start('mkdir src; echo 1 | tee src/a old f', { config: { pauseFactor: 0 } })
  const sh = (script) => calls('sh', { script })
  agent.replies.push(sh('touch x'), 'mv src lib; rm old; echo mine >> f', sh('echo 2 >> f; touch y lib/y'))
  await agent.host.run()

  const { message } = await agent.rewind().catch((error) => error)

  expect(
    message
      .match(/edits: (.*?)\. /)[1]
      .split(', ')
      .sort(),
  ).toEqual(['f', 'lib/a', 'old', 'src/a'])
})

it('sees an edit to the file that a call names, however short the pause', async () => {
  const agent = await start('', { config: { pauseFactor: 1e9 } })
  const edit = calls('edit', { file_path: 'f', old_string: 'mine', new_string: 'ours' })
  agent.replies.push(calls('sh', { script: 'touch x' }), 'echo mine > f', calls('read', { file_path: 'f' }), edit)
  await agent.host.run()

  expect(agent.sh('cat f')).toBe('ours\n')
  await expect(agent.rewind()).rejects.toThrow('later edits: f.')
})

it("does not take another session's turn or rewind for its own, nor rewind under a running one", async () => {
  const agent = await start()
  const gate = new EventEmitter()
  agent.gates.wait = () => gate.emit('started') && once(gate, 'finish')
  await agent.turn('echo 1 > earlier', 'earlier')
  const long = agent.turn('wait')
  await once(gate, 'started')
  await agent.turn('echo 2 > theirs', 'other')

  await expect(agent.rewind({}, 'earlier')).rejects.toThrow('session test is changing')
  await agent.rewind({ force: true }, 'earlier')
  gate.emit('finish')
  await long
  await expect(agent.rewind()).rejects.toThrow('later edits: theirs, earlier.')
})

for (const isResumed of [false, true]) {
  it(`does not take what follows a crash for the cut call (resumed: ${isResumed})`, async () => {
    const agent = await start('echo 1 | tee a b', { crashBefore: 'tool/result' })
    await agent.crash('echo 2 > a')
    agent.sh(`${TICK}; echo mine | tee b new; ${TICK}`)
    agent.replies.push(calls('sh', { script: 'echo 3 >> b' }))
    if (isResumed) await agent.host.resume()

    await expect(agent.rewind()).rejects.toThrow('later edits: b, new.')
  })
}

it('rewinds without a flag after a crash at any commit that follows a checkpoint', async () => {
  let left = Infinity
  const crashBefore = (rows) =>
    (left < Infinity || rows[0].type === 'tool/result') && (left = Math.min(left, at) - 1) < 0
  const agent = await start('echo 1 | tee a b')
  const before = agent.state()
  let at = 0
  for (let hasCrashed = true; hasCrashed; at++) {
    left = Infinity
    agent.host = await agent.host.restart({ crashBefore })
    agent.replies.splice(0, 2, calls('sh', { script: 'echo 2 > a; rm b' }), calls('sh', { script: 'echo 3 > c' }))
    hasCrashed = await agent.host.run().then(
      () => false,
      () => true,
    )
    agent.host = await agent.host.restart()

    await agent.rewind()
    expect(agent.state(), `commit ${at}`).toBe(before)
  }
  expect(at).toBeGreaterThan(7)
  expect((await agent.host.host.verifySession('test')).problem).toBeUndefined()
})

it('finishes a rewind that crashed, past stale locks, and still has the edits that it overwrote', async () => {
  const agent = await start('echo 1 > a', { crashBefore: 'session/rewound' })
  await agent.turn('echo 2 > a')
  agent.sh('echo mine > a')
  await expect(agent.rewind({ force: true })).rejects.toThrow('crashed')
  await agent.restart()
  const store = agent.sh('echo -n "$CINCH_HOME"/checkpoints/*/').slice(0, -1)
  symlinkSync(`${agent.sh('echo -n $$')}@${hostname()}`, `${store}.lock`)
  agent.sh(`touch ${store}/index.lock; echo damaged > ${store}/index`)

  await agent.rewind()
  expect(agent.sh('cat a')).toBe('1\n')
  await agent.rewind({ undo: true })
  expect(agent.sh('cat a')).toBe('mine\n')
})

it('copies neither credentials nor its own data from a home folder', async () => {
  const site = new Site()
  Object.assign(site.env, { HOME: site.workspace.path, CINCH_HOME: site.workspace.join('data') })
  const agent = await start('mkdir .ssh data; echo canary | tee .ssh/id_rsa data/key; echo plain > a', { site })
  await agent.turn('echo 2 > a')

  expect(agent.stored()).toContain('plain')
  expect(agent.stored()).not.toMatch(/canary|sessions\.db/)
})

it('says when files cannot be restored', async () => {
  for (const [config, reason] of [
    [{ git: '/no/git' }, 'git is not installed'],
    [{ maxFiles: 1 }, 'over 1 file'],
    [{ maxTotalMb: 0.001 }, 'over 0.001 MB'],
    [{ maxFileMb: 0.001 }, 'not restored: big'],
  ]) {
    const agent = await start('seq 1000 > big; touch small', { config })
    await agent.turn('echo shrunk > big')

    expect((await agent.rewind()).warnings).toEqual([expect.stringContaining(reason)])
    expect(agent.sh('cat big')).toBe('shrunk\n')
  }
})

it("takes one checkpoint before a turn's first change, and none for reading", async () => {
  const write = (file_path) => calls('write', { file_path, content: 'x' })
  const model = scriptedModel([calls('read', { file_path: 'a' }), says('.'), write('a'), write('b')])
  const host = await startHost({ model, files: { a: 'old' } })
  await host.run()
  expect(host.site.home.has('checkpoints')).toBe(false)
  await host.run()

  const [[taken, ...more], [left]] = [await host.events('checkpoint/taken'), await host.events('checkpoint/left')]
  expect(more).toEqual([])
  expect(await host.ctx.checkpoints.changes(host.workspace.path, taken.data.tree, left.data.tree)).toEqual([
    { path: 'a', change: 'changed' },
    { path: 'b', change: 'added' },
  ])
  expect(`${await host.ctx.checkpoints.read(host.workspace.path, taken.data.tree, 'a')}`).toBe('old')
})

it("removes a session's checkpoints with it, and keeps a fork's", async () => {
  const agent = await start('echo first > a')
  await agent.turn('echo second > a')
  await (await agent.host.session()).fork({ id: 'fork' })
  await agent.turn('echo private > a')
  agent.sh('echo second > a')

  await agent.host.ctx.sessions.remove('test')
  expect(agent.stored()).not.toContain('private')
  await agent.rewind({}, 'fork')
  expect(agent.sh('cat a')).toBe('first\n')
  await agent.host.ctx.sessions.remove('fork')
  expect(readdirSync(agent.site.home.join('checkpoints'))).toEqual(['pruned'])
})

it('removes what only a deleted session had, from a workspace that is large enough to be packed', async () => {
  const agent = await start('echo private > a; for n in {1..1000}; do echo $n > f$n; done')
  await agent.turn('echo first > a', 'deleted')
  expect(agent.stored()).toContain('private')
  const before = agent.sh('cat *')
  await agent.turn('echo second > a; rm f1*')

  await agent.host.ctx.sessions.remove('deleted')
  await agent.rewind()

  expect(agent.stored()).not.toContain('private')
  expect(agent.sh('cat *')).toBe(before)
})

it('prunes by count and by age', async () => {
  const agent = await start('echo v0 > a', { config: { keep: 4 } })
  for (const version of [1, 2, 3, 4]) await agent.turn(`echo v${version} > a`)
  expect(agent.stored().match(/^v\d$/gm).sort()).toEqual(['v1', 'v2', 'v3', 'v4'])

  for (const file of agent.sh('ls "$CINCH_HOME"/checkpoints/{pruned,*/kept/*/*}').trim().split('\n'))
    utimesSync(file, 0, 0)
  await agent.turn('echo v5 > a')

  expect(agent.stored().match(/^v\d$/gm).sort()).toEqual(['v4', 'v5'])
  expect((await agent.rewind({ turns: 2 })).warnings).toEqual([expect.stringContaining('pruned')])
})

it("reads back git's index lines, whatever the paths hold", () => {
  const entry = fc.record({ mode: fc.constant('100644'), id: fc.constant('a'.repeat(40)), permissions: fc.nat(0o777) })
  const property = fc.property(fc.dictionary(textOf('a', '\t', '\n', ' ', '"', '\xe5', '/a'), entry), (entries) => {
    const files = new Map(Object.entries(entries).map(([path, entry]) => [`x${path}`, { ...entry }]))
    expect(withPermissions(parseEntries(indexLines(files).split('\0').slice(0, -1)))).toEqual(files)
  })
  fc.assert(property, { seed: 1 })
})
