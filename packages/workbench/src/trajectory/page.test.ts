import { readFile } from 'node:fs/promises'
import { calls, needs, says, scriptedModel } from '@cinch/core/testing'
import Sqlite from 'better-sqlite3'
import { expect } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

needs('chromium')('follows a session, finds an event, hands over its request and spots an edited log', async () => {
  const usage = { input: 5000, cacheRead: 0, cacheWrite: 5000, output: 10 }
  const model = scriptedModel([
    { ...calls('write', { file_path: 'a.txt', content: 'a' }), usage },
    { ...says('退款 <img src=x> \u202eok'), usage },
  ])
  const server = await startWorkbench({ model })
  const session = await server.host.session()
  await session.configure({ mode: 'ask', attended: true })
  const { page } = await visit(server, 'trajectory?session=test')
  await page.getByRole('button', { name: 'Chain intact' }).waitFor()

  await server.host.prompt()
  const asked = await server.host.waitFor('approval/asked')
  await page.getByRole('button', { name: /^Waiting/ }).click()
  expect(page.url()).toContain(`&event=${asked.seq}`)
  await session.decide(asked.data, { decision: 'allow' })
  await page.getByRole('option', { name: 'Turn end' }).waitFor()

  await page.getByRole('searchbox', { name: 'Search the log' }).fill('退款')
  await page.locator('mark').waitFor()
  await page.getByRole('listbox', { name: 'Events' }).press('End')
  const inspector = page.getByRole('region', { name: 'Inspector' })
  await inspector.getByText('退款 <img src=x> ‹U+202E›ok').waitFor()
  await inspector.getByRole('button', { name: 'Request' }).click()
  await inspector.getByRole('button', { name: 'JSON' }).click()
  const download = page.waitForEvent('download')
  await inspector.getByRole('button', { name: 'Download' }).click()
  const { system, tools, messages } = model.lastRequest
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8'))).toMatchObject({ system, tools, messages })

  await page.getByRole('button', { name: 'Context and cost' }).click()
  await page.getByRole('button', { name: 'Unexplained: the prefix was the same' }).waitFor()
  expect(await barriersOn(page)).toEqual([])

  new Sqlite(server.host.site.home.join('sessions.db')).exec('UPDATE events SET time = 0 WHERE seq = 3').close()
  await page.getByRole('button', { name: 'Chain intact' }).click()
  await page.getByRole('dialog').getByText('Chain breaks at event 3').waitFor()

  new Sqlite(server.host.site.home.join('sessions.db')).exec("UPDATE events SET data = '{' WHERE seq = 3").close()
  await page.reload()
  await page.getByText('chain breaks at event 3').first().waitFor()
})
