import { calls, needs, says, scriptedModel, startHost } from '@cinch/core/testing'
import { AS_BOT, AS_PERSON } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { barriersOn, startWorkbench, visit } from '../testing'

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
)

/** Ten events a turn. */
function turns(count, after) {
  return Array.from({ length: count }, (_, turn) => {
    const id = `call${turn}`
    const usage = { input: 9, output: 1, cacheRead: 0, cacheWrite: 0, cost: 0.25 }
    return [
      ['input/queued', { text: `Prompt ${turn + 1}` }],
      ['turn/start', { input: after + turn * 10 + 1 }],
      ['step/start', { attempt: 1 }],
      ['model/reply', { model: 'm', parts: [{ type: 'call', id }], stop: 'end', usage }],
      ['tool/call', { id, name: 'bash', args: { command: `echo ${turn + 1}` } }],
      ['tool/start', { id, summary: '', readOnly: false }],
      ['tool/result', { id, text: `${turn + 1}` }],
      ['step/start', { attempt: 1 }],
      ['model/reply', { model: 'm', parts: [{ type: 'text', text: `Answer ${turn + 1}` }], stop: 'end', usage }],
      ['turn/end', { outcome: 'done' }],
    ].map(([type, data]) => ({ type, data }))
  }).flat()
}

needs('chromium')('carries a task through an approval that survives a reload, a question and a rewind', async () => {
  const model = scriptedModel([
    calls('todo', { items: [{ text: 'Mend the sum', status: 'in_progress' }] }),
    calls('read', { file_path: 'sum.js' }),
    calls('edit', { file_path: 'sum.js', old_string: 'a - b', new_string: 'a + b' }),
    calls('bash', { command: 'touch canary # \u202e' }),
    calls('ask_user', { question: 'Which name?', choices: ['add', 'plus'] }),
    says('It adds now.'),
  ])
  const server = await startWorkbench({ model, mode: 'ask', files: { 'sum.js': 'a - b\n' } })
  const { page } = await visit(server)
  const [box, request] = [page.locator('.chat-foot textarea'), page.getByRole('region', { name: 'Approval needed' })]
  await box.fill('Mend it.')
  await box.press('Enter')
  await request.waitFor()

  await page.reload()
  await request.getByText('a + b').waitFor()
  await page.getByRole('region', { name: 'To-do list' }).getByText('Mend the sum').waitFor()
  await request.getByText('edit(').waitFor()
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    expect(await barriersOn(page)).toEqual([])
  }
  await request.getByRole('button', { name: 'Allow', exact: true, disabled: false }).waitFor()
  await box.focus()
  for (const key of ['Enter', 'F2', 'Enter', 'Space', 'y']) await page.keyboard.press(key)
  expect(await server.host.workspace.read('sum.js')).toBe('a - b\n')
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)

  await request.getByText('touch canary # ‹U+202E›').waitFor()
  expect(await server.host.workspace.read('sum.js')).toBe('a + b\n')
  await request.getByRole('textbox').fill('Not now.')
  await request.getByRole('button', { name: 'Deny' }).click()
  await page.getByRole('button', { name: 'plus', exact: true }).click()
  await page.getByRole('link', { name: 'Review changes' }).waitFor()
  expect(model.lastRequest.toolResults.slice(-2)).toEqual([
    expect.stringContaining('They said: Not now.'),
    'The user answered: plus',
  ])

  const [{ id }] = await server.ctx.sessions.list({ limit: 1 })
  await (await server.host.session(id)).rewind()
  await page.getByText('Rewound 1 turn').waitFor()
  expect(await page.getByRole('region', { name: 'Transcript' }).innerText()).not.toContain('Mend it.')
})

