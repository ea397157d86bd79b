import { calls, says, scriptedModel, together } from '@cinch/core/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect, it } from 'vitest'
import { nameIn, nextOf } from './testing'

const TASKS = [
  { id: 'schema', title: 'Add the invoices table', details: 'Keep the migration reversible.', assignee: 'ada' },
  { id: 'api', title: 'Serve invoices over the API', after: ['schema'], assignee: 'bo' },
  { id: 'export', title: '导出 CSV 格式的发票', after: ['schema'], assignee: 'bo' },
  { id: 'docs', title: 'Document the <b>new</b> routes', after: ['schema', 'api'] },
]

it('offers a live board once a session has one', async () => {
  let finish = () => {}
  const finished = new Promise<void>((resolve) => (finish = resolve))
  const model = scriptedModel(async ({ system, messages, toolResults }) => {
    const texts = messages.flatMap((message) => (message.role === 'assistant' ? [] : message.text))
    if (toolResults.at(-1)?.startsWith('You hold task api')) await finished
    if (nameIn(system))
      return nextOf(texts, (task) =>
        task === 'schema' ? [calls('team_send', { to: 'bo', text: 'Amounts are in cents.' })] : [],
      )
    if (toolResults.length > 0 || !texts.at(-1).endsWith('Build invoices.')) return says('Noted.')
    const team = ['ada', 'bo'].map((name) => calls('team_add', { name, role: 'Work on the back end.' }))
    return together(calls('load_tools', { name: 'team' }), ...team, calls('task_add', { tasks: TASKS }))
  })
  const server = await startWorkbench({ model })
  const session = await server.ctx.cinch.openSession({ id: 'test', attended: true })
  await (await session.prompt('Hello.')).result
  const { page } = await visit(server, 'chat?session=test')
  const tab = page.getByRole('link', { name: 'Board', exact: true })
  await page.getByText('Noted.').waitFor()
  expect(await tab.count()).toBe(0)

  await session.prompt('Build invoices.')
  await page.getByText('Amounts are in cents.').waitFor()
  await page.getByText('result of schema', { exact: true }).waitFor()
  await tab.click()
  const card = (column, name) => page.getByRole('region', { name: column }).getByRole('article', { name })
  await card('In progress', 'Serve invoices').waitFor()
  await card('Blocked', '<b>new</b>').waitFor()
  expect(await barriersOn(page)).toEqual([])

  finish()
  await card('Done', '<b>new</b>').waitFor()
  await card('Done', 'Serve invoices').getByRole('link', { name: 'bo' }).click()
  await page.getByText('Hand in the task').first().waitFor()
}, 60_000)
