import { chmodSync, lstatSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { REDACTED } from '@cinch/core'
import { calls } from '@cinch/core/testing'
import fc from 'fast-check'
import { encode } from 'iconv-lite'
import { describe, expect, it } from 'vitest'
import { afterReading, startAgent } from '../testing'

describe('read before change', () => {
  it('refuses a file that was not read', async () => {
    const agent = await startAgent({ files: { f: 'old' } })
    expect(await agent.edit('f', 'old', 'new')).toContain('NOT_READ')
    expect(await agent.write('f', 'new')).toContain('NOT_READ')
    expect(agent.workspace.read('f')).toBe('old')
  })

  it('refuses after a change on disk, even with equal size and time', async () => {
    const agent = await startAgent({ files: { f: 'old 1' } })
    utimesSync(agent.workspace.join('f'), 1000, 1000)
    await agent.read('f')
    utimesSync(agent.workspace.write('f', 'old 2'), 1000, 1000)
    expect(await agent.edit('f', 'old', 'new')).toContain('STALE')
    expect(await agent.write('f', 'new')).toContain('STALE')
    await agent.read('f')
    await agent.edit('f', 'old', 'new')
    expect(agent.workspace.read('f')).toBe('new 2')
  })

  it('remembers a read through a touch, a restart and another spelling of the path', async () => {
    const agent = await afterReading('old')
    utimesSync(agent.workspace.join('f'), 1000, 1000)
    await agent.restart()
    await agent.edit(agent.workspace.join('f'), 'old', 'new')
    expect(agent.workspace.read('f')).toBe('new')
  })

  it('counts its own write as a read', async () => {
    const agent = await startAgent()
    expect(await agent.write('new/deep/f', 'one\r\ntwo\n')).toBe('Created new/deep/f: 2 lines.')
    await agent.edit('new/deep/f', 'two', '2')
    expect(agent.workspace.read('new/deep/f')).toBe('one\r\n2\n')
  })

  it('applies both edits of one reply', async () => {
    const text = Array.from({ length: 100 }, (_, n) => `<${n + 1}>\n`).join('')
    const agent = await afterReading(text)
    const edit = (n: number) => calls('edit', { file_path: 'f', old_string: `<${n}>`, new_string: `new ${n}` })
    await agent.callAll(edit(50), edit(75))
    expect(agent.workspace.read('f')).toBe(text.replace('<50>', 'new 50').replace('<75>', 'new 75'))
  })
})

describe('edit', () => {
  it('writes $ as it is', async () => {
    const dollars = "$& $$ $' $` $1"
    const agent = await afterReading('a X b Y Y')
    await agent.edit('f', 'X', dollars)
    expect(await agent.edit('f', 'Y', dollars, { replace_all: true })).toContain('2 replacements')
    expect(agent.workspace.read('f')).toBe(`a ${dollars} b ${dollars} ${dollars}`)
  })

  it('lists the lines of several matches, overlapping ones too', async () => {
    const agent = await afterReading('x\nsame\ny\nsame\naaa\n')
    expect(await agent.edit('f', 'same', 'z')).toContain('occurs 2 times in f, at lines 2, 4.')
    expect(await agent.edit('f', 'aa', 'b')).toContain('occurs 2 times')
  })

  it('quotes what a near miss meant, and changes nothing', async () => {
    const text = 'top\nif (ready) {\n\tstart(engine)\n}\n'
    const agent = await afterReading(text)
    const miss = (old: string) => agent.edit('f', old, 'x')
    const quote = ':\n2\tif (ready) {\n3\t\tstart(engine)'
    expect(await miss('if (ready) {\n    start(engine)')).toContain(`whitespace, so copy it exactly${quote}`)
    expect(await miss('2\tif (ready) {\n3\t\tstart(engine)')).toContain(`out of old_string and new_string${quote}`)
    expect(await miss('if (isReady) {\n\tstart(engines)')).toContain(`nearest text is${quote}`)
    expect(await miss('nothing of the kind')).toContain('Read the file again')
    expect(await miss('')).toContain('use write')
    expect(agent.workspace.read('f')).toBe(text)
  })

  it('gives front ends a patch', async () => {
    const agent = await afterReading('a\nb\n')
    await agent.edit('f', 'b', 'c')
    const results = await agent.host.events('tool/result')
    expect(results.at(-1)?.data.meta).toEqual({ path: 'f', patch: '@@ -1,2 +1,2 @@\n a\n-b\n+c\n' })
  })
})

describe('what a change keeps', () => {
  it('CRLF, saying so when that leaves nothing to change', async () => {
    const agent = await afterReading('a\r\nb\r\nc\r\n')
    await agent.edit('f', 'a\nb', 'x\ny')
    expect(agent.workspace.read('f')).toBe('x\r\ny\r\nc\r\n')
    expect(await agent.edit('f', 'x\r\ny', 'x\ny')).toContain('Nothing changed')
    expect(await agent.write('f', 'x\ny\nc\n')).toContain('Nothing changed')
    await agent.edit('f', 'c', 'c\nd')
    expect(agent.workspace.read('f')).toBe('x\r\ny\r\nc\r\nd\r\n')
  })

  it('the end of each untouched line in a mixed file', async () => {
    const agent = await afterReading('a\r\nb\nc\r\nd\ne\n')
    await agent.edit('f', 'a\nb\nc\nd', 'a\nb\nC\nd')
    expect(agent.workspace.read('f')).toBe('a\r\nb\nC\r\nd\ne\n')
    await agent.write('f', 'a\nB\nC\nd\ne\n')
    expect(agent.workspace.read('f')).toBe('a\r\nB\nC\r\nd\ne\n')
  })

  it('a Latin-1 byte on another line', async () => {
    const agent = await afterReading(Buffer.from('\xe9\x81\nplain\n', 'latin1'))
    await agent.edit('f', 'plain', 'fancy')
    expect(agent.workspace.bytes('f').toString('latin1')).toBe('\xe9\x81\nfancy\n')
  })

  it.each(['gbk', 'utf-16le', 'utf-16be', 'utf-8'])('%s and its BOM, through write', async (encoding) => {
    const bytes = (text: string) => encode(encoding === 'gbk' ? text : `\ufeff${text}`, encoding)
    const agent = await afterReading(bytes('你好\r\n'))
    await agent.write('f', '再见\n世界\n')
    expect(agent.workspace.bytes('f')).toEqual(bytes('再见\r\n世界\r\n'))
  })

  it('the encoding, by refusing text that it cannot hold', async () => {
    const agent = await afterReading(encode('你好\n', 'gbk'))
    expect(await agent.edit('f', '好', '😀')).toContain('gbk, which cannot hold "😀"')
    expect(agent.workspace.bytes('f')).toEqual(encode('你好\n', 'gbk'))
  })

  it('bytes that do not round-trip, by refusing the edit', async () => {
    const bytes = Buffer.from('plain\n这是一个文件').subarray(0, -1)
    const agent = await afterReading(bytes)
    expect(await agent.edit('f', 'plain', 'fancy')).toContain('would damage them')
    expect(agent.workspace.bytes('f')).toEqual(bytes)
  })

  it.each(['café — résumé', 'café', '你好', 'привет', '用户配置文件'])(
    'UTF-8 around a stray byte: %s',
    async (text) => {
      const bytes = Buffer.concat([Buffer.from(`${text}\nplain\n`), Buffer.from([0xa9, 0x0a])])
      const agent = await startAgent({ files: { f: bytes } })
      expect(await agent.read('f')).toBe(`1\t${text}\n2\tplain\n3\t\ufffd`)
      expect(await agent.edit('f', 'plain', 'naïve')).toContain('would damage them')
      expect(agent.workspace.bytes('f')).toEqual(bytes)
    },
  )

  it.each(['学校专业图片位置说明', '间学校专业图片位置说', '校专业图片位置说明测', '专业图片位置', '业图片位置说'])(
    'GBK that is nearly valid UTF-8: %s',
    async (text) => {
      const agent = await afterReading(encode(`x = 1 // ${text}\n`, 'gbk'))
      await agent.edit('f', text, '好')
      expect(agent.workspace.bytes('f')).toEqual(encode('x = 1 // 好\n', 'gbk'))
    },
  )

  it('CR as the only line end, and shows a CR inside a line', async () => {
    const agent = await startAgent({ files: { f: 'a\rb\r', mixed: 'a\rb\r\n' } })
    expect([await agent.read('f'), await agent.read('mixed')]).toEqual(['1\ta\n2\tb', '1\ta␍b'])
    await agent.edit('f', 'a\nb', 'a\nx\nb')
    expect(agent.workspace.read('f')).toBe('a\rx\rb\r')
    await agent.write('f', 'c\nd\n')
    expect(agent.workspace.read('f')).toBe('c\rd\r')
  })

  it('a link and a mode', async () => {
    const agent = await startAgent({ files: { 'real.md': 'old' } })
    chmodSync(agent.workspace.join('real.md'), 0o750)
    symlinkSync('real.md', agent.workspace.join('link.md'))
    await agent.read('link.md')
    await agent.write('link.md', 'new')
    await agent.edit('link.md', 'new', 'newer')
    expect(lstatSync(agent.workspace.join('link.md')).isSymbolicLink()).toBe(true)
    expect(agent.workspace.read('real.md')).toBe('newer')
    expect(statSync(agent.workspace.join('real.md')).mode & 0o777).toBe(0o750)
  })

  it('a key that the model cannot see', async () => {
    const key = 'sk-canary-0123456789abcdef0123456789'
    const agent = await startAgent({ files: { f: `KEY=${key}\nPORT=1\n` } })
    agent.host.ctx.host.secrets.add(key)
    expect(await agent.read('f')).toContain(`KEY=${REDACTED}`)
    expect(await agent.write('f', `KEY=${REDACTED}\nPORT=2\n`)).toContain('would destroy')
    expect(await agent.edit('f', `KEY=${REDACTED}`, 'KEY=')).toContain('Match the text around it')
    await agent.edit('f', 'PORT=1', 'PORT=2')
    expect(agent.workspace.read('f')).toBe(`KEY=${key}\nPORT=2\n`)
    expect(JSON.stringify(await agent.host.events('tool/result'))).not.toContain(key)
  })

  it('every byte outside the edit, for any encoding and line ends', async () => {
    const styles = [
      { encoding: 'utf-8', bom: '', words: ['你好', 'élève', '😀'] },
      { encoding: 'utf-8', bom: '\ufeff', words: ['你好', 'élève', '😀'] },
      { encoding: 'utf-16le', bom: '\ufeff', words: ['你好', 'élève', '😀'] },
      { encoding: 'utf-16be', bom: '\ufeff', words: ['你好', 'élève', '😀'] },
      { encoding: 'gbk', bom: '', words: ['你好', '配置文件', '错误'] },
      { encoding: 'windows-1252', bom: '', words: ['élève', 'Größe', 'déjà'] },
    ]
    const line = fc.record({ word: fc.nat(2), end: fc.constantFrom('\n', '\r\n') })
    const agent = await startAgent()
    const property = fc.asyncProperty(
      fc.constantFrom(...styles),
      fc.array(line, { minLength: 1, maxLength: 8 }),
      fc.nat(),
      async ({ encoding, bom, words }, shapes, pick) => {
        const lines = shapes.map(({ word, end }, n) => `<${n}> ${words[word]}${end}`)
        const at = pick % lines.length
        agent.workspace.write('f', encode(bom + lines.join(''), encoding))
        const old = lines
          .slice(Math.max(0, at - 1), at + 2)
          .join('')
          .replaceAll('\r', '')
        const change = (text: string) => text.replace(`<${at}>`, `${words[0]} $$&`)
        await agent.callAll(
          calls('read', { file_path: 'f' }),
          calls('edit', { file_path: 'f', old_string: old, new_string: change(old) }),
        )
        expect(agent.workspace.bytes('f')).toEqual(encode(bom + change(lines.join('')), encoding))
      },
    )
    await fc.assert(property, { seed: 1, numRuns: process.env.TOOLS_OVER_SSH ? 10 : 60 })
  })
})
