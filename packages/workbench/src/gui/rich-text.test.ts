import { needs, says, scriptedModel } from '@cinch/core/testing'
import { expect } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``

needs('chromium')('keeps hostile Markdown as text that loads nothing, and renders code and a diagram', async () => {
  const reply = () =>
    says(
      [
        `<img src="${server.url}/canary" onerror="console.error('ran')"><script>console.error('ran')</script>`,
        `![chart](${server.url}/canary) [click](javascript:console.error('ran')) [api](/api/v1/health) README.md`,
        '**注意：**文字',
        fence('ts', 'const rtl = "\u202e"'),
        fence('mermaid', `flowchart LR\n  A["<img src='${server.url}/canary'>"] --> B[完成]`),
        fence('mermaid', 'no such diagram'),
      ].join('\n\n'),
    )
  const server = await startWorkbench({ model: scriptedModel([reply]) })
  await (await server.host.session()).configure({})
  const { page } = await visit(server, 'chat?session=test')
  const requests = []
  page.context().on('request', (request) => requests.push(request.url()))
  const worker = page.waitForResponse(/diagram\.worker/)
  await server.host.run()
  const text = page.locator('.markdown', { hasText: '注意' })
  const diagram = text.getByRole('img', { name: /^Diagram/ })
  await text.getByText('This diagram could not be drawn').waitFor()
  await text.locator('[data-syntax="keyword"]').waitFor()

  expect(await diagram.evaluate((image) => image.decode().then(() => decodeURIComponent(image.src)))).toContain('完成')
  expect(await text.textContent()).toContain("<script>console.error('ran')</script>")
  expect(await text.textContent()).toContain('"‹U+202E›"')
  expect(await text.getByRole('link').allTextContents()).toEqual([
    `${server.url}/canary`,
    `chart (${new URL(server.url).host})`,
  ])
  expect(await text.locator('p > strong').textContent()).toBe('注意：')
  expect(requests.filter((url) => url.endsWith('canary'))).toEqual([])
  expect((await worker).headers()['content-security-policy']).toBe("default-src 'none'; script-src 'self'")
  expect(await barriersOn(page)).toEqual([])
})
