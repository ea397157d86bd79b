import { type Context, t } from 'cinch/client'
import { Cpu } from 'lucide-react'
import { lazy } from 'react'
import { DemoLabel } from './client/demo'
import { Welcome } from './client/welcome'

export const inject = ['slots']

export function apply(ctx: Context): void {
  ctx.slots.register('welcome', { id: 'welcome', component: (place) => <Welcome ctx={ctx} {...place} /> })
  ctx.slots.register('composer', { id: 'demo', order: -10, component: DemoLabel })
  ctx.slots.register('settings', {
    id: 'providers',
    title: t('Providers', '提供商'),
    icon: Cpu,
    order: -90,
    admin: true,
    component: lazy(() => import('./client/providers')),
  })
}
