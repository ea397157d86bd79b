import { type Loaded, Store, useCall, useFeed, useSessions, useStore } from 'cinch/client'
import type { Description } from '../channels'
import type { Candidate } from '../gui'

/** Grows with each deletion, which for an old channel no list of the latest sessions shows. */
export const deletions = new Store(0)

export function useChannels(): Loaded<Description[]> {
  const latest = useSessions()?.flatMap(({ kind, id, title, state }) => (kind === 'channel' ? [id, title, state] : []))
  const version = `${useStore(deletions)} ${latest}`
  return useCall<Description[]>('channels/list', {}, version)
}

export function useChannel(id: string): Loaded<Description> {
  const version = useStore(
    useFeed(id),
    ({ events }) => events.findLast(({ type }) => /^channel|^turn\/end/.test(type))?.seq,
  )
  return useCall<Description>('channels/get', { id }, version)
}

export function useAgents(cwd: string): Loaded<Candidate[]> {
  return useCall<Candidate[]>('channels/agents', { cwd })
}
