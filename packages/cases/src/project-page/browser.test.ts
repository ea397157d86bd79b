import { needs } from '@cinch/core/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect } from 'vitest'
import { repository } from '../testing'

needs('chromium')('registers a project and, with no model, reviews it into a case for its failing test', async () => {
  const server = await startWorkbench({ preset: 'coding', site: repository() })
  const { page } = await visit(server, 'projects')
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const tasks = page.getByRole('list', { name: 'Tasks' }).locator('.review-task')
  const states = async () => (await tasks.locator('span').allTextContents()).map((text) => text.split('·')[0]?.trim())

  await button('Add a project').click()
  await page.getByRole('dialog').getByRole('listitem').getByRole('button').click()
  await button('Start a review').click()
  await page.getByRole('status').getByText('Failed').waitFor()
  expect(await states()).toEqual(['Complete', 'No model', 'Failed', 'Complete', 'Complete', 'Failed'])
  await page.getByRole('region', { name: 'Tests' }).getByText('AssertionError').waitFor()
  await page.getByRole('region', { name: "The model's observations" }).getByText('unavailable').waitFor()
  const [opened] = await server.ctx.cases.list({ limit: 1 })
  expect(await page.getByRole('link', { name: 'Open the case' }).getAttribute('href')).toContain(opened?.case_id)
  expect(await barriersOn(page)).toEqual([])

  await page.getByRole('checkbox', { name: 'Tests' }).uncheck()
  await button('Fast').click()
  await button('Start a review').click()
  await page.getByRole('status').getByText('Incomplete').waitFor()
  expect(await tasks.filter({ hasText: 'Tests' }).textContent()).toContain('Skipped')
  await page.getByRole('link', { name: /Full review.*Failed/ }).waitFor()

  await server.post('events', { workspace: server.host.workspace.path, event_type: 'deploy', note: '<b>Shipped</b>' })
  await button('Activity').click()
  await page.emulateMedia({ colorScheme: 'dark' })
  for (const text of ['Reviews 2 in 30 days', 'Cases 1 in 30 days', 'JavaScript', '<b>Shipped</b>'])
    await page.getByText(text).waitFor()
  expect(await barriersOn(page)).toEqual([])

  await button('Assistant').click()
  await button('What needs attention first?').click()
  const conversation = page.getByRole('region', { name: 'Assistant' }).getByRole('log')
  await conversation.getByText('unavailable').waitFor()
  expect(await barriersOn(page)).toEqual([])
  await page.getByRole('link', { name: 'All projects' }).click()
  await page.getByRole('link', { name: /Watching/ }).click()
  await button('Assistant').click()
  expect(await conversation.textContent()).toBe('')

  const project = server.host.workspace.path
  const { secret } = await server.ctx.access.tokens.create('outsider', { workspaces: [repository().workspace.path] })
  const outsider = await server.connect({ authorization: `Bearer ${secret}` })
  const [latest] = await server.ctx.reviews.list(project)
  const watches = { 'projects/watch-overview': { project }, 'projects/watch-review': { project, run: latest?.run_id } }
  for (const [method, params] of Object.entries(watches)) {
    const first = outsider.subscribe(method, params).then((items) => items.until(() => true))
    await expect(first).rejects.toThrow('NOT_FOUND')
  }
})
