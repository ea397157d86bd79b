import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, linkSync, mkdirSync, readdirSync, statSync, utimesSync, watch } from 'node:fs'
import { buffer, text } from 'node:stream/consumers'
import { textOf } from '@cinch/core/arbitrary'
import { calls, needs, Site, says, scriptedModel, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect } from 'vitest'
import { SSHD, type SshdOptions, startSshd } from '../src/ssh/testing'
import { Bench, type BenchOptions, CANARY, firstOutput, holder, lifeline, link, siteWithRepository } from './bench'

const it = needs('ssh', SSHD, 'bwrap', 'git')

/** `far` is the remote user and project. The workspace's path holds them only for the sshd, and is empty here. */
async function startRemote(far = new Site(), { config = {}, ...options }: BenchOptions = {}, server: SshdOptions = {}) {
  const path = far.root.join('远程 work')
  execFileSync('mkdir', [path])
  const mounts = { [path]: far.workspace.path, ...server.mounts }
  const sshd = await startSshd({ home: far.userHome.path, ...server, mounts })
  const plugins = { sandbox: { config }, ...options.plugins }
  const host = await startHost({
    only: ['sandbox', 'policy'],
    ...options,
    plugins,
    env: { ...options.env, ...sshd.env },
  })
  const url = sshd.url(path)
  return { far, path, url, sshd, host, bench: new Bench(host, host.ctx.policy.boundary({ cwd: url })) }
}

const codeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'ok',
    (error) => error.code ?? error,
  )

it('keeps the contract of files in a workspace that only the remote has', async () => {
  const { far, path, bench, sshd } = await startRemote(new Site({ 'a.txt': '甲', 'run.sh': 'old', 'd/x': '' }))
  const { workspace } = far
  const fs = await bench.fs()
  expect(await fs.readText('a.txt')).toBe('甲')

  chmodSync(workspace.join('run.sh'), 0o751)
  link('run.sh', workspace.join('alias'))
  await fs.write('alias', 'new')
  expect([workspace.read('run.sh'), statSync(workspace.join('run.sh')).mode & 0o777]).toEqual(['new', 0o751])
  linkSync(workspace.join('a.txt'), workspace.join('twin'))
  await fs.write('a.txt', '')
  expect(workspace.read('twin')).toBe('')

  const name = "new/-it's $(a)\n*"
  const bytes = Buffer.from(Uint8Array.from({ length: 2_500_000 }, (_, at) => at % 251))
  await fs.write(name, bytes)
  expect(workspace.bytes(name).equals(bytes) && (await fs.read(name)).equals(bytes)).toBe(true)
  expect(await buffer(await fs.stream(name, { start: 251, end: 253 }))).toEqual(Buffer.from([0, 1, 2]))
  expect(await fs.list('new')).toEqual([{ name: name.slice(4), kind: 'file' }])
  expect(await fs.stat(name)).toMatchObject({ kind: 'file', size: bytes.length })

  await fs.write('d\n/e/f', '')
  expect([workspace.has('d\n/e/f'), workspace.has('d/e')]).toEqual([true, false])

  await fs.mkdir('e/f')
  await fs.create('e/g')
  await fs.rename('e', 'h/i')
  expect((await fs.list('h/i')).map(({ kind }) => kind)).toEqual(['directory', 'file'])
  await fs.remove('h')
  await fs.remove('alias')
  expect([workspace.has('h'), workspace.has('alias'), workspace.has('run.sh')]).toEqual([false, false, true])

  execFileSync('mkfifo', [workspace.join('pipe')])
  chmodSync(workspace.join('run.sh'), 0o444)
  const failures = {
    ENOENT: fs.read('no/such'),
    EISDIR: fs.read('d'),
    ENOTDIR: fs.write('a.txt/b', ''),
    EEXIST: fs.rename('a.txt', 'd/x'),
    NOT_A_FILE: fs.read('pipe'),
    READ_ONLY_FILE: fs.write('run.sh', ''),
  }
  expect(await Promise.all(Object.values(failures).map(codeOf))).toEqual(Object.keys(failures))
  expect(readdirSync(path)).toEqual([])
  expect(sshd.logins()).toBe(1)
})

