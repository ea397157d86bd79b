import { type Context, t } from 'cinch/client'
import { MessageSquare } from 'lucide-react'
import { ChatPage } from './client/page'

export const inject = ['slots']

export function apply(ctx: Context): void {
  const title = t('Chat', '对话')
  ctx.slots.register('page', {
    id: 'chat',
    title,
    icon: MessageSquare,
    tab: 'workspace',
    order: -100,
    component: ChatPage,
  })
}
