import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, it } from 'vitest'
import { root } from '../../packages/core/src/loader/builtins'
import { readRows, rowsPage } from './rows'

const read = (file: string) => readFileSync(join(root, file), 'utf8')
const tokensOf = (file: string) => new MarkdownIt().parse(read(file), {})

function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (/^(node_modules|dist|\..*)$/.test(entry.name)) return []
    return entry.isDirectory() ? filesIn(path, pattern) : pattern.test(path) ? [path] : []
  })
}

/** As GitHub makes them. */
function anchorsOf(file: string): string[] {
  return tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, ''))
    .map((title) => title.replaceAll(' ', '-'))
}

function leadsSomewhere(target: string, anchors: Map<string, string[]>): boolean {
  const [file = '', anchor] = target.split('#')
  const removable = /^packages\/(cases|teams|cluster)\b/.exec(file)?.[0]
  if (removable && !existsSync(join(root, removable))) return true
  return anchor ? Boolean(anchors.get(file)?.includes(anchor)) : existsSync(join(root, file))
}

function linksOf(page: string): string[] {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((url) => !URL.canParse(url))
    .map((url) => decodeURI(url.startsWith('#') ? page + url : relative(root, join(root, dirname(page), url))))
}

it('describes every setting on the page of rows, which `npm run docs` brings up to date', async () => {
  const page = 'docs/reference/rows.md'
  const rows = await readRows()

  await expect(rowsPage(rows, read(page))).toMatchFileSnapshot(join(root, page))
  const undescribed = rows.flatMap(({ id, keys }) =>
    keys.flatMap((key) => (key.description ? [] : `${id}.${key.path}`)),
  )
  expect(undescribed).toEqual([])
})

it('has no link, and no mention of a page in the code, that leads nowhere', () => {
  const pages = filesIn('.', /^(docs\/.*|examples\/README|[^/]*)\.md$/)
  const code = filesIn('.', /(?<!\.test)\.(tsx?|m?js|sh|ya?ml)$|Dockerfile$/)
  const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]))
  const mentions = (file: string) => read(file).match(/(?<![\w@/])docs\/[\w/-]+\.md(#[\w-]+)?/g) ?? []
  const broken = (targetsOf: (file: string) => string[]) => (file: string) =>
    targetsOf(file).flatMap((target) => (leadsSomewhere(target, anchors) ? [] : `${file}: ${target}`))

  expect([...pages.flatMap(broken(linksOf)), ...code.flatMap(broken(mentions))]).toEqual([])
})
