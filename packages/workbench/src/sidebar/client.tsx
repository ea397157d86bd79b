import { type Context, IconButton, Menu, type Place, t, useSession, useStore } from 'cinch/client'
import { Ellipsis } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { actionsFor, opened } from './client/actions'
import { SearchDialog } from './client/search'
import { ShareDialog } from './client/share'
import { Sidebar } from './client/sidebar'

export const inject = ['slots']

export function apply(ctx: Context): void {
  ctx.slots.register('sidebar', { id: 'sessions', order: -50, component: Sidebar })
  ctx.slots.register('header', { id: 'session-actions', order: 90, component: Actions })
  ctx.slots.register('shell.overlay', { id: 'session-dialogs', component: Dialogs })
}

function Actions({ session }: Place): ReactNode {
  const info = useSession(session, 'info')
  if (!info) return null
  return (
    <Menu items={actionsFor(info, info.status.isSealed)}>
      <IconButton icon={Ellipsis} label={t('Session actions', '会话操作')} />
    </Menu>
  )
}

function Dialogs(): ReactNode {
  const dialog = useStore(opened)
  const close = (): void => opened.set(undefined)
  useEffect(() => {
    addEventListener('keydown', openSearch)
    return () => removeEventListener('keydown', openSearch)
  }, [])
  if (dialog === 'search') return <SearchDialog onClose={close} />
  return dialog && <ShareDialog session={dialog.share} onClose={close} />
}

function openSearch(event: KeyboardEvent): void {
  if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return
  event.preventDefault()
  opened.set('search')
}
