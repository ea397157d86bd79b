import { lstatSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { hostname } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '@cinch/core'

const POLL_MS = 20
/** Longer than any work under the lock. It frees one whose holder's process id has been used again. */
const STALE_MS = 5 * 60_000

/** The last of this process's callers that wait for each lock. If they all polled, one could lose for minutes. */
const lines = new Map<string, Promise<unknown>>()

/** One at a time across processes, and in order within this one. */
export function withLock<Result>(file: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  // The pause lets another process in.
  const turn = lines.get(file)?.then(() => sleep(POLL_MS)) ?? Promise.resolve()
  const result = turn
    .then(() => holding(file, signal, work))
    .finally(() => lines.get(file) === last && lines.delete(file))
  const last: Promise<unknown> = result.catch(() => {})
  lines.set(file, last)
  return result
}

/** The lock is a link, because that is made with its content in one step. */
async function holding<Result>(file: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  while (!take(file)) await sleep(POLL_MS, undefined, { signal })
  try {
    return await work()
  } finally {
    rmSync(file, { force: true })
  }
}

function take(file: string): boolean {
  try {
    if (isStale(file)) rmSync(file, { force: true })
    symlinkSync(`${process.pid}@${hostname()}`, file)
    return true
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false
    throw error
  }
}

function isStale(file: string): boolean {
  try {
    if (lstatSync(file).mtimeMs < Date.now() - STALE_MS) return true
    const [pid, machine] = readlinkSync(file).split('@')
    return machine === hostname() && !process.kill(Number(pid), 0)
  } catch (error) {
    return !['ENOENT', 'EPERM'].includes(codeOf(error) ?? '')
  }
}
