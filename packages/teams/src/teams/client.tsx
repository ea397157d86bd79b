import { type Context, t } from 'cinch/client'
import { SquareKanban } from 'lucide-react'
import { lazy, useEffect } from 'react'
import { useHasBoard } from './client/board'
import { Done, Message, Returned, Stuck, TOOL_ROWS } from './client/rows'

export const inject = ['slots']

const PAGE = {
  id: 'board',
  title: t('Board', '看板'),
  icon: SquareKanban,
  tab: 'session',
  order: -60,
  component: lazy(() => import('./client/page')),
} as const

export function apply({ slots }: Context): void {
  slots.register('page', { ...PAGE, when: () => false })
  // Only the host knows whether a session has a board, so the tab comes with its answer.
  function OfferTab({ session }: { session: string }): null {
    const hasBoard = useHasBoard(session)
    useEffect(() => (hasBoard ? slots.register('page', PAGE) : undefined), [hasBoard])
    return null
  }
  slots.register('header', { id: 'board', component: ({ session }) => session && <OfferTab session={session} /> })

  for (const entry of [
    { event: 'team/message', component: Message },
    { event: 'team/stuck', component: Stuck },
    { event: 'task/done', component: Done },
    { event: 'task/returned', component: Returned },
  ] as const) {
    slots.register('conversation', { id: `teams:${entry.event}`, ...entry })
  }
  for (const [tool, component] of Object.entries(TOOL_ROWS))
    slots.register('conversation', { id: `teams:${tool}`, tool, component })
}
