import { scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

it('does not take a burst of prompts for a plugin that goes round in circles', async () => {
  const host = await startHost({ preset: 'minimal', model: scriptedModel() })
  const session = await host.session()
  let sent = 0
  host.ctx.on('step/prepare', async () => {
    if (sent++ < 201) await session.prompt('And this.', { steer: true })
    return []
  })
  expect((await host.run()).outcome).toBe('done')
})
