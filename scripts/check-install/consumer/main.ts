import { type Context, startHost, z } from 'cinch'
import { calls, says, scriptedModel } from 'cinch/testing'

const adder = {
  inject: ['tools'],
  apply(ctx: Context) {
    ctx.tools.register({
      name: 'add',
      description: 'Add two numbers.',
      input: z.object({ a: z.number(), b: z.number() }),
      access: () => ({}),
      run: ({ a, b }) => String(a + b),
    })
    // @ts-expect-error The types must not have decayed to `any`.
    ctx.effect satisfies number
  },
}

const model = scriptedModel([calls('add', { a: 2, b: 3 }), says('Added.')])
const host = await startHost({
  model: 'replay/scripted',
  plugins: { replay: { config: { respond: model.respond } }, adder: { use: adder } },
})
const turn = await (await host.openSession()).prompt('Add 2 and 3.')
const { outcome } = await turn.result
await host.close()
console.log(`${outcome}: ${model.lastRequest.toolResults}`)
