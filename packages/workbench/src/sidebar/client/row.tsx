import { format, hrefOf, IconButton, Menu, t } from 'cinch/client'
import { Bot, CirclePause, Ellipsis, Hand, LoaderCircle, User } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { Listed } from '../overview'
import { actionsFor, nameOf, titleOf } from './actions'

const STATUSES = {
  working: { icon: LoaderCircle, label: t('Working', '运行中') },
  waiting: { icon: Hand, label: t('Needs you', '等你处理') },
  interrupted: { icon: CirclePause, label: t('Interrupted', '已中断') },
}

const day = new Intl.DateTimeFormat(t('en', 'zh-CN'), { month: 'short', day: 'numeric' })

export function ageOf(time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000)
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)]
  if (minutes < 2) return t('now', '刚刚')
  if (hours < 1) return t(`${minutes}m`, `${minutes} 分钟前`)
  if (days < 1) return t(`${hours}h`, `${hours} 小时前`)
  if (days < 7) return t(`${days}d`, `${days} 天前`)
  return days < 330 ? day.format(time) : String(new Date(time).getFullYear())
}

interface RowProps extends Listed {
  age: string
  isOpen: boolean
  isMine: boolean
}

export const Row = memo(function Row({ age, isOpen, isMine, ...session }: RowProps): ReactNode {
  const { id, owner, status, updatedAt } = session
  const [title, mark] = [titleOf(session), status === 'idle' ? undefined : STATUSES[status]]
  const Owner = owner?.startsWith('token:') ? Bot : User
  return (
    <li className="sidebar-row" data-status={status}>
      <a href={hrefOf({ page: 'chat', session: id })} aria-current={isOpen || undefined} title={title}>
        <span className="sidebar-mark">{mark && <mark.icon size={14} />}</span>
        <span className="grow">
          <bdi className="clip">{title}</bdi>
          {!isMine && (
            <small className="sidebar-owner">
              <Owner size={12} />
              <bdi className="clip">{owner ? nameOf(owner) : t('Local user', '本机用户')}</bdi>
            </small>
          )}
        </span>
        <small className="sidebar-note" title={format.time(updatedAt)}>
          {mark?.label ?? age}
        </small>
      </a>
      <Menu items={actionsFor(session)}>
        <IconButton size="small" icon={Ellipsis} label={t(`Actions for ${title}`, `“${title}”的操作`)} />
      </Menu>
    </li>
  )
})
