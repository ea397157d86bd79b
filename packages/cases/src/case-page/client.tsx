import { type Context, t } from 'cinch/client'
import { LifeBuoy } from 'lucide-react'
import { lazy } from 'react'
import { BackToCase, Redirect, Waiting } from './client/links'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  const component = lazy(() => import('./client/page'))
  slots.register('page', { id: 'cases', title: t('Cases', '案件'), icon: LifeBuoy, component })
  slots.register('sidebar', { id: 'cases', order: 20, component: Waiting })
  slots.register('composer', { id: 'cases', order: -10, component: BackToCase })
  slots.register('shell.overlay', { id: 'cases', component: Redirect })
}
