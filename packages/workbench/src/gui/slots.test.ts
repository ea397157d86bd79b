import { cpSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { root, settings } from '@cinch/core'
import { calls, needs, Site, says, scriptedModel } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const HELLO = `import type { Context } from 'cinch/client'

export const inject = ['slots']

export function apply(ctx: Context) {
  ctx.slots.register('sidebar', { id: 'hello', component: () => <p>Hello</p> })
}
`

const counter = (more = '') =>
  `\uFEFFimport './look.css'
import { useState } from 'react'
import { Button } from 'cinch/client'
import { word } from './word'
export const inject = ['slots']
export function apply(ctx) {
  ctx.slots.register('sidebar', { id: 'hello', component: Counter })
  ${more}
}
function Counter() {
  const [count, setCount] = useState(0)
  return <Button className="mine" onClick={() => setCount(count + 1)}>{word} {count}</Button>
}`.replaceAll('\n', '\r\n')

needs('chromium')('follows a dropped-in client.tsx and theme.css, with no page load', async () => {
  const server = await startWorkbench({ watch: true })
  const { home } = server.host.site
  const { page, errors } = await visit(server)
  let loads = 0
  page.on('load', () => loads++)
  const save = (source) => home.write('plugins/hello/client.tsx', source)
  const state = () => server.ctx.gui.state().entries.find(({ name }) => name === 'hello')?.state

  save(HELLO)
  await page.getByText('Hello', { exact: true }).waitFor()

  home.write('plugins/hello/word.ts', "export const word = '你好'")
  home.write('plugins/hello/look.css', '.mine { width: 123px }')
  save(counter())
  await page.getByText('你好 0').click()
  expect((await page.getByText('你好 1').boundingBox()).width).toBe(123)
  home.write('plugins/hello/word.ts', "export const word = 'Edited'")
  await page.getByText('Edited 0').click()

  save(counter('const ='))
  await page.getByText(/hello\/client\.tsx:8: Expected/).waitFor()
  expect([state(), await page.getByText('Edited 1').count()]).toEqual(['stale', 1])
  expect(await barriersOn(page)).toEqual([])
  save(counter("ctx.slots.register('header', { id: 'half', component: () => 'Half done' })\nthrow new Error('No.')"))
  await page.getByText(/hello\/client\.tsx:9: Error: No\./).waitFor()
  await page.getByText(/Edited \d/).waitFor()
  expect([state(), await page.getByText('Half done').count()]).toEqual(['stale', 0])

  save(counter('ctx.effect(Buton)').replace('{ Button }', '{ Button, Buton }'))
  await page.getByText(/cinch\/client has no "Buton"/).waitFor()

  save(counter("ctx.provide('mine', {}); ctx.slots.register('header', { id: 'bad', component() { throw 'Boom' } })"))
  await page.getByText('"bad" failed').waitFor()
  await page.getByText('Edited 0').click()
  expect([state(), errors.splice(0)]).toEqual(['active', [expect.stringContaining('Boom')]])
  save(counter("ctx.provide('mine', {})"))
  await page.getByText('"bad" failed').waitFor({ state: 'detached' })
  await page.getByText('Edited 0').waitFor()
  expect(state()).toBe('active')

  rmSync(home.join('plugins/hello'), { recursive: true })
  await page.getByText(/Edited \d/).waitFor({ state: 'detached' })

  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor')
  const before = await background()
  for (const colour of ['rgb(250, 240, 230)', 'rgb(240, 250, 230)']) {
    home.write('theme.css', `\uFEFF:root {\r\n  --background: ${colour};\r\n}`)
    await expect.poll(background, { timeout: 30_000 }).toBe(colour)
  }
  rmSync(home.join('theme.css'))
  await expect.poll(background, { timeout: 30_000 }).toBe(before)
  expect(loads).toBe(0)
})

needs('chromium')('shows the example in each of the five slots', async () => {
  const site = new Site()
  cpSync(join(root, 'examples/slots'), site.home.join('plugins/milestones'), { recursive: true })
  const model = scriptedModel([calls('milestone', { text: 'Tests pass' }), says('Done.')])
  const server = await startWorkbench({ site, model })
  const session = await server.host.prompt('Go.')
  const { page } = await visit(server, `chat?session=${session}`)

  await page.locator('main p.milestone', { hasText: 'Tests pass' }).waitFor()
  await page.getByRole('link', { name: 'Milestones: 1' }).click()
  await page.getByRole('listitem').getByText('Tests pass').waitFor()
  await page.locator('.milestone-latest').waitFor()
  await page.getByRole('link', { name: 'Settings' }).click()
  await page.getByRole('main').getByText('Milestones').first().click()
  await page.getByLabel('Show the latest milestone').uncheck()
  await page.locator('.milestone-latest').waitFor({ state: 'detached' })
})

it("serves a preset's browser half, a project's once it is trusted, and none that is dropped", async () => {
  const site = new Site({
    '.cinch/plugins/theirs/client.tsx': `import './part'\n${HELLO}`,
    '.cinch/plugins/theirs/part.ts': '',
    'panel/client.tsx': `import './part'\n${HELLO}`,
    'panel/part.ts': '',
    'look.css': ':root {}',
  })
  site.home.write('config.yml', `plugins: { named: { use: ${site.workspace.join('panel')} }, dropped: false }`)
  site.home.write('plugins/dropped/client.tsx', HELLO)
  site.home.write('plugins/both/index.ts', 'export function apply() {}')
  site.home.write('plugins/both/client.tsx', HELLO)
  symlinkSync(site.workspace.join('look.css'), site.home.join('theme.css'))
  const server = await startWorkbench({ site })
  const { gui, loader, sandbox } = server.ctx
  const served = () => gui.state().entries.filter(({ script }) => script)
  const names = async () => (await loader.reload()) && served().map(({ name }) => name)

  expect(await names()).toEqual(['both', 'named'])
  await settings.trust({ cwd: site.workspace.path, env: site.env })
  expect(await names()).toEqual(['both', 'theirs', 'named'])
  expect((await server.get(served()[0].script, {})).status).toBe(401)

  const { fs } = await sandbox.open('test', {
    cwd: site.workspace.path,
    tier: 'workspace-write',
    writable: [],
    network: false,
  })
  for (const file of ['panel/client.tsx', 'panel/part.ts', '.cinch/plugins/theirs/part.ts', 'look.css'])
    await expect(fs.write(file, 'x'), file).rejects.toThrow(/read-only|protected/)

  site.workspace.write('.cinch/plugins/theirs/new.ts', '')
  site.workspace.write('.cinch/plugins/theirs/part.ts', "import './new'")
  expect(await names()).toEqual(['both', 'named'])
  expect(loader.rows().find(({ id }) => id === 'theirs').state).toBe('untrusted')
})
