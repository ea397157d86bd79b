import type { Stats } from 'node:fs'
import { isStandIn } from './files'
import { parentsOf, type RawPath, statAt } from './paths'
import type { Scan } from './scan'

export const MAX_UNSURE_FILES = 1000

/** When a call with effects ran. */
export interface Span {
  start: number
  end: number
}

export function changeTime({ mtimeMs, ctimeMs }: Stats): number {
  return Math.max(mtimeMs, ctimeMs)
}

/** A file's time lags the clock by a tick, and some disks keep only every other second. */
export function atLatest(time: number): number {
  return time + (time % 1000 === 0 ? 2000 : 20)
}

/** Whether a file that changed at `time` did so during the turn, and yet while none of its calls ran. */
export function isBetween(time: number, calls: Span[]): boolean {
  const earlier = calls.filter(({ start }) => start <= atLatest(time))
  return earlier.length > 0 && earlier.every(({ end }) => Math.floor(time) > end)
}

/** The files that were written, moved or deleted between calls. A move or a deletion leaves its time on a folder. */
export function suspects(cwd: string, before: Set<RawPath>, { times }: Scan, calls: Span[]): RawPath[] {
  const stats = new Map<RawPath, Stats | undefined>()
  const statOf = (folder: RawPath): Stats | undefined =>
    stats.get(folder) ?? stats.set(folder, statAt(cwd, folder)).get(folder)
  const wasMovedIn = (path: RawPath): boolean =>
    parentsOf(path)
      .map(statOf)
      .some((stat) => stat && isBetween(stat.ctimeMs, calls) && (!before.has(path) || stat.ctimeMs !== stat.mtimeMs))
  const wasRemoved = (path: RawPath): boolean => {
    const folder = ['.', ...parentsOf(path)].map(statOf).findLast(Boolean)
    return folder !== undefined && isBetween(folder.ctimeMs, calls)
  }
  return [
    ...[...times].flatMap(([path, time]) => (isBetween(time, calls) || wasMovedIn(path) ? path : [])),
    ...[...before].filter((path) => !times.has(path) && !isStandIn(path) && wasRemoved(path)),
  ]
}
