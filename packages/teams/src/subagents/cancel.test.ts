import { calls, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

it('cancels a parent whose busy child has changed a file', async () => {
  let onWritten = () => {}
  const written = new Promise<void>((resolve) => (onWritten = resolve))
  const model = scriptedModel([
    calls('subagent', { prompt: 'Write it.' }),
    calls('write', { file_path: 'note.txt', content: 'hi' }),
    () => new Promise(() => onWritten()),
  ])
  const session = await (await startHost({ model })).session()
  const turn = await session.prompt('Go.')
  await written
  await session.cancel()

  expect((await turn.result).outcome).toBe('cancelled')
})
