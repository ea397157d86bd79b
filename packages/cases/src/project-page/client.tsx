import { type Context, t } from 'cinch/client'
import { FolderGit2 } from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

export function apply({ slots }: Context): void {
  const component = lazy(() => import('./client/page'))
  slots.register('page', { id: 'projects', title: t('Projects', '项目'), icon: FolderGit2, component })
}
