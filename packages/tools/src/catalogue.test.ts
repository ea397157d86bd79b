import { todoList } from '@cinch/core'
import { expect, it } from 'vitest'
import { startAgent } from './testing'

it('describes all its tools in 5,200 bytes', async () => {
  const { host } = await startAgent()
  const names = ['bash', 'edit', 'glob', 'grep', 'job_output', 'job_stop', 'read', 'todo', 'write']
  const schemas = host.ctx.tools.schemas().filter(({ name }) => names.includes(name))
  expect(schemas.map(({ name }) => name)).toEqual(names)
  expect(Buffer.byteLength(JSON.stringify(schemas))).toBeLessThanOrEqual(5200)
})

it('replaces the to-do list, which survives a restart', async () => {
  const agent = await startAgent()
  const items = [
    { text: '复现问题', status: 'done' },
    { text: 'Fix it', status: 'in_progress' },
  ]
  await agent.call('todo', { items: [{ text: 'Old', status: 'pending' }] })
  expect(await agent.call('todo', { items })).toBe('1 of 2 done\n[x] 复现问题\n[>] Fix it')
  await agent.restart()
  expect(await (await agent.host.session()).log.view(todoList)).toEqual({ items })
})
