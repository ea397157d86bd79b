import { calls, needs, Site, says, scriptedModel } from '@cinch/core/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect } from 'vitest'

needs('chromium')('makes a channel, completes a mention, streams, answers an approval and opens a thread', async () => {
  const site = new Site()
  site.home.write('agents/小明/IDENTITY.md', '---\nicon: 🐼\ndescription: 负责发布说明\n---\n你写发布说明。')
  const model = scriptedModel([
    calls('write', { file_path: 'NOTES.md', content: '# 1.2\n' }),
    says('写好了，见 **NOTES.md**。请@reviewer看一下，`@planner` 不用。'),
    says('One fault:\n\n- the date is missing'),
    says('In the heading.'),
  ])
  const server = await startWorkbench({ model, site, mode: 'ask' })
  const { page } = await visit(server, 'channels')
  await page.getByRole('button', { name: 'New channel' }).click()
  await page.getByLabel('Name').fill('Release')
  for (const name of [/小明/, /reviewer/, /planner/]) await page.getByRole('checkbox', { name }).check()
  await page.getByLabel('Pinned context').fill('We ship 1.2 on Friday.')
  expect(await barriersOn(page)).toEqual([])
  await page.getByRole('button', { name: 'Create' }).click()

  const box = page.getByRole('textbox', { name: 'Message' })
  await box.pressSequentially('请＠小')
  await page.getByRole('option', { name: /小明/ }).waitFor()
  expect(await barriersOn(page)).toEqual([])
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  expect(await box.inputValue()).toBe('请＠小')
  await box.press('Enter')
  await box.pressSequentially('写发布说明')
  await box.press('Enter')

  const sidebar = page.getByRole('complementary')
  await sidebar.getByRole('link', { name: 'Release Needs you' }).waitFor()
  expect(await sidebar.getByRole('link', { name: /Release/ }).count()).toBe(1)
  await page.getByRole('link', { name: '小明 is waiting for an answer' }).waitFor()
  const [member] = await server.ctx.sessions.list({ parent: /channel=(\w+)/.exec(page.url())[1], limit: 1 })
  const log = await server.ctx.sessions.get(member.id)
  await expect
    .poll(
      () => {
        log.publish({ kind: 'text', text: '正在写' })
        return page.getByText('正在写').count()
      },
      { timeout: 20_000 },
    )
    .toBe(1)
  await page.getByRole('button', { name: 'Allow', exact: true }).click()
  const review = page.getByRole('article').filter({ hasText: 'the date is missing' })
  await review.getByRole('button', { name: 'Reply in a thread' }).click()
  expect(await page.getByText('Not posted yet').count()).toBe(0)
  expect(await page.locator('.agent-pill').allTextContents()).toEqual(['@小明', '@reviewer'])

  const thread = page.getByRole('region', { name: 'Thread' })
  await thread.getByRole('textbox').fill('Where should it go?')
  await thread.getByRole('textbox').press('Enter')
  await thread.getByText('In the heading.').waitFor()
  await review.getByRole('link', { name: 'Thread with reviewer' }).waitFor()
  expect(await barriersOn(page)).toEqual([])

  await page.getByRole('link', { name: 'See its work' }).first().click()
  await page.getByRole('heading', { name: '小明', level: 1 }).waitFor()
})
