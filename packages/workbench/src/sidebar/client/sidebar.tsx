import './sidebar.css'
import {
  Button,
  connection,
  format,
  IconButton,
  navigate,
  type Place,
  Problem,
  saved,
  t,
  useMe,
  useStore,
  useTicks,
} from 'cinch/client'
import { FolderPlus, Search, SquarePen } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Overview } from '../overview'
import { opened } from './actions'
import { GroupView } from './group'
import { askToAdd } from './workspaces'

const PAGE = 50
const SHORTCUT = /Mac|iP/.test(navigator.platform) ? '⌘K' : 'Ctrl K'

const folded = saved<string[]>('sidebar.groups.folded', [])

export function Sidebar({ session, cwd }: Place): ReactNode {
  const [me, closed] = [useMe(), useStore(folded)]
  useTicks(60_000)
  const now = Date.now()
  const [paged, setPaged] = useState<Record<string, number>>({})
  const [folders, setFolders] = useState<number>()
  const shown = { ...paged, ...Object.fromEntries(closed.map((path) => [path, 0])) }
  const { groups = [], hasMore, error } = useOverview({ shown, folders })
  const names = groups.map((group) => format.workspace(group.cwd))
  const here = groups.find((group) => group.cwd === cwd && group.isUsable)?.cwd
  const fold = (path: string): void =>
    folded.set(closed.includes(path) ? closed.filter((other) => other !== path) : [...closed, path])

  return (
    <>
      <Button className="sidebar-new" icon={SquarePen} onClick={() => navigate({ page: 'chat', cwd: here })}>
        {t('New session', '新建会话')}
      </Button>
      <Button className="sidebar-find" tone="quiet" icon={Search} onClick={() => opened.set('search')}>
        {t('Search', '搜索')}
        <kbd aria-hidden>{SHORTCUT}</kbd>
      </Button>
      <div className="sidebar-heading">
        <span className="grow">{t('Workspaces', '工作区')}</span>
        {me.isAdmin && (
          <IconButton size="small" icon={FolderPlus} label={t('Add a workspace', '添加工作区')} onClick={askToAdd} />
        )}
      </div>
      <nav className="sidebar-groups" aria-label={t('Sessions', '会话')}>
        <Problem error={error} />
        {groups.map((group) => (
          <GroupView
            key={group.cwd}
            {...{ group, session, now }}
            isAmbiguous={names.filter((name) => name === format.workspace(group.cwd)).length > 1}
            isFolded={closed.includes(group.cwd)}
            onFold={() => fold(group.cwd)}
            onMore={() => setPaged({ ...paged, [group.cwd]: group.sessions.length + PAGE })}
          />
        ))}
        {hasMore && (
          <button type="button" className="sidebar-more" onClick={() => setFolders(groups.length + PAGE)}>
            {t('Show more folders', '显示更多文件夹')}
          </button>
        )}
      </nav>
    </>
  )
}

/** The last answer stays until the next one comes, so nothing flickers. */
function useOverview(wanted: object): Partial<Overview> & { error?: unknown } {
  const [state, setState] = useState({})
  const key = JSON.stringify(wanted)
  useEffect(
    () =>
      connection.subscribe<Overview>('sidebar/watch', {
        params: () => JSON.parse(key),
        onItem: setState,
        onError: (error) => setState({ error }),
      }),
    [key],
  )
  return state
}
