import { type Context, t } from 'cinch/client'
import { FileDiff } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply(ctx: Context): void {
  ctx.slots.register('page', {
    id: 'changes',
    title: t('Changes', '改动'),
    icon: FileDiff,
    tab: 'session',
    order: -50,
    component: lazy(() => import('./client/page')),
  })
}
