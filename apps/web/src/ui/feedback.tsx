import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../api/preferences'
import type { Icon } from '../api/slots'
import { explanationOf } from '../connection/errors'
import type { Loaded } from '../connection/hooks'

export type Tone = 'plain' | 'accent' | 'success' | 'warning' | 'danger' | 'info'

const ICONS: Partial<Record<Tone, Icon>> = { success: CircleCheck, warning: TriangleAlert, danger: CircleAlert }

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  )
}

export function Notice({
  tone = 'plain',
  title,
  children,
}: {
  tone?: Tone
  title?: string
  children?: ReactNode
}): ReactNode {
  const Icon = ICONS[tone] ?? Info
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon size={16} />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  )
}

/** Nothing, unless there is an error. */
export function Problem({ error }: { error: unknown }): ReactNode {
  return error ? (
    <Notice tone="danger">
      <Explanation error={error} />
    </Notice>
  ) : null
}

export function Explanation({ error }: { error: unknown }): ReactNode {
  const { text, detail } = explanationOf(error)
  return (
    <>
      {text}
      {detail && (
        <code className="detail" lang="en">
          {detail}
        </code>
      )}
    </>
  )
}

export function Spinner({ centered = false, size = 16 }): ReactNode {
  return (
    <LoaderCircle
      className="spinner"
      data-centered={centered}
      size={size}
      role="img"
      aria-label={t('Working', '处理中')}
    />
  )
}

/** Stands where there is nothing to show yet, and says what would be there. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon?: Icon
  title: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="empty">
      {Icon && <Icon size={28} />}
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  )
}

/** What `useCall` or `useLoad` has loaded, or else a spinner or the error. */
export function Await<Data>({ from, children }: { from: Loaded<Data>; children(data: Data): ReactNode }): ReactNode {
  if (from.error) return <Problem error={from.error} />
  return from.data === undefined ? <Spinner centered /> : children(from.data)
}
