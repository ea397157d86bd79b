import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const SETTLE_MS = 40
/** A file that never stops changing must not hold back the others. */
const MAX_SETTLE_MS = 200
/** A save may empty a file well before it fills it, and an empty config has no deny rules. */
const MAX_EMPTY_MS = 3000
/** File times come from a clock that can lag this far. */
const CLOCK_SLACK_MS = 20

/**
 * Polls, because a few `stat` calls cost little and see what `fs.watch` misses: a save by rename, a link's target, a
 * folder that does not exist yet, a network or container mount.
 */
export class Watcher {
  #stamps = new Map<string, string>()
  #timer?: NodeJS.Timeout
  #stopped = false

  constructor(
    private readonly watched: () => { paths: Iterable<string>; readAt: number },
    private readonly onChange: (paths: string[]) => void,
    private readonly pollMs = 120,
  ) {
    this.#schedule()
  }

  stop(): void {
    this.#stopped = true
    clearTimeout(this.#timer)
  }

  #schedule(): void {
    if (!this.#stopped)
      this.#timer = setTimeout(() => this.#poll().finally(() => this.#schedule()), this.pollMs).unref()
  }

  async #poll(): Promise<void> {
    const changed = new Set<string>()
    for (let waited = 0; !this.#stopped; waited += SETTLE_MS) {
      const found = this.#look()
      for (const path of found) changed.add(path)
      const isEmptied = [...changed].some((path) => this.#stamps.get(path)?.startsWith('empty'))
      if (waited >= (isEmptied ? MAX_EMPTY_MS : found.length > 0 ? MAX_SETTLE_MS : 0)) break
      await sleep(SETTLE_MS, undefined, { ref: false })
    }
    if (changed.size > 0 && !this.#stopped) this.onChange([...changed])
  }

  #look(): string[] {
    const { paths, readAt } = this.watched()
    const before = this.#stamps
    this.#stamps = new Map()
    return [...paths].filter((path) => {
      const { stamp, changedAt } = stampOf(path)
      this.#stamps.set(path, stamp)
      // A path that is new here may have changed since it was read.
      return before.has(path) ? before.get(path) !== stamp : changedAt >= readAt - CLOCK_SLACK_MS
    })
  }
}

function stampOf(path: string): { stamp: string; changedAt: number } {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    const size = stats?.isFile() && stats.size === 0 ? 'empty' : stats?.size
    if (stats) return { stamp: `${size}:${stats.ino}:${stats.mtimeMs}:${stats.ctimeMs}`, changedAt: stats.ctimeMs }
  } catch {
    // What cannot be looked at counts as missing.
  }
  return { stamp: 'missing', changedAt: 0 }
}
