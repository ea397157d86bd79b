import { type Loaded, useCall, useFeed, useStore } from 'cinch/client'
import type { Board } from '../view'

/** It loads again after each event that can change it. */
export function useBoard(session: string): Loaded<Board> {
  const version = useStore(useFeed(session), ({ events, info }) => {
    const latest = events.findLast(({ type }) => /^(team\/|task\/|session\/rewound)/.test(type))
    return `${latest?.seq} ${Object.keys(info?.status.busy ?? {})}`
  })
  return useCall<Board>('teams/board', { session }, version)
}

export function useHasBoard(session: string): boolean {
  const { data } = useBoard(session)
  return data !== undefined && data.members.length + data.cards.length > 0
}
