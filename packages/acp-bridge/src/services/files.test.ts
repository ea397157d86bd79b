import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Site } from '@cinch/core/testing'
import { expect, it, onTestFinished, vi } from 'vitest'
import { startEditor } from './testing'

const BOTH = { readTextFile: true, writeTextFile: true }
const fail = (code, message) => Promise.reject(Object.assign(new Error(message), { code }))

/** Like most editors, it shows a file with no BOM and with LF ends. It saves just what it is sent. */
async function start(files, { fs = BOTH, site = new Site(files), params = {}, ...options } = {}) {
  const { host, open } = await startEditor({ site, ...options })
  const editor = {
    buffers: {},
    asked: [],
    read: async (path) => {
      if (!(basename(path) in editor.buffers) && !existsSync(path)) return fail(-32002, 'Not found')
      return { content: editor.buffers[basename(path)] ?? readFileSync(path, 'utf8').replace(/^\ufeff|\r/g, '') }
    },
    write: async (path, content) => {
      delete editor.buffers[basename(path)]
      writeFileSync(path, content)
    },
  }
  const request = (method, { path, content }) => {
    editor.asked.push(`${method} ${path}`)
    return method === 'fs/read_text_file' ? editor.read(path) : editor.write(path, content)
  }
  const thread = await open('test', { capabilities: { fs }, request, params })
  const read = (file_path = 'f') => thread.call('read', { file_path })
  const write = (file_path, content) => thread.call('write', { file_path, content })
  const edit = (old_string, new_string) => thread.call('edit', { file_path: 'f', old_string, new_string })
  return { ...thread, host, open, editor, read, write, edit, workspace: host.workspace }
}

it('reads, previews and edits what is unsaved, and a rewind keeps it', async () => {
  const { editor, read, edit, workspace, session, host, ...thread } = await start({ f: 'one\n' })
  await read()
  editor.buffers.f = 'one\ntyped\n'
  expect(await edit('one', '1')).toContain('STALE')
  editor.buffers.f = 'one\ntyped more\n'
  expect(await read()).toBe('1\tone\n2\ttyped more')

  await session.configure({ mode: 'ask', attended: true })
  const turn = await thread.start('edit', { file_path: 'f', old_string: 'one', new_string: '1' })
  const { data } = await host.waitFor('approval/asked')
  expect(data.detail).toContain('-one\n+1\n typed more')
  expect(workspace.read('f')).not.toContain('more')
  await session.decide(data, { decision: 'allow' })
  await turn.result
  expect(workspace.read('f')).toBe('1\ntyped more\n')

  await session.rewind()
  expect(workspace.read('f')).toBe('one\ntyped more\n')
})

it('serves only the session that it was given to, until that closes', async () => {
  const { editor, read, open, close } = await start({ f: 'saved' })
  editor.buffers.f = 'typed'
  expect(await (await open('other')).call('read', { file_path: 'f' })).toBe('1\tsaved')
  await close()
  expect(await read()).toBe('1\tsaved')
})

it.each([
  ['a BOM and CRLF', '\ufeffa\r\nb\r\n', undefined, '\ufeffA\r\nb\r\n'],
  ['mixed line ends', 'a\r\nb\nc\r\n', undefined, 'A\r\nb\nc\r\n'],
  ['a BOM and CRLF around unsaved text', '\ufeffa\r\n', 'a\n你好\n', '\ufeffA\r\n你好\r\n'],
])('keeps %s', async (_name, saved, unsaved, expected) => {
  const { editor, read, edit, workspace } = await start({ f: saved })
  if (unsaved) editor.buffers.f = unsaved
  await read()
  await edit('a', 'A')
  expect(workspace.read('f')).toBe(expected)
  expect(editor.asked).toContain(`fs/write_text_file ${workspace.join('f')}`)
  expect(await edit('A', 'a')).toContain('Edited')
})

