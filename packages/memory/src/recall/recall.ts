import { type Context, workspaceOf, z } from '@cinch/core'

export const name = 'recall'
export const inject = ['tools']
export const needs = ['store', 'sessions']

export function apply(ctx: Context): void {
  const { root } = ctx
  ctx.tools.register({
    name: 'recall',
    description:
      "Search memories and all that was said, run or pruned in this workspace's sessions. " +
      'Give keywords, or a call or memory id for its whole text.',
    input: z.object({ query: z.string(), offset: z.int().min(0).optional() }),
    access: () => ({}),
    summary: ({ query }) => query,
    paged: true,
    run: async (args, { session, boundary }) =>
      (await import('./answer')).answer(root, { ...args, session, cwd: workspaceOf(boundary) }),
  })
}
