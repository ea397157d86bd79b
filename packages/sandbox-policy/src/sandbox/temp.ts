import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, utimesSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { type Environment, messageOf, sha256 } from '@cinch/core'
import { SYSTEM_PATH } from '../backends/programs'
import { entriesOf, entryAt, realPathOrSelf } from '../paths'

const DAY_MS = 24 * 60 * 60 * 1000
export const MAX_AGE_MS = 7 * DAY_MS

/** The folders under `CINCH_HOME/tmp`: one for each session's files, and one for each running shell's pipes. */
export class TempFolders {
  /** Settles when the last pruning has ended. */
  pruned: Promise<unknown> = Promise.resolve()
  #root?: string
  #prunedAt = 0

  constructor(private readonly host: Environment) {}

  get root(): string {
    this.#root ??= realPathOrSelf(join(this.host.home, 'tmp'))
    return this.#root
  }

  /** Hashed, since a session's id is anyone's choice. Short, since a socket's whole path must fit in 104 bytes. */
  pathFor(session: string): string {
    return join(this.root, sha256(session).slice(0, 16))
  }

  prepare(folder: string): void {
    if (!this.touch(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (Date.now() - this.#prunedAt > DAY_MS) this.pruned = this.#prune()
  }

  makeControlFolder(): string {
    return mkdtempSync(join(this.root, 'shell-'))
  }

  /** Marks a folder as in use, for every process that prunes. False if it is gone. */
  touch(folder: string): boolean {
    try {
      utimesSync(folder, new Date(), new Date())
      return true
    } catch {
      return false
    }
  }

  async remove(folder: string): Promise<void> {
    const remove = () => rm(folder, { recursive: true, force: true })
    // Some tools, such as Go, leave folders that even their owner cannot empty.
    const unlock = () => promisify(execFile)('chmod', ['-R', 'u+rwx', folder], { env: { PATH: SYSTEM_PATH } })
    await remove()
      .catch(() => unlock().then(remove))
      .catch((error: unknown) => this.host.warn(`Could not remove ${folder}: ${messageOf(error)}. Remove it by hand.`))
  }

  #prune(): Promise<unknown> {
    this.#prunedAt = Date.now()
    const folders = entriesOf(this.root).map(({ name }) => join(this.root, name))
    const old = folders.filter((folder) => (entryAt(folder)?.mtimeMs ?? Infinity) < Date.now() - MAX_AGE_MS)
    return Promise.all(old.map((folder) => this.remove(folder)))
  }
}
