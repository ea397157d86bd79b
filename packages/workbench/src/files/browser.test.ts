import { createServer } from 'node:http'
import { listen, needs } from '@cinch/core/testing'
import { expect, vi } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const eventually = (check) => vi.waitFor(check, 15_000)

needs('chromium')('edits a file by keyboard, through a reload and a conflict', async () => {
  const server = await startWorkbench({ files: { 'src/a.ts': 'let a = 1\r\n' } })
  const { workspace } = server.host
  const { page } = await visit(server, 'files')
  const editor = page.getByRole('textbox', { name: 'src/a.ts' })
  await page.getByRole('treeitem', { name: 'src' }).press('ArrowRight')
  await page.getByRole('treeitem', { name: 'a.ts' }).waitFor()
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key)
  await editor.getByText('let a = 1').waitFor()

  workspace.write('src/a.ts', 'let a = 2\r\n')
  await editor.getByText('let a = 2').waitFor()
  await editor.press('Control+End')
  await page.keyboard.insertText('// 我的\n')
  await page.getByRole('img', { name: 'Unsaved' }).waitFor()
  workspace.write('src/a.ts', 'let a = 3\r\n')
  await page.reload()
  await editor.getByText('我的').waitFor()
  expect(await barriersOn(page)).toEqual([])

  await page.keyboard.press('Control+s')
  await page.getByRole('dialog').getByText('我的').waitFor()
  expect(workspace.read('src/a.ts')).toBe('let a = 3\r\n')
  await page.getByRole('button', { name: 'Keep mine' }).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(workspace.read('src/a.ts')).toBe('let a = 2\r\n// 我的\r\n')

  await editor.pressSequentially('x')
  await page.getByRole('treeitem', { name: 'src', exact: true }).press('F2')
  await page.getByLabel('Path').fill('lib')
  await page.keyboard.press('Enter')
  await page.getByRole('textbox', { name: 'lib/a.ts' }).getByText('x').press('Control+s')
  await eventually(() => expect(workspace.read('lib/a.ts')).toContain('x'))
})

const SCRIPT = `
  const load = (tag, src) => new Promise((onload, onerror) =>
    document.body.append(Object.assign(document.createElement(tag), { onload, onerror, src })))
  const tries = {
    image: () => load('img', 'dot.svg'),
    module: () => import(new URL('module.js', location)),
    cookie: () => document.cookie,
    storage: () => localStorage.length,
    parent: () => parent.document.title,
    api: () => fetch('/api/v1/me', { credentials: 'include', mode: 'no-cors' }),
    otherHost: () => load('img', OTHER),
    otherFolder: () => load('script', '../private.js'),
    data: () => fetch('data.json'),
    popup: () => open(OTHER).closed,
  }
  Promise.allSettled(Object.values(tries).map(async (run) => run())).then((outcomes) => {
    const worked = Object.keys(tries).filter((_, at) => outcomes[at].status === 'fulfilled')
    document.querySelector('p').textContent = ['Worked:', ...worked, origin, getComputedStyle(document.body).order].join(' ')
  })`

needs('chromium')('runs a previewed page, which reaches nothing but its own assets', async () => {
  const reached = []
  const otherPort = await listen(createServer((request, response) => response.end(void reached.push(request.url))))
  const server = await startWorkbench({
    files: {
      'site/index.html':
        '<link rel="stylesheet" href="a.css"><p></p><button onclick="location = OTHER">Leave</button><script src="a.js"></script>',
      'site/a.js': `const OTHER = 'http://127.0.0.1:${otherPort}/'\n${SCRIPT}`,
      'site/a.css': 'body { order: 7 }',
      'site/module.js': 'export {}',
      'site/dot.svg':
        '<svg xmlns="http://www.w3.org/2000/svg"><text y="20"/><script>document.querySelector("text").append("Origin " + origin)</script></svg>',
      'site/data.json': '{}',
      'private.js': '',
    },
  })
  const { page, errors } = await visit(server, 'files?file=site/index.html&view=preview')
  const url = server.url + (await page.locator('iframe').getAttribute('src'))
  const direct = await page.context().newPage()
  await direct.goto(url)

  for (const tab of [direct, page]) {
    const frame = tab.frameLocator('iframe')
    expect(await frame.getByText('Worked:').textContent()).toBe('Worked: image module null 7')
    const refused = tab.waitForEvent('console', (message) => /frame-src/.test(message.text()))
    await frame.getByRole('button').dispatchEvent('click')
    await refused
  }
  await direct.goto(url.replace('index.html', 'dot.svg'))
  expect(await direct.frameLocator('iframe').locator('text').textContent()).toBe('Origin null')
  expect(reached).toEqual([])
  expect(errors.splice(0).filter((text) => !/Content Security Policy|sandboxed/.test(text))).toEqual([])
})
