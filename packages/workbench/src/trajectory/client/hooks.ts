import { connection, type Loaded, navigate, route, useFeed, useLoad, useRoute, useStore } from 'cinch/client'
import { useEffect, useRef, useState } from 'react'
import type { Filter, Found } from '../list'

const BEAT_MS = 400
/** A longer session costs the host more to sum up, so it is asked less often. */
const EVENTS_PER_BEAT = 25_000

export function useSelected(): number | undefined {
  const seq = Number(useRoute().event)
  return Number.isSafeInteger(seq) && seq > 0 ? seq : undefined
}

export function select(seq: number | undefined): void {
  navigate({ ...route.get(), event: seq?.toString() }, { replace: true })
}

/** Like `useCall`, but the old answer stays on screen while new `params` are answered. Without them, it waits. */
export function useLatest<Data>(method: string, params: object | undefined, version: unknown): Loaded<Data> {
  const load = (): Promise<Data> => (params ? connection.call(method, params) : new Promise(() => {}))
  return useLoad(load, [method, !params], JSON.stringify([params, version]))
}

/** The session's last `seq`, at a pace that lets each question about it be answered before the next. */
export function useHead(session: string): number {
  const feed = useFeed(session)
  const read = (): number => feed.get().info?.head.seq ?? 0
  const [head, setHead] = useState(read)
  const beat = BEAT_MS * Math.ceil((head + 1) / EVENTS_PER_BEAT)
  useEffect(() => {
    const timer = setInterval(() => setHead(read()), beat)
    return () => clearInterval(timer)
  }, [feed, beat])
  return head
}

export interface Matches {
  count: number
  seqAt(index: number): number
  indexOf(seq: number): number
  isSearching: boolean
  error?: unknown
}

/** The host searches a stretch at a time, and goes on from there as the session grows. */
export function useMatches(session: string, filter: Filter, query: string, head: number): Matches {
  const key = filter === 'all' && !query ? undefined : `${filter} ${query}`
  const isOpen = useStore(connection.state, (state) => state === 'open')
  const [last, setLast] = useState<Found & { key?: string; error?: unknown }>({ seqs: [], upTo: 0 })
  const found: typeof last = last.key === key ? last : { key, seqs: [], upTo: 0 }
  const isSearching = key !== undefined && found.upTo < head && !found.error
  const asked = useRef(0)
  useEffect(() => {
    const mine = ++asked.current
    if (!isSearching || !isOpen) return
    connection.call<Found>('trajectory/find', { session, filter, query, after: found.upTo }).then(
      ({ seqs, upTo }) => mine === asked.current && setLast({ key, upTo, seqs: found.seqs.concat(seqs) }),
      (error) => mine === asked.current && error.code !== 'DISCONNECTED' && setLast({ ...found, error }),
    )
  }, [key, found.upTo, isSearching, isOpen])

  if (!key)
    return { count: head, seqAt: (index) => index + 1, indexOf: (seq) => (seq > head ? -1 : seq - 1), isSearching }
  const { seqs, error } = found
  return {
    count: seqs.length,
    seqAt: (index) => seqs[index] ?? 0,
    indexOf: (seq) => seqs.indexOf(seq),
    isSearching,
    error,
  }
}