it('keeps GBK, binary files and what is out of bounds away from the editor', async () => {
  const gbk = (name) => Buffer.concat([Buffer.from(`${name} = `), Buffer.from('c4e3bac3', 'hex')])
  const site = new Site({ f: gbk('x'), blob: Buffer.from([0, 1, 2, 255, 0, 7]), '.mcp.json': '{}', '.env': 'A=1' })
  symlinkSync(site.userHome.write('.ssh/id', 'canary'), site.workspace.join('link'))
  const { editor, read, write, edit, workspace } = await start({}, { site, deny: ['read(.env)'] })
  expect(await read()).toContain('你好')
  await edit('x', 'y')
  expect(workspace.bytes('f')).toEqual(gbk('y'))
  expect(await read('blob')).toContain('BINARY')
  for (const path of ['link', '.env']) expect(await read(path)).toContain('DENIED')
  expect(await write('.mcp.json', '[]')).toContain('DENIED')
  expect(await read(site.root.write('outside', 'text'))).toBe('1\ttext')
  expect(editor.asked).toEqual([])
})

it('makes new files through the editor, by the path that it knows, and not over an unsaved one', async () => {
  const site = new Site()
  symlinkSync(site.workspace.path, site.root.join('alias'))
  const { editor, read, write, workspace } = await start({}, { site, params: { cwd: site.root.join('alias') } })
  expect(await write('new', 'text')).toContain('Created')
  expect(editor.asked.at(-1)).toBe(`fs/write_text_file ${site.root.join('alias/new')}`)
  editor.buffers.draft = 'typed'
  expect(await read('draft')).toBe('1\ttyped')
  editor.buffers.unread = 'typed'
  expect(await write('unread', 'text')).toContain('NOT_READ')
  expect(workspace.read('new')).toBe('text')
})

it('takes no for an answer, and uses the disk where the editor merely cannot', async () => {
  const { editor, read, edit, write, workspace } = await start({ f: 'old' })
  editor.read = editor.write = () => fail(-32603, 'Permission denied')
  expect(await read()).toMatch(/EDITOR_REFUSED.*did not read/)
  expect(await read('missing')).not.toContain('EDITOR_REFUSED')
  editor.read = () => fail(-32002, 'Not found')
  expect(await read()).toBe('1\told')
  expect(await edit('old', 'new')).toMatch(/EDITOR_REFUSED.*Permission denied/)
  await write('new', 'text')
  expect([workspace.read('f'), workspace.has('new')]).toEqual(['old', false])
  editor.write = () => fail(-32601, 'Method not found')
  await edit('old', 'new')
  expect(workspace.read('f')).toBe('new')
})

it('saves what the editor only took into its buffer, and leaves what it formatted', async () => {
  const { editor, read, edit, workspace } = await start({ f: 'a' })
  editor.write = async () => {}
  await read()
  await edit('a', 'b')
  expect(workspace.read('f')).toBe('b')
  editor.write = async (path, content) => writeFileSync(path, `${content};`)
  await edit('b', 'c')
  expect(await edit('c', 'd')).toContain('STALE')
  expect(workspace.read('f')).toBe('c;')
})

it('does not take a buffer that lags behind the disk for unsaved work', async () => {
  const { editor, read, edit, workspace } = await start({ f: 'a' }, { fs: { readTextFile: true } })
  editor.buffers.f = 'a'
  await read()
  workspace.write('f', 'by a command')
  expect(await read()).toBe('1\tby a command')
  editor.buffers.f = 'typed'
  await read()
  await edit('typed', 'edited')
  expect(await read()).toBe('1\tedited')
  expect(editor.asked.join()).not.toContain('write_text_file')
})

it('stops at a cancel while the editor is asked, and writes nothing', async () => {
  const { editor, session, workspace, ...thread } = await start({})
  const asked = new Promise((resolve) => {
    editor.write = () => new Promise(() => resolve(true))
  })
  const turn = await thread.start('write', { file_path: 'f', content: 'text' })
  await asked
  await session.cancel()
  expect([(await turn.result).outcome, workspace.has('f')]).toEqual(['cancelled', false])
})

it('reads the disk when the editor never answers, says so, and writes nothing behind its back', async () => {
  const { editor, read, edit, notices, workspace } = await start({ f: 'old' })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  editor.read = () => new Promise(() => setImmediate(() => vi.advanceTimersByTime(10_000)))
  expect(await read()).toBe('1\told')
  expect(await edit('old', 'new')).toContain('EDITOR_SILENT')
  expect(await notices()).toEqual([expect.stringContaining('did not answer')])
  expect([workspace.read('f'), editor.asked.length]).toEqual(['old', 1])
})
