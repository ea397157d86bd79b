import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 8

/** The store answers at once, so a long read would hold up every other request unless it steps aside. */
export async function* paced<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let since = performance.now()
  for await (const item of items) {
    yield item
    if (performance.now() - since < SLICE_MS) continue
    await setImmediate()
    since = performance.now()
  }
}
