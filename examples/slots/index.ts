import { type Context, z } from 'cinch'

declare module 'cinch' {
  interface SessionEvents {
    'milestone/reached': { text: string }
  }
}

export const inject = ['tools']

export function apply(ctx: Context) {
  ctx.tools.register({
    name: 'milestone',
    description: 'Record that a part of the task is done.',
    input: z.object({ text: z.string() }),
    access: () => ({ session: true }),
    run: ({ text }) => ({ text: 'Noted.', events: [{ type: 'milestone/reached', data: { text } }] }),
  })
}
