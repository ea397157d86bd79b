import type { Context, ToolProps } from 'cinch/client'
import { lazy, type ReactNode, Suspense } from 'react'

export const inject = ['slots']

const Run = lazy(() => import('./client/run'))

export function apply(ctx: Context): void {
  ctx.slots.register('conversation', { id: 'workflows', tool: 'workflow', component: Row })
}

function Row(props: ToolProps): ReactNode {
  return (
    <Suspense>
      <Run {...props} />
    </Suspense>
  )
}
