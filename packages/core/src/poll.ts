import { setTimeout as sleep } from 'node:timers/promises'

/** What `look` finds, at first and then whenever it differs. */
export async function* poll<Item>(ms: number, signal: AbortSignal, look: () => Promise<Item>): AsyncGenerator<Item> {
  for (let last = ''; ; await sleep(ms, undefined, { signal })) {
    const now = await look()
    const text = JSON.stringify(now)
    if (text !== last) yield now
    last = text
  }
}
