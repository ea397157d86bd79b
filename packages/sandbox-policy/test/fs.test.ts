import { execFileSync } from 'node:child_process'
import { chmodSync, chownSync, linkSync, lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { text } from 'node:stream/consumers'
import { finished } from 'node:stream/promises'
import { needs } from '@cinch/core/testing'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { hold, holdFolder } from '../src/fs/held'
import { CANARY, link, startBench } from './bench'

async function start(files = {}) {
  const bench = await startBench({ files })
  return { bench, fs: await bench.fs(), ...bench.site }
}

describe('reading', () => {
  it("keeps a session's temp files from another that has the same boundary", async () => {
    const { bench, fs } = await start()
    const { path, stream } = await fs.createTemp('out.txt')
    await finished(stream.end('mine'))
    expect(await fs.readText(path)).toBe('mine')
    await expect((await bench.with({}, 'two').fs()).readText(path)).rejects.toMatchObject({ code: 'PATH_HIDDEN' })
  })

  it('gives files, ranges, listings and facts', async () => {
    const big = 'x'.repeat(1_000_000)
    const { fs, workspace } = await start({ '文档/a.txt': 'hello', big })
    link('文档', workspace.join('docs'))
    link('nowhere', workspace.join('dangling'))
    expect(await fs.readText('docs/a.txt')).toBe('hello')
    expect(await fs.readText('big')).toBe(big)
    expect(await text(await fs.stream('docs/a.txt', { start: 1, end: 3 }))).toBe('ell')
    expect(await fs.stat('docs/a.txt')).toMatchObject({ kind: 'file', size: 5 })
    expect(await fs.stat('missing/below')).toBeUndefined()
    expect(Object.fromEntries((await fs.list('.')).map(({ name, kind }) => [name, kind]))).toEqual({
      ...{ big: 'file', dangling: 'other', docs: 'directory', 文档: 'directory' },
    })
  })

  it('resolves as the kernel does, also past the end of what exists', async () => {
    const { fs, workspace, root, userHome } = await start()
    mkdirSync(root.join('outside/deep'), { recursive: true })
    link('../outside/deep', workspace.join('vendor'))
    link('loop', workspace.join('loop'))
    expect(await fs.resolve('vendor/../new/file')).toBe(root.join('outside/new/file'))
    expect(await fs.resolve('~/a')).toBe(userHome.join('a'))
    await expect(fs.resolve('loop')).rejects.toMatchObject({ code: 'ELOOP' })
  })

  it('refuses what is no regular file, and keeps system codes', async () => {
    const { fs, workspace } = await start()
    execFileSync('mkfifo', [workspace.join('pipe')])
    await expect(fs.read('pipe')).rejects.toMatchObject({ code: 'NOT_A_FILE' })
    await expect(fs.write('pipe', '')).rejects.toMatchObject({ code: 'NOT_A_FILE' })
    await expect(fs.read('.')).rejects.toMatchObject({ code: 'EISDIR' })
    await expect(fs.read('missing')).rejects.toMatchObject({ code: 'ENOENT' })
  })

  it('finds no way to a hidden file through a link', async () => {
    const { bench, workspace, userHome } = await start()
    userHome.write('.ssh/id', CANARY)
    link(userHome.join('.ssh'), workspace.join('keys'))
    const fs = await bench.fs()
    for (const use of [fs.read, fs.stream, fs.stat, fs.list]) {
      await expect(use.call(fs, 'keys/id')).rejects.toMatchObject({ code: 'PATH_HIDDEN' })
    }
    expect(await (await bench.with({ tier: 'danger-full-access' }).fs()).readText('keys/id')).toBe(CANARY)
  })
})

describe('writing', () => {
  it('makes folders, and replaces a file in one step with its mode and owner', async () => {
    const { fs, workspace } = await start({ 'run.sh': 'old' })
    const file = workspace.join('run.sh')
    if (process.getuid?.() === 0) chownSync(file, 1234, 4321)
    chmodSync(file, 0o751)
    const { mode, uid, gid } = statSync(file)
    const earlierReader = await fs.stream('run.sh')
    await fs.write('run.sh', 'new')
    await fs.write('a/b/c.txt', 'deep')
    expect([await text(earlierReader), workspace.read('run.sh'), workspace.read('a/b/c.txt')]).toEqual([
      'old',
      'new',
      'deep',
    ])
    expect(statSync(file)).toMatchObject({ mode, uid, gid })
    expect(readdirSync(workspace.path)).toEqual(['a', 'run.sh'])
  })

  it('keeps symbolic and hard links', async () => {
    const { fs, workspace } = await start({ 'real.md': 'old and long' })
    link('real.md', workspace.join('link.md'))
    linkSync(workspace.join('real.md'), workspace.join('twin.md'))
    await fs.write('link.md', 'new')
    expect(lstatSync(workspace.join('link.md')).isSymbolicLink()).toBe(true)
    expect([workspace.read('real.md'), workspace.read('twin.md')]).toEqual(['new', 'new'])
  })

  it('refuses a read-only file, and leaves no draft after a failure', async () => {
    const { fs, workspace } = await start({ locked: 'old', open: 'old' })
    chmodSync(workspace.join('locked'), 0o444)
    await expect(fs.write('locked', 'new')).rejects.toMatchObject({ code: 'READ_ONLY_FILE' })
    await expect(fs.write('open', 42 as never)).rejects.toThrow()
    await expect(fs.write('open/below', '')).rejects.toThrow(workspace.join('open'))
    expect(readdirSync(workspace.path).map((name) => workspace.read(name))).toEqual(['old', 'old'])
  })

  it('says what to do when the disk fails it, and does not name its draft', async () => {
    const { fs, workspace } = await start({ old: 'old' })
    const handle = await open(workspace.join('old'))
    const sync = vi.spyOn(Object.getPrototypeOf(handle), 'datasync')
    onTestFinished(() => sync.mockRestore())
    await handle.close()
    for (const [code, advice] of Object.entries({ ENOSPC: 'free space', EROFS: 'somewhere else', EIO: 'Retry' })) {
      sync.mockRejectedValueOnce(Object.assign(new Error(`${code}: '.cinch-draft.tmp'`), { code }))
      const message = expect.stringMatching(`^${workspace.join('new')} was not written: [^/']*${advice}`)
      await expect(fs.write('new', '')).rejects.toMatchObject({ code, message })
    }
    expect(readdirSync(workspace.path)).toEqual(['old'])
  })

  it("makes no file of a folder's name", async () => {
    const { fs, workspace } = await start()
    for (const path of ['new/', 'new/.', 'new/below/..']) await expect(fs.write(path, '')).rejects.toThrow('mkdir')
    expect(readdirSync(workspace.path)).toEqual([])
  })

  it('stays inside, through links and dangling links too', async () => {
    const { bench, fs, workspace, root } = await start()
    mkdirSync(root.join('outside'))
    link('../outside', workspace.join('vendor'))
    link('../outside/new', workspace.join('dangling'))
    for (const path of ['../outside/new', 'vendor/new', 'dangling', '../work-too/new']) {
      await expect(fs.write(path, '')).rejects.toMatchObject({ code: 'OUTSIDE_WORKSPACE' })
    }
    expect(readdirSync(root.join('outside'))).toEqual([])
    await expect((await bench.with({ tier: 'read-only' }).fs()).write('a', '')).rejects.toMatchObject({
      code: 'READ_ONLY',
    })
  })

  it('starts a temp file in place of a link, not through it', async () => {
    const { fs, root } = await start()
    link(root.write('outside', 'old'), `${fs.tempDir}/out.txt`)
    const { path, stream } = await fs.createTemp('out.txt')
    await finished(stream.end('new'))
    expect([await fs.readText(path), root.read('outside')]).toEqual(['new', 'old'])
  })
})

describe('a link swapped in after the check', () => {
  it('is noticed when the path is opened', async () => {
    const { workspace, root } = await start()
    root.write('outside/file', CANARY)
    link('../outside', workspace.join('folder'))
    expect(() => hold(workspace.join('folder/file'))).toThrow('changed while it was being opened')
    expect(() => holdFolder(workspace.join('folder/new'))).toThrow()
    expect(readdirSync(root.join('outside'))).toEqual(['file'])
  })

  needs('bwrap')('never leads a file tool astray, however often a background command swaps it', async () => {
    const { bench, workspace, userHome } = await start({ 'real/id': 'plain' })
    userHome.write('.ssh/id', CANARY)
    link(userHome.join('.ssh'), workspace.join('fake'))
    const swap =
      'for (;;) for (const name of ["real", "fake"]) try { r(name, "x"); r("x", name) } catch { fs.existsSync(name) || r("x", name) }'
    const swapper = await bench.start(`node -e 'const r = fs.renameSync; ${swap}'`)
    const fs = await bench.fs()
    const seen = new Set<string>()
    for (let tries = 0; tries < 2000 || !seen.has('plain') || !seen.has('PATH_HIDDEN'); tries++) {
      seen.add(await fs.readText('x/id').catch(({ code }) => code))
    }
    swapper.kill()
    await swapper.exited
    expect(seen).not.toContain(CANARY)
  })
})
