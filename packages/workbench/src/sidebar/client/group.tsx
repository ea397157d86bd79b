import { format, IconButton, navigate, t, useMe } from 'cinch/client'
import { ChevronDown, ChevronRight, FolderMinus, FolderPlus, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Group } from '../overview'
import { ageOf, Row } from './row'
import { askToRemove, register } from './workspaces'

interface GroupProps {
  group: Group
  /** Another group's folder has the same name. */
  isAmbiguous: boolean
  isFolded: boolean
  session?: string
  now: number
  onFold(): void
  onMore(): void
}

export function GroupView({ group, isAmbiguous, isFolded, session, now, onFold, onMore }: GroupProps): ReactNode {
  const { cwd, kind, isUsable, hasMore } = group
  const me = useMe()
  const name = format.workspace(cwd, isAmbiguous ? cwd.split('/').slice(-2).join('/') : undefined)
  const sessions = group.sessions.filter(({ status }) => !isFolded || status === 'waiting')
  const Chevron = isFolded ? ChevronRight : ChevronDown
  return (
    <div className="sidebar-group">
      <div className="sidebar-folder">
        <button type="button" className="row grow" aria-expanded={!isFolded} title={cwd} onClick={onFold}>
          <Chevron size={14} />
          <bdi className="clip">{name}</bdi>
        </button>
        {me.isAdmin && kind === 'added' && (
          <IconButton
            size="small"
            icon={FolderMinus}
            label={t(`Remove the workspace ${name}`, `移除工作区 ${name}`)}
            onClick={() => askToRemove(cwd)}
          />
        )}
        {me.isAdmin && !isUsable && (
          <IconButton
            size="small"
            icon={FolderPlus}
            label={t(`Add ${name} as a workspace`, `将 ${name} 添加为工作区`)}
            onClick={() => register(cwd)}
          />
        )}
        {isUsable && (
          <IconButton
            size="small"
            icon={Plus}
            label={t(`Start a session in ${name}`, `在 ${name} 中开始会话`)}
            onClick={() => navigate({ page: 'chat', cwd })}
          />
        )}
      </div>
      <ul aria-label={name}>
        {sessions.map((one) => (
          <Row
            key={one.id}
            {...one}
            age={ageOf(one.updatedAt, now)}
            isOpen={one.id === session}
            isMine={(one.owner ?? 'local') === me.id}
          />
        ))}
      </ul>
      {!isFolded && !hasMore && sessions.length === 0 && (
        <p className="sidebar-more">{t('No sessions yet', '还没有会话')}</p>
      )}
      {!isFolded && hasMore && (
        <button type="button" className="sidebar-more" onClick={onMore}>
          {t('Show older', '显示更早的会话')}
        </button>
      )}
    </div>
  )
}
