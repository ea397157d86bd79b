import './shell.css'
import { PanelLeft, Puzzle } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { t } from '../api/preferences'
import { hrefOf, useRoute } from '../api/router'
import { type Mounted, Slot, SlotEntry, useSlot } from '../api/slot'
import { type Place, registered } from '../api/slots'
import { useStore } from '../api/store'
import { connection } from '../connection/connection'
import { useSession } from '../connection/feed'
import { useMe } from '../connection/hooks'
import { IconButton } from '../ui/button'
import { Questions } from '../ui/dialog'
import { Empty, Explanation, Problem, Spinner } from '../ui/feedback'
import { Toasts } from '../ui/toast'
import { isMounted } from './entries'
import { Notices } from './notices'
import { Shortcuts } from './shortcuts'
import { useSidebar } from './sidebar'
import { SignIn } from './sign-in'
import { Title } from './title'

export function Shell(): ReactNode {
  const [state, isReady, entries] = [useStore(connection.state), useStore(isMounted), useStore(registered)]
  if (state === 'signed-out') return <SignIn />
  return (
    <>
      <ErrorBoundary FallbackComponent={Problem} resetKeys={[entries]}>
        {isReady ? <Layout /> : <Spinner centered />}
      </ErrorBoundary>
      <Notices />
      <Questions />
      <Toasts />
    </>
  )
}

function Layout(): ReactNode {
  const { page: id, session, cwd: chosen } = useRoute()
  const [me, info, pages] = [useMe(), useSession(session, 'info'), useSlot('page')]
  const place = { session, cwd: info?.cwd ?? chosen ?? me.workspaces[0] ?? '' }
  const page = pages.find((entry) => entry.id === id)
  const offered = pages.filter((entry) => entry === page || !entry.when || (info && entry.when(info)))
  const tabs = page?.tab ? offered.filter(({ tab }) => tab === 'workspace' || (tab && session)) : []
  const { sidebar, isFolded, isDrawn, toggle } = useSidebar()
  const main = useRef<HTMLElement>(null)
  const title = page?.tab ? info?.title || t('New session', '新会话') : (page?.title ?? id)

  return (
    <div className="shell" data-folded={isFolded} data-drawn={isDrawn}>
      <Title text={title} />
      {/* A button, since the address's fragment is the route. */}
      <button type="button" className="shell-skip" inert={isDrawn} onClick={() => main.current?.focus()}>
        {t('Skip to the content', '跳到主要内容')}
      </button>
      <aside ref={sidebar} className="shell-sidebar" aria-label={t('Sidebar', '侧边栏')}>
        <a className="shell-brand" href="#/chat">
          <img src="/icon.svg" alt="" width={22} height={22} /> Cinch
        </a>
        <Slot name="sidebar" {...place} />
        <Links className="shell-links" label={t('Pages', '页面')} pages={pages.filter(({ tab }) => !tab)} />
      </aside>
      <button type="button" className="shell-veil" aria-label={t('Close the sidebar', '关闭侧边栏')} onClick={toggle} />
      <div className="shell-body" inert={isDrawn}>
        <header className="shell-header">
          <IconButton icon={PanelLeft} label={t('Show or hide the sidebar', '显示或隐藏侧边栏')} onClick={toggle} />
          <h1>{title}</h1>
          <Slot name="header" {...place} />
          {tabs.length > 1 && <Links className="shell-tabs" label={t('Views', '视图')} pages={tabs} />}
        </header>
        <main ref={main} className="shell-page" tabIndex={-1}>
          <Page page={page} place={place} />
        </main>
      </div>
      <Shortcuts cwd={place.cwd} toggleSidebar={toggle} />
      <Slot name="shell.overlay" {...place} />
    </div>
  )
}

function Page({ page, place }: { page?: Mounted<'page'>; place: Place }): ReactNode {
  const [info, error] = [useSession(place.session, 'info'), useSession(place.session, 'error')]
  if (!page || (page.tab === 'session' && !place.session))
    return <Empty title={t('There is no such page', '没有这个页面')} />
  if (page.tab && error)
    return (
      <Empty title={t('This session cannot be opened', '无法打开此会话')}>
        <Explanation error={error} />
      </Empty>
    )
  if (page.tab && place.session && !info) return <Spinner centered />
  return <SlotEntry key={`${page.id} ${place.session} ${place.cwd}`} entry={page} props={place} />
}

function Links({ className, label, pages }: { className: string; label: string; pages: Mounted<'page'>[] }): ReactNode {
  const { page, session, cwd } = useRoute()
  return (
    <nav className={className} aria-label={label}>
      {pages.map(({ id, title = id, icon: Icon = Puzzle }) => (
        <a key={id} href={hrefOf({ page: id, session, cwd })} aria-current={id === page ? 'page' : undefined}>
          <ErrorBoundary fallback={null} resetKeys={[Icon]}>
            <Icon size={15} />
          </ErrorBoundary>
          <span>{title}</span>
        </a>
      ))}
    </nav>
  )
}
