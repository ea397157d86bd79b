import { calls, needs, says, scriptedModel } from '@cinch/core/testing'
import { AS_PERSON } from '@cinch/webserver/testing'
import { barriersOn, startWorkbench, visit } from '@cinch/workbench/testing'
import { expect, it } from 'vitest'

const usage = { input: 1000, cacheRead: 0, cacheWrite: 0, output: 100, cost: 0.25 }

/** Each prompt is the JSON of the one call to make. */
const model = () =>
  scriptedModel(({ messages, toolResults }) => {
    if (toolResults.length > 0) return { ...says('It is **written**.'), usage }
    return { ...calls(...JSON.parse(messages[0].text.split('\n').at(-1))), usage }
  })
const WRITE = JSON.stringify(['write', { file_path: 'note.txt', content: 'hi' }])
const delegating = (prompt, more = {}) => JSON.stringify(['subagent', { prompt, ...more }])
const bearer = ({ secret }) => ({ authorization: `Bearer ${secret}` })

it("lists a grandchild's request once, and shows a family to whoever may see its root", async () => {
  const server = await startWorkbench({ model: model(), mode: 'ask' })
  const { tokens } = server.ctx.access
  const [owner, guest] = [bearer(await tokens.create('owner')), bearer(await tokens.create('guest'))]
  const { body: task } = await server.post('task', { prompt: delegating(delegating(WRITE)) }, owner)
  expect(task).toMatchObject({ status: 'waiting_approval', approvals: [{ agent: 'subagent-1', tool: 'write' }] })
  expect((await server.get('approvals', AS_PERSON)).body.approvals).toHaveLength(1)

  const [socket, session] = [await server.connect(guest), task.realSessionId]
  const [child] = await server.ctx.sessions.list({ parent: session, limit: 1 })
  const share = (id) => server.post(`sessions/${id}/shares`, { with: 'token:guest' }, owner)
  expect((await share(child.id)).status).toBe(400)
  await expect(socket.call('tree/watch', { session: child.id })).rejects.toMatchObject({ data: { code: 'NO_SESSION' } })
  await share(session)
  expect(await socket.call('session/get', { session: child.id })).toMatchObject({ parent: session, hasChildren: true })
  await expect(socket.call('session/cancel', { session: child.id })).rejects.toMatchObject({
    data: { code: 'FORBIDDEN' },
  })

  const { changed } = await (await socket.subscribe('tree/watch', { session })).until(() => true)
  expect(changed.map(({ depth, own, total, stints }) => [depth, own.input, total.input, stints.at(-1).kind])).toEqual([
    [0, 1000, 3000, 'delegating'],
    [1, 1000, 2000, 'delegating'],
    [2, 1000, 1000, 'asking'],
  ])

  await server.post(`approvals/${task.approvals[0].id}`, { decision: 'allow' }, AS_PERSON)
  await server.host.waitFor('turn/end', session)
  expect(server.host.workspace.read('note.txt')).toBe('hi')
})

needs('chromium')('makes an agent, answers it, follows it in the tree and stops another', async () => {
  const server = await startWorkbench({ model: model(), mode: 'ask' })
  const { page } = await visit(server, 'agents')
  const [button, link] = ['button', 'link'].map((role) => (name) => page.getByRole('main').getByRole(role, { name }))
  await button('New agent').click()
  await link('builder').click()
  await page.getByLabel('Name', { exact: true }).fill('书记')
  await page.getByRole('radio', { name: '🐦' }).check()
  expect(await barriersOn(page)).toEqual([])
  await button('Save').click()
  await page.getByRole('heading', { name: '书记 Your own' }).waitFor()
  expect(server.host.site.home.read('agents/书记/IDENTITY.md')).toContain('icon: 🐦')

  const socket = await server.connect()
  async function start(more, task = WRITE) {
    const { session } = await socket.call('session/create')
    await socket.call('session/prompt', { session, text: delegating(task, more) })
    await page.goto(`${server.url}/#/chat?session=${session}`)
  }
  await start({ agent: '书记' })
  await page.getByRole('region', { name: 'Approval needed' }).getByRole('link', { name: '书记-1' }).waitFor()
  await button(/^Allow/)
    .first()
    .click()
  await page.getByRole('region', { name: '书记-1' }).locator('strong', { hasText: 'written' }).waitFor()
  expect(await barriersOn(page)).toEqual([])

  const tab = page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Agents' })
  await tab.click()
  await page.getByText('4.4K tokens · $1.00 with its agents').waitFor()
  await page.getByRole('list', { name: 'Activity' }).getByText('was allowed').waitFor()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await barriersOn(page)).toEqual([])
  await link('书记-1').first().click()
  await button('From the main session').waitFor()
  expect(await tab.count()).toBe(0)
  await page.getByRole('button', { name: 'Back to the parent session' }).click()
  await tab.waitFor()

  await start({ background: true }, WRITE.replace('note', 'late'))
  await button('Stop agents').click()
  await page.getByRole('region', { name: 'subagent-1' }).getByText('Stopped').waitFor()
})
