import {
  connection,
  Dialog,
  Empty,
  format,
  isComposing,
  navigate,
  Problem,
  Spinner,
  t,
  useLoad,
  useSettled,
} from 'cinch/client'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import type { Found } from '../search'
import { titleOf } from './actions'
import { ageOf } from './row'

const LEAD = 30

export function SearchDialog({ onClose }: { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState('')
  const query = useSettled(typed.trim())
  const [at, setAt] = useState(0)
  const id = useId()
  const load = async () => ({ query, found: await connection.call<Found[]>('sidebar/search', { query }) })
  const { data, error } = useLoad(load, 'search', query)
  const [found, isCurrent] = [data?.found ?? [], data?.query === typed.trim()]

  function open(session: Found): void {
    onClose()
    navigate({ page: 'chat', session: session.id, event: session.seq?.toString() })
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step || event.key === 'Enter') event.preventDefault()
    if (event.key === 'Enter' && isCurrent && found[at]) open(found[at])
    if (!step || found.length === 0) return
    const next = (at + step + found.length) % found.length
    setAt(next)
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' })
  }

  return (
    <Dialog title={t('Search sessions', '搜索会话')} onClose={onClose}>
      <div className="sidebar-search">
        <input
          role="combobox"
          aria-label={t('Search sessions', '搜索会话')}
          aria-expanded={found.length > 0}
          aria-controls={id}
          aria-activedescendant={found[at] && `${id}-${at}`}
          placeholder={t('A title, or anything that was said', '输入标题或对话中的任何内容')}
          maxLength={1000}
          value={typed}
          onChange={({ target }) => [setTyped(target.value), setAt(0)]}
          onKeyDown={onKeyDown}
        />
        {!isCurrent && !error && <Spinner />}
        <Problem error={error} />
        <div id={id} role="listbox" aria-label={t('Sessions', '会话')} hidden={found.length === 0}>
          {found.map((session, index) => (
            <button
              key={session.id}
              id={`${id}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === at}
              onClick={() => open(session)}
            >
              <span className="row">
                <bdi className="grow clip">{marked(titleOf(session), query)}</bdi>
                <small className="muted clip">
                  {format.workspace(session.cwd)} · {ageOf(session.updatedAt, Date.now())}
                </small>
              </span>
              {session.passage && <small className="sidebar-passage">{marked(session.passage, query, LEAD)}</small>}
            </button>
          ))}
        </div>
        {isCurrent && found.length === 0 && <Empty title={t('No session found', '没有找到会话')} />}
      </div>
    </Dialog>
  )
}

/** Marks the query's words, and keeps at most `lead` characters before the first. */
function marked(text: string, query: string, lead = Infinity): ReactNode {
  const words = query.match(/[\p{L}\p{N}]+/gu)
  const [first = '', ...rest] = words ? text.split(new RegExp(`(${words.join('|')})`, 'iu')) : [text]
  const before = rest.length > 0 && first.length > lead ? `…${[...first].slice(-lead).join('')}` : first
  return [before, ...rest.map((part, index) => (index % 2 ? part : <mark key={index}>{part}</mark>))]
}
