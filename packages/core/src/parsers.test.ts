import fc from 'fast-check'
import { expect, it } from 'vitest'
import { stringify } from 'yaml'
import { CinchError } from './errors'
import { decodeText, isInside } from './files'
import { settings } from './index'
import { isTooDeep, MAX_NESTING } from './json'
import { linesOf, TOO_LONG } from './lines'
import { Page } from './pages'
import { remoteOf } from './sandbox/remote'
import { parseLayer } from './settings/layer'
import { Query, wordsOf } from './store/query'
import { Site, startHost } from './testing'
import { textOf } from './testing/arbitrary'
import { headOf, printable, printableJson, tailOf } from './text'

fc.configureGlobal({ seed: 1 })

const anyText = fc.string({ unit: 'binary' })
const YAML = [
  '\n',
  '\n  ',
  ' ',
  ': ',
  '：',
  '- ',
  '? ',
  '[',
  ']',
  '{',
  '}',
  ',',
  '"',
  "'",
  '#',
  '|',
  '>',
  '<<',
  '!!set ',
]
const yaml = textOf(
  ...YAML,
  '&a ',
  '*a',
  'name: ',
  'name: *a',
  'plugins: ',
  'extends: ',
  '__proto__',
  'toString: ',
  '字',
)

function refusesClearly(read: () => unknown): void {
  try {
    read()
  } catch (error) {
    if (!(error instanceof CinchError)) throw error
  }
}

it('reads any settings file, or refuses it clearly', () => {
  const read = (text) => parseLayer('config.yml', Buffer.from(text)).locate(['name', 0])
  fc.assert(
    fc.property(yaml, (text) => refusesClearly(() => read(text))),
    { numRuns: 500 },
  )
  expect(() => read('['.repeat(500_000))).toThrow('nested over 64 deep')
  expect(() => read('a: b\n'.repeat(100_000))).toThrow('over 10,000 values')
})

it('reads any front matter, or refuses it clearly', () => {
  const property = fc.property(yaml, fc.constantFrom('text', 'list', 'flag'), (head, as) =>
    refusesClearly(() => new Page(`---\nname: ${head}\n---\n`)[as]('name')),
  )
  const aliases = [
    `*a`,
    `[{ toString: a }]`,
    `&a [${'a,'.repeat(9)}]\nb: &b [${'*a,'.repeat(20)}]\nc: [${'*b,'.repeat(20)}]`,
  ]
  fc.assert(property, { numRuns: 500, examples: aliases.map((head) => [head, 'text']) })
})

it('reads back front matter and a body, however an editor saved them', () => {
  const words = textOf('a', '字', ' ', ': ', '：', '#', '"', "'", '[', '*', '---', '\n')
  const property = fc.property(words, words, fc.constantFrom('\n', '\r\n'), fc.boolean(), (name, body, end, isWide) => {
    const text = `\uFEFF---\n${stringify({ Name: name })}---\n${body}`.replaceAll('\n', end)
    const page = new Page(decodeText(Buffer.from(text, isWide ? 'utf16le' : 'utf8')))
    expect([page.text('name') ?? '', page.body]).toEqual([name.replace(/\s+/g, ' ').trim(), body.trim()])
  })
  fc.assert(property)
})

it('expands a variable once, and leaves an escaped one as text', async () => {
  const site = new Site()
  const value = textOf('a', '$', '${B}', '$&', '{', '}', '字').filter(Boolean)
  const piece = fc.constantFrom(['${A}'], ['${A:-x}'], ['${B:-默认}', '默认'], ['$${A}', '${A}'], ['$A}', '$A}'])
  const property = fc.asyncProperty(value, fc.array(piece, { minLength: 1 }), async (A, pieces) => {
    const text = pieces.map(([written]) => written).join('')
    site.home.write('config.yml', JSON.stringify({ plugins: { store: { config: { file: text } } } }))
    const { rows } = await settings.compose({ cwd: site.workspace.path, env: { ...site.env, A } })
    expect(rows.find(({ id }) => id === 'store').config.file).toBe(pieces.map(([, read = A]) => read).join(''))
  })
  await fc.assert(property, { numRuns: 8 })
})

