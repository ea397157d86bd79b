import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CinchError, codeOf, writePrivate } from '@cinch/core'
import { sqliteBinding } from '@cinch/core/sqlite'
import Sqlite from 'better-sqlite3'

/** Longer than a drain, so that a restart waits for the server that it replaces. */
const PATIENCE_MS = 60_000
const POLL_MS = 100

export interface Serving {
  /** As this machine reaches it. */
  url: string
  /** As a browser does. */
  origin: string
  cwd: string
  pid: number
}

/** The right to serve a data directory. It is a file lock, which the system frees however its holder ends. */
export class Seat {
  readonly #lock: Sqlite.Database
  readonly #notice: string

  constructor(private readonly home: string) {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    // Node has no file lock of its own.
    this.#lock = new Sqlite(join(home, 'server.lock'), { nativeBinding: sqliteBinding(), timeout: 0 })
    this.#notice = join(home, 'server.json')
  }

  /** Takes the seat, or resolves to the server that has it. One that is starting or stopping is waited for. */
  async take(onWait: () => void): Promise<Serving | undefined> {
    for (let tries = 1, deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; tries++) {
      if (this.#tryLock()) return void rmSync(this.#notice, { force: true })
      const other = await this.#answering().catch(() => undefined)
      if (other) return other
      if (tries === 10) onWait()
      // Two that start together can get in each other's way, and must not do so again.
      await sleep(POLL_MS * (0.5 + Math.random()))
    }
    throw new CinchError(
      'CONFLICT',
      `Another Cinch serves ${this.home} and does not answer. Stop it; its pid is in ${this.#notice}.`,
    )
  }

  announce(serving: Serving): void {
    writePrivate(this.#notice, JSON.stringify(serving))
  }

  leave(): void {
    if (this.#lock.inTransaction) rmSync(this.#notice, { force: true })
    this.#lock.close()
  }

  #tryLock(): boolean {
    try {
      this.#lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
      return true
    } catch (error) {
      if (codeOf(error) === 'SQLITE_BUSY') return false
      throw error
    }
  }

  async #answering(): Promise<Serving | undefined> {
    const other: Serving = JSON.parse(readFileSync(this.#notice, 'utf8'))
    const { status } = await fetch(`${other.url}/api/v1/health`, { signal: AbortSignal.timeout(2000) })
    return status === 503 ? undefined : other
  }
}
