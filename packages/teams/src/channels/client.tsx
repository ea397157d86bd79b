import { type Context, t } from 'cinch/client'
import { Hash } from 'lucide-react'
import { lazy } from 'react'
import { ChannelList, Redirect } from './client/sidebar'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  const component = lazy(() => import('./client/page'))
  slots.register('page', { id: 'channels', title: t('Channels', '频道'), icon: Hash, component })
  slots.register('sidebar', { id: 'channels', order: 10, component: ChannelList })
  slots.register('shell.overlay', { id: 'channels', component: Redirect })
}