it("confines by the remote's home and repository, and hands it nothing of this machine's", async () => {
  const far = siteWithRepository()
  far.userHome.write('.ssh/id', CANARY)
  far.userHome.write('diary/today', CANARY)
  link(far.userHome.join('.ssh/id'), far.workspace.join('key'))
  chmodSync(far.workspace.write('bin/bash', '#!/bin/sh\nexit 1'), 0o755)
  const policy = { config: { deny: ['read(~/diary/**)'], addDirs: [far.userHome.path] } }
  const env = { NEAR_ONLY: CANARY }
  const { bench, path } = await startRemote(
    far,
    { env, plugins: { policy } },
    { env: { FAR: 'far', PATH: `${far.workspace.join('bin')}:${far.env.PATH}`, FAR_TOKEN: CANARY } },
  )
  const fs = await bench.fs()
  const tries = [fs.read('key'), fs.read('~/diary/today'), fs.write('.git/config', ''), fs.write('~/x', '')]
  expect(await Promise.all(tries.map(codeOf))).toEqual([
    'PATH_HIDDEN',
    'PATH_HIDDEN',
    'PATH_PROTECTED',
    'OUTSIDE_WORKSPACE',
  ])

  const output = await bench.attempt(
    'pwd; env; cat key ~/diary/today; echo >~/x; echo >.git/hooks/x; echo >.git/commondir',
  )
  expect(output).toContain(`${path}\n`)
  expect(output).toContain('FAR=far')
  expect(output).not.toContain(CANARY)
  expect(output).toContain('commondir is protected, so the change to it was undone')
  expect([far.userHome.has('x'), far.workspace.has('.git/hooks/x'), far.workspace.has('.git/commondir')]).toEqual([
    false,
    false,
    false,
  ])

  await fs.write('/tmp/note', 'private')
  expect(await bench.ok('cat /tmp/note; git commit -qm Second --allow-empty')).toBe('private')
  await bench.host.ctx.sandbox.forget('one')
  expect(await fs.stat('/tmp/note')).toBeUndefined()
})

it('carries many sessions on one connection, and ends their commands when it is lost', async () => {
  const { far, bench, sshd } = await startRemote()
  const sessions = Array.from({ length: 12 }, (_, at) => bench.with({}, `s${at % 3}`))
  const waiting = await Promise.all(sessions.map((one) => one.start('echo up; exec sleep 600')))
  expect(await Promise.all(waiting.map(firstOutput))).toEqual(sessions.map(() => 'up\n'))
  expect(await bench.run('echo out; echo err >&2; exit 255', { separateStderr: true })).toEqual({
    output: 'out\n',
    stderr: 'err\n',
    code: 255,
  })
  waiting[0]?.kill()
  expect(await waiting[0]?.exited).toEqual({ code: 143 })
  expect(sshd.logins()).toBe(1)

  for (const tier of ['workspace-write', 'danger-full-access'] as const) {
    execFileSync('rm', ['-f', far.workspace.join('lifeline')])
    const { ended } = lifeline(far)
    const command = await bench.with({ tier }).start(`${holder('setsid')}; echo begun; sleep 600`)
    await firstOutput(command)
    sshd.drop()
    expect(await codeOf(command.exited)).toBe('OUTCOME_UNKNOWN')
    await ended
  }
  const fs = await bench.fs()
  await fs.write('big', 'old')
  const draft = watch(far.workspace.path)
  const writing = codeOf(fs.write('big', Buffer.alloc(64 << 20)))
  await once(draft, 'change').finally(() => draft.close())
  sshd.drop()
  expect([await writing, await fs.readText('big')]).toEqual(['OUTCOME_UNKNOWN', 'old'])
  expect(await text((await bench.start('echo again')).output)).toBe('again\n')
})

