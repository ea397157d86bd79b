import { needs } from '@cinch/core/testing'
import { expect } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const SECTIONS = {
  General: 'Sign out',
  Rules: 'Always allowed in this workspace',
  Memory: 'Every project',
  Skills: 'Publish a version.',
  MCP: 'None yet.',
  Tokens: 'Approval key',
  Users: 'There are no accounts yet.',
  'Server log': 'sign-in',
  Plugins: 'system-prompt',
}

needs('chromium')('shows every section, and saves a form and a rule that take effect', async () => {
  const files = { '.cinch/skills/release/SKILL.md': '---\ndescription: Publish a version.\n---\nTag it.' }
  const server = await startWorkbench({ files })
  const { page } = await visit(server, 'settings')
  const main = page.getByRole('main')
  const open = (name) => main.getByRole('link', { name, exact: true }).click()
  const configOf = (id) => server.ctx.loader.plan.rows.find((row) => row.id === id)?.version?.config

  for (const [section, text] of Object.entries(SECTIONS)) {
    await open(section)
    await main.getByText(text).first().waitFor()
    expect(await barriersOn(page), section).toEqual([])
  }

  await open('loop')
  const steps = main.getByLabel('maxSteps', { exact: true })
  await steps.fill('many')
  await steps.press('Enter')
  await main.getByText('Not saved: there is a mistake.').waitFor()
  expect(await barriersOn(page)).toEqual([])
  await steps.fill('7')
  await steps.press('Enter')
  await page.getByText('Saved', { exact: true }).waitFor()
  expect(configOf('loop')).toMatchObject({ maxSteps: 7 })

  await open('Rules')
  const rule = main.getByLabel('New rule: Deny')
  await rule.fill('bash()')
  await main.getByText('Put a pattern between the brackets').waitFor()
  await rule.fill('bash(git push *)')
  await main.getByRole('button', { name: 'Add', disabled: false }).click()
  await main.getByRole('button', { name: 'Remove bash(git push *)' }).waitFor()
  expect(configOf('policy')).toMatchObject({ deny: ['bash(git push *)'] })
})
