import { type Context, Empty, t } from 'cinch/client'
import { MessageSquare } from 'lucide-react'

export const inject = ['slots']

export function apply(ctx: Context): void {
  const title = t('Chat', '对话')
  ctx.slots.register('page', {
    id: 'chat',
    title,
    icon: MessageSquare,
    tab: 'workspace',
    order: -100,
    component: () => <Empty title={title} />,
  })
}
