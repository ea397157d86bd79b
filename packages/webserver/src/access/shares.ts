import type { Records, Store } from '@cinch/core'

declare module '@cinch/core' {
  interface RecordKinds {
    /** The ids of those who may watch a session, by its id. */
    'access/watchers': string[]
  }
}

export class Shares {
  readonly #records: Records<string[]>

  constructor(store: Store) {
    this.#records = store.records('access/watchers')
  }

  async of(session: string): Promise<string[]> {
    return (await this.#records.get(session))?.data ?? []
  }

  /** The ids of the sessions that are shared with this token or account. */
  async with(id: string): Promise<string[]> {
    return (await this.#records.list()).filter(({ data }) => data.includes(id)).map(({ key }) => key)
  }

  add(session: string, id: string): Promise<void> {
    return this.#change(session, (ids) => [...new Set([...ids, id])])
  }

  remove(session: string, id: string): Promise<void> {
    return this.#change(session, (ids) => ids.filter((other) => other !== id))
  }

  async #change(session: string, change: (ids: string[]) => string[]): Promise<void> {
    const read = await this.#records.get(session)
    const ids = change(read?.data ?? [])
    const isSaved = await (read ? this.#records.replace(read, ids) : this.#records.add(session, ids, { session }))
    if (!isSaved) await this.#change(session, change)
  }
}
