import { needs, says, scriptedModel } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { barriersOn, openPage, startWorkbench, visit } from '../testing'

/** A model whose first reply waits for `release`, or for a stop. */
function heldModel() {
  let release = () => {}
  const held = new Promise((resolve) => (release = () => resolve(says('First reply.'))))
  return { model: scriptedModel([() => held]), release }
}

function prompts(model) {
  return model.lastRequest.messages
    .filter(({ role }) => role === 'user')
    .map(({ text, inputStart }) => text.slice(inputStart).trim())
}

function screenshot(page, width, height) {
  return page.evaluate(
    ([width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height })
      Object.assign(canvas.getContext('2d'), { fillStyle: 'teal' }).fillRect(0, 0, width, height / 2)
      return canvas.toDataURL().split(',')[1]
    },
    [width, height],
  )
}

needs('chromium', 'bwrap')(
  'completes, keeps a draft with its image, and starts a session at the first send',
  async () => {
    const model = scriptedModel()
    const server = await startWorkbench({ model, files: { '文档/使用 说明.md': '', 'src/main.ts': '' } })
    const { page } = await visit(server)
    const box = page.getByRole('textbox', { name: 'Message' })

    await box.fill('/')
    await page.getByRole('option', { name: /\/compact/ }).waitFor()
    expect(await barriersOn(page)).toEqual([])
    await box.fill('/mod')
    await box.press('ArrowDown')
    await box.press('Tab')
    expect(await box.inputValue()).toBe('/model ')

    await box.fill('看看@说明')
    await page.getByRole('option', { name: /使用 说明/ }).waitFor()
    await box.press('Enter')
    await box.press('Shift+Enter')
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    const buffer = Buffer.from(await screenshot(page, 4000, 1000), 'base64')
    await page.locator('input[type=file]').setInputFiles([
      { name: 'wide.png', mimeType: 'image/png', buffer },
      { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('no image') },
    ])
    await page.getByText('notes.png is not a PNG').waitFor()
    await box.evaluate(
      (element, bytes) => {
        const holding = (name) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([Uint8Array.from(bytes)], name))
          return transfer
        }
        element.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, clipboardData: holding('pasted.png') }))
        element.dispatchEvent(new DragEvent('drop', { bubbles: true, dataTransfer: holding('dropped.png') }))
      },
      [...Buffer.from(await screenshot(page, 8, 8), 'base64')],
    )
    for (const name of ['Remove pasted.png', 'Remove dropped.png']) await page.getByRole('button', { name }).click()
    await page.getByRole('button', { name: 'Tier: Workspace' }).click()
    await page.getByRole('menuitemradio', { name: /Full access/ }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click()
    await page.getByRole('button', { name: 'Mode: Auto' }).click()
    await page.getByRole('menuitemradio', { name: /^Plan/ }).click()

    await page.reload()
    await page.getByRole('img', { name: 'wide.png' }).waitFor()
    await page.getByRole('button', { name: 'Tier: Read only' }).waitFor()
    expect(await box.inputValue()).toBe('看看@"文档/使用 说明.md" \n')
    expect(await server.host.host.listSessions()).toEqual([])

    await page.keyboard.press('Enter')
    await page.getByText('done', { exact: true }).waitFor()
    const [image] = [...model.lastRequest.images.values()].map((data) => Buffer.from(data, 'base64'))
    expect([image.readUInt32BE(16), image.readUInt32BE(20)]).toEqual([2000, 500])
    expect(prompts(model)).toEqual(['看看@"文档/使用 说明.md"'])

    await box.fill('/mode nonsense')
    await box.press('Enter')
    await page.getByText('There is no mode "nonsense"').waitFor()
    expect(await box.inputValue()).toBe('/mode nonsense')
    await box.fill('/status')
    await box.press('Enter')
    await page.getByRole('region', { name: 'Result of /status' }).getByText('plan · read-only').waitFor()
    const first = page.url()
    await box.fill('/new')
    await box.press('Enter')
    await page.waitForURL((url) => url.href !== first)
  },
)

