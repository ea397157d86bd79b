import { Badge, hrefOf, revealed, t } from 'cinch/client'
import { Fragment, type ReactNode } from 'react'
import { type Label, timeOf } from './words'

export function Tag({ of, prefix }: { of: Label; prefix?: string }): ReactNode {
  return (
    <Badge tone={of.tone}>
      {prefix}
      {of.name}
    </Badge>
  )
}

/** Never Markdown, which could hide a part of what a person approves. */
export function Words({ text }: { text: string }): ReactNode {
  return <p className="cases-words">{revealed(text)}</p>
}

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <div className="row cases-wrap">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  )
}

export function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="cases-lines">
      {lines.map((line, index) => (
        <li key={index}>{revealed(line)}</li>
      ))}
    </ul>
  )
}

export function SessionLink({ session, label }: { session: string; label?: string }): ReactNode {
  return <a href={hrefOf({ page: 'chat', session })}>{label ?? t('See its work', '查看过程')}</a>
}

export function Output({ text, isFromEnd }: { text: string; isFromEnd?: boolean }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div className="cases-output" data-from-end={isFromEnd} tabIndex={0}>
      <pre>{revealed(text)}</pre>
    </div>
  )
}

export function Each<Item>({
  of,
  children,
}: {
  of: Item[]
  children(item: Item, index: number): ReactNode
}): ReactNode {
  if (of.length === 0) return <p className="muted">{t('Nothing yet.', '暂无记录。')}</p>
  return of.map((item, index) => <Fragment key={index}>{children(item, index)}</Fragment>)
}

interface FoldProps {
  title: string
  time: string
  isFailed?: boolean
  open?: boolean
  children: ReactNode
}

export function Fold({ title, time, isFailed, open, children }: FoldProps): ReactNode {
  return (
    <details className="cases-file cases-fold" open={open}>
      <summary className="row">
        <bdi className="grow clip">{revealed(title)}</bdi>
        {isFailed && <Badge tone="danger">{t('Failed', '失败')}</Badge>}
        <span className="clip muted small">{timeOf(time)}</span>
      </summary>
      {children}
    </details>
  )
}
