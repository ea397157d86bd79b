import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { needs, Site, says, scriptedModel } from '@cinch/core/testing'
import { startServer } from '@cinch/webserver/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect, it } from 'vitest'
import type { Graph } from './types'

const FILES = {
  '.gitignore': 'dist/\n',
  'dist/built.js': 'export const built = 1',
  'private/plan.ts': 'export function takeOver() {}',
  'tsconfig.base.json': '{ "compilerOptions": { "paths": { "@/*": ["./app/*"] } } }',
  'tsconfig.json': '\uFEFF{ // A comment\r\n "extends": "./tsconfig.base", }',
  'app/main.tsx': [
    "\uFEFFimport { Cart } from './cart.js'",
    "import '@/ui'",
    "import { round } from '@shop/money'",
    "import React from 'react'",
    "import './look.css'",
    "import './gone'",
    "// import './commented'",
    "export const App = () => <p>{import('./old.cjs')}</p>",
  ].join('\r\n'),
  'app/cart.ts': "export class Cart {\n  total() {\n    return 'BODY'\n  }\n}\nexport interface Item {}\n",
  'app/look.css': '',
  'app/old.cjs': "const { Cart } = require('./cart')\nexports.run = function () {}",
  'app/ui/index.ts': "export type * from '../cart'",
  'app/broken.ts': 'const a = 1\nfunction f() { g(a }\n',
  'money/package.json': '{ "name": "@shop/money", "exports": { ".": { "import": "./dist/round.js" } } }',
  'money/src/round.ts': 'export function round() {}',
  'py/pyproject.toml': '',
  'py/src/shop/__init__.py': '',
  'py/src/shop/json.py': 'import json, shop.missing\nfrom . import tax\n',
  'py/src/shop/tax.py': 'class 税:\n    @property\n    def rate(self):\n        return 1\n',
  'py/tests/test_tax.py': 'from shop.tax import 税 as Tax\n',
}
const ANSWER = {
  role: 'Holds <b>items</b>.',
  certainty: 'inferred',
  flow: ['main uses it'],
  evidence_refs: ['E1', 'E99'],
}

function shop(): Site {
  const site = new Site(FILES)
  execFileSync('git', ['init', '-q'], { cwd: site.workspace.path })
  return site
}

const ids = ({ nodes }: Graph, kind: string): string[] =>
  nodes.filter((node) => node.kind === kind).map(({ id }) => id.slice(kind.length + 1))
const imports = ({ edges }: Graph): string[] =>
  edges
    .filter(({ kind, grade }) => kind === 'imports' && grade === 'static')
    .map(({ source, target, count }) => `${source} > ${target}${count ? ` ${count}` : ''}`.replace(/\w+:/g, ''))

