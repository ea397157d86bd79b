import { type Context, t } from 'cinch/client'
import { ChartGantt } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply(ctx: Context): void {
  ctx.slots.register('page', {
    id: 'trajectory',
    title: t('Trajectory', '轨迹'),
    icon: ChartGantt,
    tab: 'session',
    order: -10,
    component: lazy(() => import('./client/page')),
  })
}
