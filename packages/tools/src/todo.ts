import { type Context, type Todo, todoList, z } from '@cinch/core'

export const name = 'todo'
export const inject = ['tools']

const Item = z.object({ text: z.string().max(500), status: z.enum(['pending', 'in_progress', 'done']) })

const MARKS = { pending: '[ ]', in_progress: '[>]', done: '[x]' }

export function apply(ctx: Context) {
  ctx.on('context/keep', async (log) => {
    const { items } = await log.view(todoList)
    return items.length > 0 ? `Your to-do list: ${render(items)}` : undefined
  })
  ctx.tools.register({
    name: 'todo',
    description:
      'Replace your to-do list, which the user sees. Use it for work of three or more steps: send the whole list each time, ' +
      'keep one item in_progress, and mark each done as you finish it.',
    input: z.object({ items: z.array(Item).max(100) }),
    access: () => ({ session: true }),
    summary: ({ items }) => items.find(({ status }) => status === 'in_progress')?.text ?? progressOf(items),
    run: ({ items }) => ({
      text: render(items),
      events: [{ type: 'todo/replaced', data: { items } }],
    }),
  })
}

function render(items: Todo[]): string {
  return [progressOf(items), ...items.map(({ text, status }) => `${MARKS[status]} ${text}`)].join('\n')
}

function progressOf(items: Todo[]): string {
  return `${items.filter(({ status }) => status === 'done').length} of ${items.length} done`
}
