import { execFileSync } from 'node:child_process'
import { needs } from '@cinch/core/testing'
import { startWorkbench, visit } from '@cinch/workbench/testing'
import { expect } from 'vitest'
import { importBuiltin } from '../../../packages/core/src/loader/builtins'

needs('chromium', 'bwrap')('a turn and its page outlive a reload of every row, mid-reply and mid-command', async () => {
  const bash = (command) => ({ type: 'call', name: 'bash', json: JSON.stringify({ command }) })
  let [text, requests] = ['', 0]
  async function send({ onDelta }) {
    if (++requests === 3) return { stop: 'end', parts: [{ type: 'text', text: 'Finished.' }] }
    if (requests === 2) return { stop: 'end', parts: [bash('echo second | tee -a ledger')] }
    await reloadEveryRow((id) => {
      text += `(${id}) `
      onDelta('text', `(${id}) `)
    })
    // Before the reply is stored, so the page has only the stream to go by.
    await shows(text)
    return { stop: 'end', parts: [{ type: 'text', text }, bash('echo first >> ledger; echo began; cat go')] }
  }
  const plugins = { model: { use: { inject: ['llm'], apply: (ctx) => ctx.llm.register({ name: 'mine', send }) } } }
  const server = await startWorkbench({ model: 'mine/test', plugins })
  const { host, ctx } = server
  const rows = ctx.loader.rows().filter(({ id }) => id !== 'model')

  async function reloadEveryRow(afterEach?) {
    for (const { id, use } of rows) {
      const plugin = await importBuiltin(use)
      let mounts = 0
      plugins[id] = { use: { ...plugin, apply: (...args) => ++mounts && plugin.apply(...args) } }
      const unwell = (await ctx.loader.reload()).filter(({ state }) => state !== 'active')
      expect({ id, mounts, unwell }).toEqual({ id, mounts: 1, unwell: [] })
      afterEach?.(id)
    }
  }

  execFileSync('mkfifo', [host.workspace.join('go')])
  const session = await host.session()
  const { page } = await visit(server, 'chat?session=test')
  const transcript = page.getByRole('region', { name: 'Transcript' })
  const marks = (shown) => shown.match(/\([\w-]+\)|^(Reload\.|Finished\.|began|ended|second)$/gm)
  const shows = (wanted) =>
    expect
      .poll(async () => marks(await transcript.innerText()), { timeout: 30_000 })
      .toEqual(marks(`Reload.\n${wanted}`))
  await page.evaluate('window.isFirstLoad = true')
  const turn = await session.prompt('Reload.')
  for await (const { kind } of turn) if (kind === 'output') break
  expect(await host.events('model/failed')).toEqual([])
  await reloadEveryRow()
  await shows(`${text}\nbegan`)
  host.workspace.write('go', 'ended\n')

  expect(await turn.result).toMatchObject({ outcome: 'done', answer: 'Finished.' })
  await shows(`${text}\nended\nsecond\nFinished.`)
  expect(rows.map(({ id }) => id)).toEqual(expect.arrayContaining(['store', 'bash', 'teams', 'server', 'gui']))
  expect((await host.events('tool/result')).map(({ data }) => data.text)).toEqual(['began\nended\n', 'second\n'])
  expect([host.workspace.read('ledger'), requests, host.warnings]).toEqual(['first\nsecond\n', 3, []])
  expect(await page.evaluate('window.isFirstLoad')).toBe(true)
})
