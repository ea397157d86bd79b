import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { calls, says, scriptedModel, startHost } from '../testing'
import { verifyExport } from './verify'

async function textOf(pieces) {
  let text = ''
  for await (const piece of pieces) text += piece
  return text
}

async function exported() {
  const model = scriptedModel([calls('read', { file_path: 'a' }), says('好 \u2028 \x1b[2J')])
  const host = await startHost({ model, files: { a: '```\n# <img src=x>\n' } })
  const session = await host.session()
  await (await session.prompt('Look.', { images: [{ mediaType: 'image/png', data: Buffer.from('png') }] })).result
  const lines = (await textOf(session.export())).trimEnd().split('\n')
  const verify = (content) => verifyExport(host.site.root.write('export', content))
  return { host, session, lines, verify }
}

it('verifies an export, however an editor saved it', async () => {
  const { session, lines, verify } = await exported()
  const text = lines.join('\n')

  for (const saved of [text, `\uFEFF${lines.join('\r\n\r\n')}\r\n`, Buffer.from(`\uFEFF${text}`, 'utf16le')]) {
    expect(await verify(saved)).toEqual({ head: session.log.head })
  }
})

it('names the first bad event of an export', async () => {
  const { lines, verify } = await exported()
  const problem = async (changed) => (await verify(changed.join('\n'))).problem.message

  expect(await problem(lines.with(2, lines[2].replace('Look', 'Leap')))).toMatch(/^Event 2 was altered/)
  expect(await problem(lines.with(2, lines[2].replace(btoa('png'), btoa('gif'))))).toMatch(/^Event 2 has an image/)
  for (const twice of ['"data":{"text":"Leap"},"data":{', '"data":{"te\\u0078t":"Leap",']) {
    expect(await problem(lines.with(2, lines[2].replace('"data":{', twice)))).toMatch(/^Event 2 .* altered/)
  }
  expect(await problem(lines.toSpliced(3, 1))).toMatch(/^Event 3 was removed or moved/)
  expect(await problem(lines.toSpliced(4, 2, lines[5], lines[4]))).toMatch(/^Event 4 was removed or moved/)
  expect(await problem(lines.slice(0, -2))).toMatch(`Event ${lines.length - 2} is missing`)
  expect(await problem(lines.with(-1, lines.at(-1).slice(0, 40)))).toMatch(`Event ${lines.length - 1} is cut short`)
  expect(await problem(lines.slice(1))).toContain('header')
})

it('names the first bad event in the database, and forks no damaged session', async () => {
  const { host, session } = await exported()
  const db = new Sqlite(host.site.home.join('sessions.db'))
  const problemAfter = async (sql) => db.exec(sql) && (await host.host.verifySession('test')).problem.message

  expect(await problemAfter('DELETE FROM events WHERE seq > 9')).toMatch(/^Event 10 is missing/)
  expect(await problemAfter('DELETE FROM events WHERE seq = 5')).toMatch(/^Event 5 was removed/)
  expect(await problemAfter(`UPDATE events SET data = 'not JSON' WHERE seq = 3`)).toMatch(/^Event 3 was altered/)
  await expect(session.fork()).rejects.toThrow('damaged')
  db.close()
})

it('writes Markdown in which text stays text, and leaves out what was rewound', async () => {
  const { host, session } = await exported()
  await host.run('A mistake.')
  await session.rewind()

  const markdown = await textOf(session.export('markdown'))

  expect(markdown).toMatch(/\n````text\n[^`]*```\n.*<img src=x>\n````\n/)
  expect(markdown).toContain('␛[2J')
  expect(markdown).not.toContain('A mistake.')
})

it('verifies no export in which a character was changed, and refuses a newer format', async () => {
  const { host, lines, verify } = await exported()
  const text = lines.join('\n')
  const change = fc.constantFrom('', '0', 'x', '"', '\\', '{', '\n', '字')
  const property = fc.asyncProperty(fc.noBias(fc.nat(text.length - 1)), change, async (at, character) => {
    fc.pre(text[at] !== character)
    expect((await verify(text.slice(0, at) + character + text.slice(at + 1))).problem).toBeDefined()
  })
  await fc.assert(property, { seed: 1, numRuns: 40 })

  const newer = text.replace('"version":1', '"version":2,"more":true')
  await expect(verify(newer)).rejects.toThrow(/format 2.*Upgrade Cinch/)
  expect(host.site.root.read('export')).toBe(newer)
})