it('gives the same lines for any chunks, and skips only those that are too long', async () => {
  const property = fc.asyncProperty(
    textOf('a', '字', '😀', '\n', '\r\n'),
    fc.nat(9),
    fc.nat(20),
    async (text, n, max) => {
      const bytes = Buffer.from(text)
      const chunks = Array.from(bytes, (_, at) => bytes.subarray(at * (n + 1), (at + 1) * (n + 1)))
      const read = []
      for await (const line of linesOf(chunks, max)) if (line) read.push(line)
      const lines = text.split(/(?<=\n)/).filter(Boolean)
      expect(read).toEqual(lines.map((line) => (Buffer.byteLength(line) > max ? TOO_LONG : line)))
    },
  )
  await fc.assert(property)
})

it("measures JSON's depth, whatever its strings hold", () => {
  const property = fc.property(
    textOf('[', '{', ']', '"', '\\', '字'),
    fc.integer({ min: 60, max: 70 }),
    (text, depth) => {
      const value = Array.from({ length: depth }).reduce(
        (inner, _, at) => (at % 2 ? [text, inner] : { [text]: inner }),
        text,
      )
      expect(isTooDeep(Buffer.from(JSON.stringify(value)))).toBe(depth > MAX_NESTING)
    },
  )
  fc.assert(property)
})

it('takes any query as words, and finds a text by itself', async () => {
  const { ctx } = await startHost({ only: ['store'] })
  const typed = fc.oneof(anyText, textOf('"', '*', ' OR ', 'NEAR(', '^', '-', ':', '\\', '\0', 'ab', '数据', 'Ａ', '3'))
  const property = fc.asyncProperty(typed, async (text) => {
    const query = new Query(text)
    expect(query.any.flat().join('')).toMatch(/^[\p{L}\p{N}\p{M}]*$/u)
    expect(query.score(text) > 0).toBe(wordsOf(text).length > 0)
    expect(query.passageIn(text.repeat(9), 20).isWellFormed()).toBe(true)
    expect(await ctx.store.search({ query: text, limit: 1 })).toEqual([])
  })
  await fc.assert(property)
})

it('finds a slash command and its arguments, and takes other text for a prompt', async () => {
  const { ctx, workspace } = await startHost({ only: ['commands'] })
  const command = { name: 'go', description: 'Goes.', run: () => ({}) }
  ctx.commands.register(command)
  const property = fc.asyncProperty(anyText, fc.constantFrom(' ', '\n', '\u3000'), async (args, gap) => {
    expect((await ctx.commands.find(`${gap}/GO${gap}${args}`, workspace.path))?.args).toBe(args.trim())
    expect(await ctx.commands.find(`/go/${args}`, workspace.path)).toBeUndefined()
  })
  await fc.assert(property)
})

it('lets no control character reach a terminal, and cuts no character in half', () => {
  const text = fc.oneof(anyText, textOf('\x1b', '[2J', '\x9b', '\x07', '\r', '\n', '\u202e', '\x7f', '😀'))
  const property = fc.property(text, fc.nat(9), (text, length) => {
    expect(printable(text) + printableJson(text)).not.toMatch(/[^\P{Cc}\t\n]|\u202e/u)
    expect(JSON.parse(printableJson(text))).toBe(text)
    expect([headOf(text, length), tailOf(text, length)].every((part) => part.isWellFormed())).toBe(true)
  })
  fc.assert(property)
})

it('splits an ssh URL without loss, and never puts it inside another machine', () => {
  const path = textOf('/', 'a', '..', '字', '\n', '%2f', '@', ':', '?', '#').map((rest) => `/${rest}`)
  const property = fc.property(fc.constantFrom('ssh://a', 'ssh://me@a', 'ssh://[::1]:22'), path, (origin, path) => {
    expect(remoteOf(origin + path)).toEqual({ origin, path })
    expect(['/', `${origin}2/`, `${origin}/`].map((root) => isInside(origin + path, root))).toEqual([
      false,
      false,
      true,
    ])
  })
  fc.assert(property)
})
