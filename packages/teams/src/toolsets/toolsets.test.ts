import { z } from '@cinch/core'
import { calls, says, scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'

const ping = { name: 'ping', description: '', input: z.object({}), access: () => ({}), run: () => 'pong' }
const games = {
  inject: ['toolsets'],
  apply: (ctx) =>
    void ctx.toolsets.register({
      name: 'games',
      description: 'play',
      load: async () => ({ tools: [ping], guidance: 'Play fair.' }),
    }),
}

it('lists a set and its guidance from the call that turns it on, through a restart', async () => {
  const load = (name) => calls('load_tools', { name })
  const model = scriptedModel([load('chess'), load('games'), says('Ready.'), calls('ping', {}), says('Done.')])
  const host = await startHost({ preset: 'minimal', model, plugins: { toolsets: {}, games: { use: games } } })
  await host.run()
  const again = await host.restart()
  await again.run()

  const epochs = (await again.events('prompt/epoch')).map(({ data }) => [
    data.tools.some(({ name }) => name === 'ping'),
    data.system.includes('Play fair.'),
  ])
  expect(epochs).toEqual([
    [false, false],
    [true, true],
  ])
  expect((await again.events('tool/result')).map(({ data }) => data.text)).toEqual([
    expect.stringContaining('Use one of: games'),
    'You now have: ping.',
    'pong',
  ])
})