it('maps a project, folds it, follows an edit and explains a node from its dossier alone', async () => {
  const [site, model] = [shop(), scriptedModel([1, 2].map(() => says(JSON.stringify(ANSWER))))]
  const root = site.workspace.path
  site.home.write('elsewhere.ts', 'export function outside() {}')
  symlinkSync(`${site.home.path}/elsewhere.ts`, `${root}/app/link.ts`)
  const server = await startServer({ site, model, deny: ['read(private/*.ts)'] })
  const route = `projects/${encodeURIComponent(root)}/code-graph`
  const graphAt = async (query = ''): Promise<Graph> => (await server.get(route + query)).body.graph
  expect((await server.get(route)).status).toBe(404)
  await server.ctx.projects.register(root)

  const graph = await graphAt()
  expect(imports(graph)).toEqual([
    'app/main.tsx > app/cart.ts',
    'app/main.tsx > app/ui/index.ts',
    'app/main.tsx > money/src/round.ts',
    'app/main.tsx > app/old.cjs',
    'app/old.cjs > app/cart.ts',
    'app/ui/index.ts > app/cart.ts',
    'py/src/shop/json.py > py/src/shop/tax.py',
    'py/tests/test_tax.py > py/src/shop/tax.py',
  ])
  expect(
    ids(graph, 'symbol')
      .map((id) => id.split('#')[1])
      .join(' '),
  ).toBe('f Cart Cart.total Item App exports.run round 税 税.rate')
  expect(ids(graph, 'unresolved_import')).toEqual(['app/main.tsx#./gone', 'py/src/shop/json.py#shop.missing'])
  expect(graph.nodes.filter(({ kind }) => kind === 'parse_error')).toMatchObject([
    { path: 'app/broken.ts', start_line: 2 },
  ])
  for (const hidden of [root, 'BODY', 'private', 'built', 'link.ts'])
    expect(JSON.stringify(graph)).not.toContain(hidden)
  expect(imports(await graphAt('?folder=.'))).toEqual(['app > money 1'])
  expect((await graphAt('?folder=money')).nodes).toMatchObject([{ label: 'round.ts' }, { label: 'app', outside: true }])

  const interpret = (body: object) => server.post(`${route}/interpret`, { node_id: 'symbol:app/cart.ts#Cart', ...body })
  const { body } = await interpret({ include_preview: true })
  expect(body).toMatchObject({ cached: false, interpreter: { status: 'ok', evidence_refs: ['E1'] } })
  expect(body.dossier.preview).toMatchObject({ end_line: 5, text: expect.stringContaining('BODY') })
  expect(JSON.stringify(model.lastRequest)).not.toContain('BODY')
  expect(model.lastRequest.maxTokens).toBe(1024)
  expect((await interpret({})).body.cached).toBe(true)
  expect((await interpret({ include_source: true })).body.dossier.preview).toBeUndefined()
  expect(JSON.stringify(model.lastRequest)).toContain('BODY')
  expect((await interpret({ selection: { path: 'app/cart.ts', start_line: 4, end_line: 6 } })).status).toBe(400)
  expect((await interpret({ node_id: 'file:private/plan.ts', include_preview: true })).status).toBe(404)

  const folder = await interpret({ node_id: 'directory:money', interpret: false })
  expect(folder.body.dossier.neighbours).toMatchObject([{}, { relation: 'imported_by', node: { path: 'app' } }, {}])

  site.workspace.write('app/gone.ts', 'export const back = 1')
  site.workspace.write('py/src/shop/json.py', 'def dump(): pass\n')
  const edited = await graphAt()
  expect(ids(edited, 'unresolved_import')).toEqual([])
  expect(ids(edited, 'symbol')).toContain('py/src/shop/json.py#dump')
})

needs('chromium')('unfolds, zooms, searches and explains in the workbench', async () => {
  const site = shop()
  const server = await startWorkbench({ site, model: scriptedModel([1, 2].map(() => says(JSON.stringify(ANSWER)))) })
  await server.ctx.projects.register(site.workspace.path)
  const { page } = await visit(server, `code-map?project=${encodeURIComponent(site.workspace.path)}`)
  const [map, dossier] = [page.getByRole('application'), page.getByRole('region', { name: 'Dossier' })]
  await map.getByRole('button', { name: /^app/ }).click()
  await dossier.getByText('Holds <b>items</b>.').waitFor()
  expect(await barriersOn(page)).toEqual([])
  await dossier.getByRole('button', { name: 'Unfold' }).click()

  const boxOf = async (name: RegExp) => (await map.getByRole('button', { name }).boundingBox()) ?? expect.unreachable()
  const cart = await boxOf(/^cart/)
  expect((await boxOf(/^main/)).y).toBeLessThan(cart.y)
  await map.press('+')
  expect((await boxOf(/^cart/)).width).toBeGreaterThan(cart.width)
  await map.press('0')
  await map.dragTo(map, { sourcePosition: { x: 10, y: 10 }, targetPosition: { x: 60, y: 10 } })
  expect((await boxOf(/^cart/)).x).toBeCloseTo(cart.x + 50)
  await page.getByRole('button', { name: 'Reset the view' }).click()
  expect(await boxOf(/^cart/)).toEqual(cart)
  await map.hover({ position: { x: 10, y: 10 } })
  await page.mouse.wheel(0, -200)
  await expect.poll(async () => (await boxOf(/^cart/)).width).toBeGreaterThan(cart.width)

  await page.getByRole('searchbox', { name: 'Find a file or a symbol' }).fill('RATE')
  await page.getByRole('button', { name: /税.rate/ }).click()
  await dossier.getByText('E1 method 税.rate at py/src/shop/tax.py:3-4').waitFor()
  await page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('link', { name: 'py', exact: true }).click()
  await map.getByRole('button', { name: /^tests/ }).dblclick()
  await map.getByRole('button', { name: /^test_tax/ }).waitFor()
})
