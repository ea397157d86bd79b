import { needs, says, scriptedModel } from '@cinch/core/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect } from 'vitest'

needs('chromium')('runs /ralph from the composer, and shows its rounds', async () => {
  const server = await startWorkbench({ model: scriptedModel(() => says('I tried.')), allow: ['bash'] })
  const { page } = await visit(server)
  await page.getByRole('textbox').fill('/ralph --check "test -f once || { touch once; exit 1; }" Fix the date parser.')
  await page.keyboard.press('Enter')
  await page.getByText('The check passed in round 2').last().waitFor()

  await expect
    .poll(() => page.locator('.workflow-lines .badge').allTextContents())
    .toEqual(['Done', 'Did not pass', 'Done', 'Passed'])
  expect(await barriersOn(page)).toEqual([])
})