it('locates a folder, and refuses a bad URL and a host key that is unknown or changed', async () => {
  const { far, sshd, host } = await startRemote()
  const { sandbox } = host.ctx
  const { folder } = sshd
  for (const url of ['ssh://-oBatchMode=no/x', 'ssh://-l@box/x', 'ssh://a b/x', 'ssh://box:0/x', '/x']) {
    expect(await codeOf(sandbox.locate(url)), url).toBe('BAD_URL')
  }
  const known = folder.read('known_hosts')
  const config = `StrictHostKeyChecking no\nForwardAgent yes\n${folder.read('config')}`
  folder.write('config', config)
  folder.write('known_hosts', '')
  await expect(sandbox.locate(sshd.url('/'))).rejects.toThrow(/is not known\. Run `ssh .*box`/)
  expect(folder.read('known_hosts')).toBe('')
  folder.write('known_hosts', `${known.split(' ')[0]} ${folder.read('user.pub')}`)
  await expect(sandbox.locate(sshd.url('/'))).rejects.toThrow(/has changed.*ssh-keygen -f/)
  folder.write('known_hosts', known)
  const jump = 'Host box\n  ProxyJump jump\nHost jump\n  HostKeyAlias stranger\n'
  folder.write('config', config + jump)
  expect(await codeOf(sandbox.locate(sshd.url('/')))).toBe('HOST_KEY_UNKNOWN')
  expect(sshd.logins()).toBe(0)

  folder.write('known_hosts', `${known}stranger ${folder.read('host.pub')}`)
  link(far.workspace.path, far.userHome.join('project'))
  expect(await sandbox.locate(sshd.url('/~/project/'))).toBe(sshd.url(far.workspace.path))
  expect(await codeOf(sandbox.locate(sshd.url('/~/none')))).toBe('NO_FOLDER')
})

it('asks before a command where there is no bubblewrap, and before repeating one that was lost', async () => {
  const pay = calls('bash', { command: 'echo paid >> ledger; echo begun; sleep 600' })
  const peek = calls('read', { file_path: '~/.ssh/id' })
  const model = scriptedModel([peek, calls('bash', { command: 'touch x' }), pay, pay, says('I will check.')])
  const site = new Site()
  site.userHome.write('.ssh/id', CANARY)
  const options = { model, only: undefined, allow: ['bash(echo *)', 'bash(sleep *)', 'edit(ledger)'] }
  const { far, url, sshd, host } = await startRemote(site, options, { mounts: { '/usr/bin/bwrap': '/dev/null' } })
  const session = await host.host.openSession({ id: 'far', cwd: url })
  const turn = await session.prompt('Pay.')
  for await (const item of turn) if (item.type === 'delta' && JSON.stringify(item).includes('begun\\n')) sshd.drop()
  expect(model.lastRequest.toolResults).toEqual([
    expect.stringContaining('hidden by the sandbox'),
    expect.stringContaining('On ssh://box, bubblewrap is not installed'),
    expect.stringContaining('OUTCOME_UNKNOWN'),
    expect.stringContaining('interrupted earlier'),
  ])
  expect([far.workspace.read('ledger'), far.workspace.has('x')]).toEqual(['paid\n', false])
})

it('sees the kind, size and time of remote files of any name as they are', async () => {
  const { far, bench } = await startRemote()
  const fs = await bench.fs()
  const name = textOf('a', ' ', '\n', '\\', '%n', '*', '8', '文').map((text) => `f${text}`)
  const entry = fc.record({ name, size: fc.option(fc.nat(99), { freq: 3 }), seconds: fc.nat() })
  let round = 0

  const property = fc.asyncProperty(fc.uniqueArray(entry, { selector: ({ name }) => name }), async (entries) => {
    const folder = `round${round++}`
    mkdirSync(far.workspace.join(folder))
    for (const { name, size, seconds } of entries) {
      const path = far.workspace.join(`${folder}/${name}`)
      if (size === null) mkdirSync(path)
      else far.workspace.write(path, 'x'.repeat(size))
      utimesSync(path, seconds, seconds)
      expect(await fs.stat(`${folder}/${name}`)).toMatchObject({ size: statSync(path).size, mtimeMs: seconds * 1000 })
    }
    const listed = entries.map(({ name, size }) => ({ name, kind: size === null ? 'directory' : 'file' }))
    expect(new Set(await fs.list(folder))).toEqual(new Set(listed))
  })
  await fc.assert(property, { seed: 1, numRuns: 6 })
})
