import { calls, gitIn, needs } from '@cinch/core/testing'
import { AS_BOT, AS_PERSON } from '@cinch/webserver/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect } from 'vitest'
import { NODE, repository, rewrite, roles } from '../testing'

const HOSTILE = '<img src=x onerror="document.title=1"> [sum](javascript:void(0)) is **wrong**'

needs('chromium')(
  'opens a case, refuses a stale screen, approves both gates and rolls back, with hostile text as text',
  async () => {
    const test = { file_path: '求和.test.js', content: '// Added by the repair.\n' }
    const model = roles({ repair: [...rewrite(NODE.fix), calls('write', test)] })
    const server = await startWorkbench({ preset: 'coding', model, site: repository() })
    const { page } = await visit(server, 'cases')
    const button = (name: string) => page.getByRole('button', { name, exact: true })
    const dialog = page.getByRole('dialog')
    const confirm = (name: string) => dialog.getByRole('button', { name, exact: true }).click()

    await page.getByText('No cases yet').waitFor()
    await button('Open a case').click()
    await page.getByLabel('What went wrong?').fill(HOSTILE)
    await confirm('Open')
    await page.getByRole('region', { name: 'Review the plan' }).getByText('Add in place of subtracting.').waitFor()
    await page.getByRole('heading', { name: HOSTILE }).waitFor()
    await page.getByRole('region', { name: 'Evidence' }).locator('pre').getByText(HOSTILE).waitFor()
    expect(await page.locator('main img, main a[href^=javascript]').count()).toBe(0)
    expect(await barriersOn(page)).toEqual([])

    const sidebar = page.getByRole('complementary')
    await sidebar.getByRole('link', { name: 'Cases that need you 1' }).click()
    await page.getByRole('list', { name: 'Cases' }).getByRole('link', { name: HOSTILE }).click()
    const id = /case=([\w-]+)/.exec(page.url())?.[1] ?? ''
    const bot = await server.connect(AS_BOT)
    const { shown } = await (await server.connect()).call('cases/screen', { id })
    await expect(bot.call('cases/act', { id, action: 'approve_plan', shown })).rejects.toMatchObject({
      data: { code: 'FORBIDDEN' },
    })

    await button('Approve the plan').click()
    await confirm('Approve the plan')
    const gate = page.getByRole('region', { name: 'Review the release' })
    await gate.getByRole('alert').getByText('求和.test.js').waitFor()
    await gate.getByText('exports.sum = (a, b) => a + b').waitFor()
    expect(await gate.getByRole('region', { name: 'Checks before' }).innerText()).toMatch(/Failed.*AssertionError/s)
    expect(await gate.getByRole('region', { name: 'Checks after' }).innerText()).toMatch(/Passed.*exit 0/s)
    expect(await barriersOn(page)).toEqual([])

    // While this question is open, another repair reaches the same gate.
    await button('Approve the release').click()
    for (const action of ['cancel', 'retry_repair']) await server.post(`cases/${id}/actions`, { action }, AS_PERSON)
    await server.ctx.cases.settle(id)
    await confirm('Approve the release')
    await dialog.getByText('The case has changed since this was shown').waitFor()
    expect((await server.ctx.cases.get(id)).status).toBe('RELEASE_APPROVAL')
    await confirm('Cancel')

    await page.getByRole('img', { name: /Escalated → Repairing → Verifying → Release approval$/ }).waitFor()
    await button('Approve the release').click()
    await confirm('Approve the release')
    const branch = (await page.getByText(/^git merge /).innerText()).replace('git merge ', '')
    expect(gitIn(server.host.workspace.path, 'show', `${branch}:sum.js`)).toContain('a + b')

    await button('Roles').click()
    await page.getByRole('link', { name: 'See its work' }).first().click()
    await page.getByText('it can only be watched').waitFor()
    expect(await page.getByRole('main').getByRole('textbox').count()).toBe(0)
    expect(await sidebar.locator('a[href*="chat?session="]').count()).toBe(0)
    await page.getByRole('link', { name: 'Back to the case' }).click()

    await button('Roll back').click()
    await confirm('Roll back')
    await page.getByText('The revert is on a branch').waitFor()
    await button('Knowledge').click()
    await button('Verify').first().click()
    await page.getByText('Verified', { exact: true }).waitFor()
    await button('Chain').click()
    await page.getByText('The evidence is intact').waitFor()
    expect(await barriersOn(page)).toEqual([])

    const chinese = await visit(server, 'cases', { locale: 'zh-CN' })
    await chinese.page.getByText('已由 local 回滚。').waitFor()
  },
  120_000,
)
