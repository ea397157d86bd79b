import { navigate, route, useFeed, useRoute, useStore } from 'cinch/client'
import { useEffect, useState } from 'react'
import type { Row } from './rows'

/** This many events before the wanted one are loaded too, so that no page arrives above it while the list moves. */
const LEAD = 300

interface Finding {
  needsEarlier: boolean
  /** The key of the row that was found. */
  found?: string
}

/** Goes to the event that the address names, as a search hit does. */
export function useFinding(session: string, rows: Row[], show: (index: number) => void): Finding {
  const seq = Number(useRoute().event)
  const needsEarlier = useStore(
    useFeed(session),
    ({ hasEarlier, events }) => hasEarlier && (events[0]?.seq ?? 0) > seq - LEAD,
  )
  const [found, setFound] = useState<string>()
  useEffect(() => {
    if (!seq || needsEarlier) return
    const index = rows.findIndex((row) => holds(row, seq))
    if (index >= 0) show(index)
    setFound(rows[index]?.key)
    navigate({ ...route.get(), event: undefined }, { replace: true })
  }, [seq, needsEarlier])
  return { needsEarlier, found }
}

function holds(row: Row, seq: number): boolean {
  if (row.kind === 'prompt') return row.input === seq
  if (row.kind === 'tool') return row.call.seq === seq || row.result?.seq === seq
  return row.kind === 'event' && row.event.seq === seq
}
