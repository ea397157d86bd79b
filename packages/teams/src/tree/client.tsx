import { type Context, t } from 'cinch/client'
import { Network } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  slots.register('page', {
    id: 'tree',
    title: t('Agents', '智能体'),
    icon: Network,
    tab: 'session',
    when: ({ hasChildren }) => hasChildren,
    component: lazy(() => import('./client/page')),
  })
  const component = lazy(() => import('./client/subagent'))
  slots.register('conversation', { id: 'subagent', tool: 'subagent', order: -50, component })
}
