import { type Context, t } from 'cinch/client'
import { FolderTree } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply(ctx: Context): void {
  ctx.slots.register('page', {
    id: 'files',
    title: t('Files', '文件'),
    icon: FolderTree,
    tab: 'workspace',
    order: -30,
    component: lazy(() => import('./client/page')),
  })
}
