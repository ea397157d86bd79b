import type { ImageRef } from '@cinch/core'
import { type Icon, language, revealed, t } from 'cinch/client'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { inChinese, withoutFlag } from './sentences'
import { useFold } from './state'

/** A sentence of the host's. One that has no translation is shown as a technical detail. */
export function Sentence({ text }: { text: string }): ReactNode {
  const said = language === 'zh' ? inChinese(withoutFlag(text)) : withoutFlag(text)
  if (said === undefined) return <code lang="en">{revealed(text)}</code>
  const [, before, quoted, after] = /^([^`]*)`(.*)`([^`]*)$/s.exec(revealed(said)) ?? []
  return (
    <span>
      {before ?? revealed(said)}
      {quoted && <code>{quoted}</code>}
      {after}
    </span>
  )
}

export function Images({ session, images = [] }: { session: string; images?: ImageRef[] }): ReactNode {
  if (images.length === 0) return null
  const addresses = images.map(
    ({ blob, mediaType }) =>
      `/api/v1/sessions/${encodeURIComponent(session)}/images/${blob}?type=${encodeURIComponent(mediaType)}`,
  )
  return (
    <div className="chat-images">
      {[...new Set(addresses)].map((address, at) => (
        <a key={address} href={address} target="_blank" rel="noreferrer">
          <img src={address} alt={t(`Image ${at + 1}`, `图片 ${at + 1}`)} />
        </a>
      ))}
    </div>
  )
}

interface FoldProps {
  /** Names it across renders and pages. */
  id: string
  icon: Icon
  title: string
  hint?: string
  children: ReactNode
}

/** A quiet line that unfolds. */
export function Fold({ id, icon: Icon, title, hint, children }: FoldProps): ReactNode {
  const [isOpen, toggle] = useFold(id)
  return (
    <div className="chat-fold">
      <button type="button" className="chat-line" aria-expanded={isOpen} onClick={toggle}>
        <Icon size={14} />
        <span>{title}</span>
        {!isOpen && hint && <span className="clip chat-hint">{hint}</span>}
        <ChevronRight size={14} className="chat-chevron" />
      </button>
      {isOpen && <div className="chat-aside">{children}</div>}
    </div>
  )
}

/** Text that may scroll. While it is live it stays at its end, unless the reader has moved up. */
export function Output({ text, isLive = false }: { text: string; isLive?: boolean }): ReactNode {
  const [box, follows] = [useRef<HTMLPreElement>(null), useRef(isLive)]
  useLayoutEffect(() => {
    if (follows.current) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [text])
  function onScroll({ currentTarget: { scrollTop, clientHeight, scrollHeight } }: { currentTarget: Element }): void {
    follows.current = scrollHeight - scrollTop - clientHeight < 4
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <pre ref={box} className="chat-output" tabIndex={0} onScroll={onScroll}>
      {text}
    </pre>
  )
}
