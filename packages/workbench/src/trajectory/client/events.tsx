import { Badge, Empty, format, Problem, Spinner, t, useSettled } from 'cinch/client'
import { SearchX } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import type { Filter, Line } from '../list'
import { type Matches, select, useLatest, useMatches, useSelected } from './hooks'
import { FILTERS, gistOf, nameOf, stepName, turnName, UNDONE, whole } from './words'

const ROW_HEIGHT = matchMedia('(pointer: coarse)').matches ? 40 : 30
/** The list holds this many blocks of rows around the one at its top. */
const [BLOCK, BLOCKS] = [30, 4]

export function Events({ session, head }: { session: string; head: number }): ReactNode {
  const [filter, setFilter] = useState<Filter>('all')
  const [typed, setTyped] = useState('')
  const query = useSettled(typed.trim())
  const matches = useMatches(session, filter, query, head)
  const [search, count] = [t('Search the log', '搜索全部日志'), whole(matches.count)]

  return (
    <section className="trajectory-events">
      <div className="trajectory-toolbar">
        <input
          className="grow"
          type="search"
          maxLength={200}
          aria-label={search}
          placeholder={search}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <select
          aria-label={t('Kind of event', '事件类型')}
          value={filter}
          onChange={({ target }) => setFilter(target.value as Filter)}
        >
          {Object.entries(FILTERS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <span className="muted small">
          {matches.count === head ? t(`${count} in all`, `共 ${count} 条`) : `${count} / ${whole(head)}`}
        </span>
      </div>
      <Problem error={matches.error} />
      {matches.count > 0 && <Rows key={`${filter} ${query}`} {...{ session, head, query, matches }} />}
      {matches.count === 0 &&
        (matches.isSearching ? (
          <Spinner centered />
        ) : (
          <Empty icon={SearchX} title={t('No event matches', '没有匹配的事件')} />
        ))}
    </section>
  )
}

function Rows({
  session,
  head,
  query,
  matches,
}: {
  session: string
  head: number
  query: string
  matches: Matches
}): ReactNode {
  const { count, seqAt, indexOf } = matches
  const list = useRef<HTMLDivElement>(null)
  const selected = useSelected()
  const index = selected ? indexOf(selected) : -1
  const follows = useRef(!query)
  const [block, setBlock] = useState(0)
  const first = Math.max(0, block - 1) * BLOCK
  const seqs = Array.from({ length: Math.min(count - first, BLOCKS * BLOCK) }, (_, offset) => seqAt(first + offset))
  const lines = useLatest<Line[]>('trajectory/lines', { session, seqs, query }, head)
  const bySeq = new Map(lines.data?.map((line) => [line.seq, line]))

  useLayoutEffect(() => {
    if (follows.current && index < 0) list.current?.scrollTo({ top: count * ROW_HEIGHT })
  }, [count])
  useLayoutEffect(() => {
    const element = list.current as HTMLElement
    // It reports at once, and again when the figures above load and take some of the room.
    const observer = new ResizeObserver(() => {
      if (index >= 0) reveal(element, index * ROW_HEIGHT)
      else if (follows.current) element.scrollTop = element.scrollHeight
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [index])

  function onScroll({ currentTarget: { scrollTop, clientHeight, scrollHeight } }: { currentTarget: Element }): void {
    follows.current = scrollTop + clientHeight > scrollHeight - ROW_HEIGHT
    setBlock(Math.floor(Math.max(0, scrollTop) / ROW_HEIGHT / BLOCK))
  }
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { scrollTop, clientHeight } = event.currentTarget
    const page = Math.floor(clientHeight / ROW_HEIGHT)
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -count, End: count }[event.key]
    if (event.key === 'Escape') select(undefined)
    if (!move) return
    event.preventDefault()
    const from = index >= 0 ? index : Math.ceil(scrollTop / ROW_HEIGHT) - 1
    select(seqAt(Math.max(0, Math.min(count - 1, from + move))))
  }

  return (
    <div
      ref={list}
      className="trajectory-list"
      role="listbox"
      tabIndex={0}
      aria-label={t('Events', '事件')}
      aria-activedescendant={selected && seqs.includes(selected) ? `event-${selected}` : undefined}
      {...{ onScroll, onKeyDown }}
    >
      <Problem error={lines.error} />
      <div style={{ height: count * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT, gridAutoRows: ROW_HEIGHT }}>
        {seqs.map((seq, offset) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys.
          <div
            key={seq}
            id={`event-${seq}`}
            role="option"
            aria-selected={seq === selected}
            aria-posinset={first + offset + 1}
            aria-setsize={count}
            onClick={() => select(seq)}
          >
            <span className="trajectory-seq" style={{ width: `${String(head).length + 0.5}ch` }}>
              {seq}
            </span>
            <Cells line={bySeq.get(seq)} query={query} />
          </div>
        ))}
      </div>
    </div>
  )
}

/** A row that is far away comes to the middle, and a near one just into view. */
function reveal(list: HTMLElement, top: number): void {
  const nearest = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight))
  list.scrollTop = Math.abs(nearest - list.scrollTop) > 2 * ROW_HEIGHT ? top - list.clientHeight / 2 : nearest
}

function Cells({ line, query }: { line?: Line; query: string }): ReactNode {
  if (!line) return null
  const { type, kind, turn, step = 0, tool, ms, isProblem, isUndone } = line
  const text = gistOf(type, line.text)
  const [word = ''] = query.toLowerCase().split(/\s/)
  const at = word ? text.toLowerCase().indexOf(word) : -1
  return (
    <>
      <span className="trajectory-type clip" data-kind={kind} data-failed={isProblem}>
        {nameOf(type)}
      </span>
      <span className="grow clip" data-undone={isUndone}>
        {type === 'turn/start' && <strong>{turnName(turn)}</strong>}
        {type === 'step/start' && <span className="muted">{stepName(step)}</span>}
        {tool && !(type === 'model/reply' && text) && <code>{tool}</code>}
        {at < 0 ? (
          text
        ) : (
          <>
            {text.slice(0, at)}
            <mark>{text.slice(at, at + word.length)}</mark>
            {text.slice(at + word.length)}
          </>
        )}
      </span>
      {isUndone && <Badge>{UNDONE}</Badge>}
      {ms !== undefined && <span className="muted small">{format.duration(ms)}</span>}
    </>
  )
}
