import { type Context, t } from 'cinch/client'
import { Bot } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  const component = lazy(() => import('./client/page'))
  slots.register('page', { id: 'agents', title: t('Agents', '智能体'), icon: Bot, order: -20, component })
}
