import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import {
  connection,
  IconButton,
  type Place,
  report,
  standing,
  t,
  useFeed,
  useFollowing,
  useSession,
  useSlot,
  useStore,
} from 'cinch/client'
import { ArrowDown } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react'
import { textOf } from '../turn'
import { useFinding } from './finding'
import { type Entries, RowView } from './row'
import { type Row, rowsOf } from './rows'
import { StandingContext, useWatchedStanding } from './state'
import { Announcer } from './status'

/** Earlier events are fetched while the reader is still this many rows from the top. */
const EARLY_ROWS = 40

export function Transcript({ session, cwd }: Required<Place>): ReactNode {
  const [feed, events, slot] = [useFeed(session), useSession(session, 'events'), useSlot('conversation')]
  const entries: Entries = useMemo(
    () => new Map(slot.map((entry) => ['tool' in entry ? `tool ${entry.tool}` : entry.event, entry])),
    [slot],
  )
  const rows = useMemo(() => rowsOf(standing(events), (type) => entries.has(type)), [events, entries])
  const asking = useStore(feed, ({ info }) => info?.approvals[0]?.call)
  const askingAt = asking ? rows.findLastIndex((row) => isRequestFor(row, asking)) : -1

  const scroller = useRef<HTMLElement>(null)
  const { isFollowing, follow } = useFollowing(scroller)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => likelyHeight(rows[index]),
    initialOffset: () => rows.reduce((sum, row) => sum + likelyHeight(row), 0),
    // A request that waits stays on the page, with its shortcut and whatever is typed in it.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), askingAt])].filter((at) => at >= 0).sort((a, b) => a - b),
      [askingAt],
    ),
    // This holds the reader's place when earlier rows arrive. Following the end is left to `useFollowing`.
    anchorTo: 'end',
    scrollEndThreshold: -1,
    overscan: 8,
    paddingStart: 16,
  })
  list.shouldAdjustScrollPositionOnItemSizeChange = isFollowing ? () => false : undefined
  const items = list.getVirtualItems()

  const { needsEarlier, found } = useFinding(session, rows, (index) => {
    follow(false)
    list.scrollToIndex(index, { align: 'center' })
  })
  useEarlier(session, needsEarlier || (items[0]?.index ?? Infinity) < EARLY_ROWS)
  // Whoever sends a prompt from here wants to see its answer.
  useEffect(() => {
    if (document.activeElement?.closest('.chat-foot')) follow(true)
  }, [events.findLast(({ type }) => type === 'input/queued')])

  return (
    <StandingContext value={useWatchedStanding(session)}>
      <div className="chat-transcript">
        <section
          ref={scroller}
          className="chat-scroller"
          aria-label={t('Transcript', '对话记录')}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
          tabIndex={0}
          // What is unfolded must not be pushed out of sight by its own height.
          onClickCapture={({ target }) => (target as Element).closest('[aria-expanded="false"]') && follow(false)}
        >
          <div className="chat-column chat-rows" style={{ height: list.getTotalSize() }}>
            {items.map(({ key, index, start }) => (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                data-found={key === found}
                style={{ top: start }}
              >
                <RowView {...(rows[index] as Row)} key={String(key)} entries={entries} session={session} cwd={cwd} />
              </div>
            ))}
          </div>
        </section>
        {!isFollowing && (
          <IconButton
            className="chat-jump"
            tone="plain"
            icon={ArrowDown}
            label={t('Jump to the latest', '跳到最新')}
            onClick={() => follow(true)}
          />
        )}
        <Announcer session={session} />
      </div>
    </StandingContext>
  )
}

/** Page after page while they are wanted, since a rewind may have left nothing of one to show. */
function useEarlier(session: string, isWanted: boolean): void {
  const [feed, hasEarlier, line] = [useFeed(session), useSession(session, 'hasEarlier'), useStore(connection.state)]
  useEffect(() => {
    let isCurrent = isWanted
    async function load(): Promise<void> {
      // The pause lets the list take each page in, and say whether it wants another.
      while (isCurrent && feed.get().hasEarlier) await feed.loadEarlier().then(() => new Promise(requestAnimationFrame))
    }
    load().catch((error) => error.code !== 'DISCONNECTED' && report(error))
    return () => {
      isCurrent = false
    }
  }, [feed, isWanted, hasEarlier, line])
}

function isRequestFor(row: Row, call: string): boolean {
  return row.kind === 'event' && row.event.type === 'approval/asked' && row.event.data.call === call
}

function likelyHeight(row?: Row): number {
  if (row?.kind === 'prompt') return 68
  if (row?.kind !== 'event' || row.event.type !== 'model/reply') return 44
  return Math.ceil(textOf(row.event.data).length / 80) * 26
}
