import { expect, it } from 'vitest'
import { startServer } from '../testing'

it('answers health with no credential', async () => {
  const server = await startServer()
  expect(await server.get('health', {})).toMatchObject({ status: 200, body: { ok: true } })
})
