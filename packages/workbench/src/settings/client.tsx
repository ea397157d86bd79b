import { type Context, t } from 'cinch/client'
import { Settings } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply(ctx: Context): void {
  const component = lazy(() => import('./client/page'))
  ctx.slots.register('page', { id: 'settings', title: t('Settings', '设置'), icon: Settings, order: 100, component })
}
