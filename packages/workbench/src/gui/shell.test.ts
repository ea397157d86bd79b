import { needs } from '@cinch/core/testing'
import { expect } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

needs('chromium')('signs in by the link and shows the shell', async () => {
  const server = await startWorkbench()
  const { page } = await visit(server)
  await page.getByRole('heading', { name: 'New session' }).waitFor()

  expect(await barriersOn(page)).toEqual([])
})
