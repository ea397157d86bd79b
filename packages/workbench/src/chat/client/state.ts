import { connection, Store, useStore } from 'cinch/client'
import { createContext, useContext, useEffect, useState } from 'react'
import type { Standing } from '../standing'

const UNKNOWN: Standing = { mayChange: false }

export const StandingContext = createContext<Standing | undefined>(undefined)

export function useStanding(): Standing {
  return useContext(StandingContext) ?? UNKNOWN
}

export function useWatchedStanding(session: string): Standing | undefined {
  const [standing, onItem] = useState<Standing>()
  useEffect(() => connection.subscribe<Standing>('chat/watch', { params: () => ({ session }), onItem }), [session])
  return standing
}

/** Kept outside the rows, which leave the page when they are scrolled away. */
const unfolded = new Store<Record<string, boolean>>({})

export function useFold(key: string, initial = false): [isOpen: boolean, toggle: () => void] {
  const isOpen = useStore(unfolded, (all) => all[key] ?? initial)
  return [isOpen, () => unfolded.set({ ...unfolded.get(), [key]: !isOpen })]
}