needs('chromium')('saves a rule, shows steering and odd calls, and tries a failed turn again', async () => {
  const model = scriptedModel([
    calls('write', { file_path: 'big', content: 'line\n'.repeat(2000) }),
    calls('todo', '{"items'),
    calls('mcp__maps__route', { to: '<b>' }),
    () => Promise.reject(new Error('Out of order')),
    says('Recovered.'),
  ])
  const server = await startWorkbench({ model, mode: 'ask' })
  const session = await server.host.session()
  const { page } = await visit(server, 'chat?session=test', { viewport: { width: 1280, height: 1200 } })
  await page.getByRole('textbox', { name: 'Message' }).fill('Write it.')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Show more (1500 lines left)' }).waitFor()
  await session.prompt('Be brief.', { steer: true, sender: 'token:service' })
  await page.getByRole('button', { name: 'Always allow' }).click()
  await page.getByRole('button', { name: 'Try again' }).click()

  const transcript = page.getByRole('region', { name: 'Transcript' })
  await transcript.getByText('Recovered.').waitFor()
  expect(await transcript.innerText()).toMatch(
    /Always allowed.*Service token.*Steered the turn.*Be brief.*BAD_ARGUMENTS.*maps · route.*<b>/s,
  )
})

needs('chromium')('opens a long session from its end, and pages back to its first prompt', async () => {
  const server = await startWorkbench({ model: scriptedModel() })
  const { log } = await server.host.session()
  await log.commit(turns(1000, log.head.seq))
  const { page } = await visit(server)
  let fetched = 0
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => (fetched += JSON.parse(payload).result?.events?.length ?? 0)),
  )
  await page.reload()
  await page.goto(`${server.url}/#/chat?session=test`)
  const transcript = page.getByRole('region', { name: 'Transcript' })
  await transcript.getByText('Answer 1000').waitFor()
  expect(fetched).toBeGreaterThan(0)
  expect(fetched).toBeLessThan(1000)

  await page.waitForFunction(() => {
    const scroller = document.querySelector('.chat-scroller')
    scroller.scrollTop = 0
    return scroller.querySelector('.chat-bubble')?.textContent === 'Prompt 1'
  })
  expect(await transcript.locator('[data-index]').count()).toBeLessThan(100)
  await page.getByRole('button', { name: 'Jump to the latest' }).click()
  await transcript.getByText('Answer 1000').waitFor()

  await page.reload()
  await transcript.getByText('Answer 1000').waitFor()
  await page.keyboard.press('Control+k')
  await page.getByRole('combobox', { name: 'Search sessions' }).fill('Answer 777')
  await page.getByRole('option', { name: /Answer 777/ }).click()
  const found = transcript.locator('[data-found=true]', { hasText: '777' })
  await found.waitFor()
  await expect.poll(async () => Math.abs((await found.boundingBox()).y - 360)).toBeLessThan(250)
})

it('tells a turn that another process runs from one that nobody does, and a watcher from the owner', async () => {
  const server = await startWorkbench({ model: scriptedModel() })
  const terminal = await startHost({
    site: server.host.site,
    model: scriptedModel(({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))),
  })
  await terminal.prompt()
  await terminal.waitFor('step/start')
  const client = await server.connect()
  const standings = await client.subscribe('chat/watch', { session: 'test' })

  expect(await standings.until(() => true)).toEqual({ mayChange: false, runner: 'elsewhere' })
  await terminal.host.close()
  expect(await standings.until(() => true)).toEqual({ mayChange: false, runner: 'nobody' })
})

it("serves a session's images and turns only to those who may see it", async () => {
  const server = await startWorkbench({ model: scriptedModel() })
  const session = await server.host.session()
  const first = session.log.head.seq
  await session.log.commit(turns(30, first))
  await (await session.prompt('Look.', { images: [{ mediaType: 'image/png', data: PNG }] })).result
  const [{ blob }] = (await server.host.events('input/queued')).at(-1).data.images
  const [client, bot] = [await server.connect(), await server.connect(AS_BOT)]
  const image = (type, headers) => server.fetch(`sessions/test/images/${blob}?type=${type}`, { headers })

  expect(Buffer.from(await (await image('image/png', AS_PERSON)).arrayBuffer())).toEqual(PNG)
  expect([(await image('text/html', AS_PERSON)).status, (await image('image/png', AS_BOT)).status]).toEqual([400, 404])
  const turn = { session: 'test', end: first + 300 }
  expect(await client.call('chat/turn', turn)).toMatchObject({
    start: { seq: first + 292 },
    cost: 0.5,
    answer: 'Answer 30',
  })
  await expect(bot.call('chat/turn', turn)).rejects.toThrow('no session')
})
