import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Environment } from '@cinch/core'

const OLD_FILES = 4

/** JSON Lines. Each is written before the call returns, so the last ones before a crash are there. */
export class Log {
  readonly #file: string

  constructor(
    private readonly host: Environment,
    private readonly maxBytes: number,
  ) {
    this.#file = join(host.home, 'logs', 'server.log')
  }

  write(level: string, message: string, fields: Record<string, unknown> = {}): void {
    const clean = (_key: string, value: unknown): unknown =>
      typeof value === 'string' ? this.host.secrets.redact(value) : value
    try {
      const line = JSON.stringify({ time: new Date(), level, message, ...fields }, clean)
      this.#makeRoom()
      appendFileSync(this.#file, `${line}\n`, { mode: 0o600 })
    } catch {
      // A full disk must not also fail the requests that only read.
    }
  }

  #makeRoom(): void {
    const size = statSync(this.#file, { throwIfNoEntry: false })?.size
    if (size === undefined) mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 })
    if (!size || size < this.maxBytes) return
    for (let age = OLD_FILES; age > 0; age--) {
      const newer = age > 1 ? `${this.#file}.${age - 1}` : this.#file
      if (existsSync(newer)) renameSync(newer, `${this.#file}.${age}`)
    }
  }
}
