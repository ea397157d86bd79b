import { type Context, t } from 'cinch/client'
import { Network } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  const component = lazy(() => import('./client/page'))
  slots.register('page', { id: 'code-map', order: 30, title: t('Code map', '代码地图'), icon: Network, component })
}
