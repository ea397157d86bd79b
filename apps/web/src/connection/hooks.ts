import { useCallback, useEffect, useState } from 'react'
import { useStore } from '../api/store'
import { connection, type Me } from './connection'

/** Slots render only once someone is signed in. */
export function useMe(): Me {
  return useStore(connection.me) as Me
}

export interface Loaded<Data> {
  data?: Data
  error?: unknown
  reload(): void
}

/**
 * Loads when `key` changes, and forgets the old answer. It loads again, keeping the old answer meanwhile, when
 * `version` changes and after a lost connection.
 */
export function useLoad<Data>(load: () => Promise<Data>, key: unknown, version?: unknown): Loaded<Data> {
  const name = JSON.stringify(key)
  const isOpen = useStore(connection.state, (state) => state === 'open')
  const [tries, setTries] = useState(0)
  const [answer, setAnswer] = useState<{ name: string; data?: Data; error?: unknown }>()
  useEffect(() => {
    let isCurrent = isOpen
    if (isOpen) {
      load().then(
        (data) => isCurrent && setAnswer({ name, data }),
        (error) => isCurrent && error?.code !== 'DISCONNECTED' && setAnswer({ name, error }),
      )
    }
    return () => {
      isCurrent = false
    }
  }, [name, version, isOpen, tries])
  const reload = useCallback(() => setTries((count) => count + 1), [])
  const { data, error } = answer && answer.name === name ? answer : ({} as Partial<Loaded<Data>>)
  return { data, error, reload }
}

/** The answer to a JSON-RPC call that only reads. */
export function useCall<Data>(method: string, params: object = {}, version?: unknown): Loaded<Data> {
  return useLoad(() => connection.call<Data>(method, params), [method, params], version)
}

/** The latest item of a subscription. */
export function useWatch<Item>(method: string, params: object = {}): Loaded<Item> {
  const name = JSON.stringify([method, params])
  const [latest, setLatest] = useState<{ name: string; data?: Item; error?: unknown }>()
  useEffect(
    () =>
      connection.subscribe<Item>(method, {
        params: () => params,
        onItem: (data) => setLatest({ name, data }),
        onError: (error) => setLatest({ name, error }),
      }),
    [name],
  )
  return { ...(latest?.name === name && latest), reload() {} }
}