needs('chromium')('queues, steers, takes back and stops, and sends once across a lost connection', async () => {
  const { model, release } = heldModel()
  const server = await startWorkbench({ model })
  await server.host.prompt('First.')
  server.ctx.commands.register({
    name: 'slow',
    description: 'Wait to be stopped',
    run: (_args, _session, signal) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
  })
  const { page } = await visit(server, 'chat?session=test')
  let cuts = 0
  await page.routeWebSocket(/rpc/, (socket) => {
    const upstream = socket.connectToServer()
    upstream.onMessage((reply) =>
      /"result":{"input"/.test(reply) && cuts++ === 0 ? socket.close() : socket.send(reply),
    )
  })
  await page.reload()
  const [box, queue] = [page.getByRole('textbox', { name: 'Message' }), page.getByRole('list', { name: 'Queue' })]
  const row = (text) => queue.getByRole('listitem').filter({ hasText: text })

  for (const text of ['Later.', 'Mistake.', 'Now.']) {
    await box.fill(text)
    await box.press('Enter')
  }
  await row('Mistake.').getByRole('button', { name: 'Withdraw' }).click()
  await row('Now.').getByRole('button', { name: 'Take back to edit' }).click()
  await expect.poll(() => box.inputValue(), { timeout: 30_000 }).toBe('Now.')
  await page.getByRole('button', { name: 'Steer', exact: true }).click()
  expect(await barriersOn(page)).toEqual([])
  await page.getByRole('button', { name: 'Send', exact: true }).click()
  await row('Now.').getByText('Steering').waitFor()

  await box.fill('/slow')
  await box.press('Enter')
  await row('/slow').getByText('Running').waitFor()
  await page.getByRole('button', { name: 'Stop', exact: true }).click()
  await row('/slow').waitFor({ state: 'detached' })

  release()
  await page.getByText('done', { exact: true }).nth(1).waitFor()
  expect(prompts(model)).toEqual(['First.', 'Now.', 'Later.'])
  expect(cuts).toBeGreaterThan(4)
})

needs('chromium')(
  'holds a member to their ceiling, stops on Esc, and says when a session is only to watch',
  async () => {
    const server = await startWorkbench({ model: heldModel().model })
    const proof = { name: 'reviewer', password: 'a long password' }
    await server.ctx.access.accounts.add(proof.name, proof.password)
    await server.host.session('shared')
    await server.ctx.access.shares.add('shared', 'user:reviewer')
    const { page, errors } = await openPage('about:blank')
    await page.request.post(`${server.url}/api/v1/sign-in`, { data: proof, headers: { origin: server.url } })
    await page.goto(server.url)

    await page.getByRole('button', { name: 'Tier: Workspace' }).click()
    await page.getByRole('menuitemradio', { name: /Full access/, disabled: true }).waitFor()
    await page.keyboard.press('Escape')
    const [box, stop] = [
      page.getByRole('textbox', { name: 'Message' }),
      page.getByRole('button', { name: 'Stop', exact: true }),
    ]
    await box.fill('Go.')
    await box.press('Enter')
    await stop.waitFor()
    await page.getByRole('region', { name: 'Transcript' }).press('Escape')
    await stop.waitFor({ state: 'detached' })

    await box.fill('A private thought.')
    await page.goto(`${server.url}/#/chat?session=shared`)
    await page.getByText('shared with you to watch').waitFor()
    expect(await box.count()).toBe(0)

    const stored = () => page.evaluate('JSON.stringify(localStorage)')
    expect(await stored()).toContain('A private thought.')
    await page.goto(`${server.url}/#/settings`)
    await page.getByRole('button', { name: 'Sign out' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click()
    await page.getByRole('heading', { name: 'Sign in to Cinch' }).waitFor()
    expect(await stored()).not.toContain('A private thought.')
    // The browser itself logs the refusal that tells the page that nobody is signed in.
    expect(errors.splice(0).filter((error) => !error.includes('401'))).toEqual([])
  },
)

it('makes one session for a repeated key, and never stops a turn to withdraw its prompt', async () => {
  const server = await startWorkbench({ model: heldModel().model })
  const rpc = await server.connect()
  const { session } = await rpc.call('session/create', { key: 'once' })
  expect(await rpc.call('session/create', { key: 'once' })).toEqual({ session })

  const { input } = await rpc.call('session/prompt', { session, text: 'Go.' })
  await server.host.waitFor('step/start', session)
  expect(await rpc.call('composer/withdraw', { session, input })).toEqual({ isWithdrawn: false })
  expect(await server.host.events('turn/cancel', session)).toEqual([])
  for (const method of ['composer/defaults', 'session/commands'])
    await expect(rpc.call(method, { cwd: server.host.site.userHome.path })).rejects.toThrow(
      'not a folder in your workspaces',
    )
})
