import { Badge, format, t } from 'cinch/client'
import { type ReactNode, useId } from 'react'
import { translated } from '../../case-page/client/reasons'
import type { Project } from '../../projects/types'
import { PROJECT_STATUS } from './words'

export function routeOf(project: string, rest = ''): string {
  return `projects/${encodeURIComponent(project)}${rest}`
}

export function Panel({
  title,
  aside,
  children,
}: {
  title: string
  aside?: ReactNode
  children: ReactNode
}): ReactNode {
  const id = useId()
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="projects-bar">
        <h3 id={id}>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  )
}

export function StatusBadge({ status }: Pick<Project, 'status'>): ReactNode {
  return <Badge tone={PROJECT_STATUS[status].tone}>{PROJECT_STATUS[status].name}</Badge>
}

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time className="muted small" dateTime={at}>
      {format.time(Date.parse(at))}
    </time>
  )
}

export function ModelLabel(): ReactNode {
  return <Badge tone="info">{t('Written by a model, not evidence', '由模型撰写，不是证据')}</Badge>
}

/** Stands in for a model's words. */
export function NoProse({ status, reason }: { status: 'unavailable' | 'error'; reason?: string }): ReactNode {
  return (
    <p className="muted">
      {status === 'error' ? (
        <Badge tone="danger">{t('The model failed', '模型出错')}</Badge>
      ) : (
        <Badge>{t('unavailable', '不可用')}</Badge>
      )}{' '}
      {reason && translated(reason)}
    </p>
  )
}

/** Amounts by name, as bars on their side. */
export function Shares({ title, rows }: { title: string; rows: [string, number][] }): ReactNode {
  const most = Math.max(1, ...rows.map(([, amount]) => amount))
  return (
    <figure className="chart">
      <figcaption>
        <strong>{title}</strong> {rows.length === 0 && t('none yet', '暂无')}
      </figcaption>
      <dl className="projects-shares">
        {rows.map(([name, amount]) => (
          <div key={name}>
            <dt className="clip">{name}</dt>
            <dd>
              <span style={{ width: `${(80 * amount) / most}%` }} />
              {amount.toLocaleString('en')}
            </dd>
          </div>
        ))}
      </dl>
    </figure>
  )
}
