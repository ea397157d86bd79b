import { hostname } from 'node:os'
import { codeOf } from '../errors'
import type { Database } from './database'
import type { Lease } from './types'

const LEASE_MS = 15_000

interface Holder {
  fence: number
  machine: string
  pid: number
  expires_at: number
}

/** Decides which process works on a session. A wrong guess that a holder is dead is safe: its fence is stale. */
export class Leases {
  readonly #releases = new Set<() => Promise<void>>()

  constructor(private readonly db: Database) {}

  isHeld(session: string, name: string): boolean {
    const holder = this.#holder(session, name)
    return holder !== undefined && isAlive(holder)
  }

  isCurrent(session: string, fence: number): boolean {
    const sql = `SELECT 1 FROM leases WHERE session = ? AND name = '' AND fence = ?`
    return this.db.get(sql, session, fence) !== undefined
  }

  async acquire(session: string, name: string): Promise<Lease | undefined> {
    const fence = await this.db.writeSoon(() => {
      const holder = this.#holder(session, name)
      if (holder && isAlive(holder)) return undefined
      const next = (holder?.fence ?? 0) + 1
      const values = [session, name, next, hostname(), process.pid, Date.now() + LEASE_MS]
      this.db.run('REPLACE INTO leases VALUES (?, ?, ?, ?, ?, ?)', ...values)
      return next
    })
    if (fence === undefined) return undefined
    const loss = new AbortController()
    const change = (sql: string): Promise<unknown> =>
      this.db
        .writeSoon(() => this.db.run(`${sql} WHERE session = ? AND name = ? AND fence = ?`, session, name, fence))
        // The lease then runs out by itself, and the next commit reports what is wrong with the disk.
        .catch(() => {})
    const renew = async (): Promise<void> => {
      if ((await change(`UPDATE leases SET expires_at = unixepoch() * 1000 + ${LEASE_MS}`)) === 0) loss.abort()
    }
    const renewal = setInterval(renew, LEASE_MS / 3).unref()
    const release = async (): Promise<void> => {
      if (!this.#releases.delete(release)) return
      clearInterval(renewal)
      // The session's own lease keeps its row, so that the fence goes on growing.
      await change(name ? 'DELETE FROM leases' : 'UPDATE leases SET expires_at = 0')
    }
    this.#releases.add(release)
    return { fence, release, lost: loss.signal }
  }

  releaseAll(): void {
    for (const release of this.#releases) void release()
  }

  #holder(session: string, name: string): Holder | undefined {
    return this.db.get('SELECT * FROM leases WHERE session = ? AND name = ?', session, name)
  }
}

function isAlive({ machine, pid, expires_at }: Holder): boolean {
  if (expires_at <= Date.now()) return false
  if (machine !== hostname()) return true
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}
