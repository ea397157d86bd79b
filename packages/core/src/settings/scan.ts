import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writePrivate } from '../files'
import type { Environment } from '../host/environment'
import { sha256 } from '../json'
import { badSetting } from './bad-setting'
import { readSettings } from './layer'
import type { Trust } from './trust'

/** One look at the settings on disk. It notes every path whose change could give another result. */
export class Scan {
  readonly startedAt = Date.now()
  readonly paths = new Set<string>()
  /** The project's files that take effect. */
  readonly admitted = new Set<string>()
  /** Those that are left out, or stay in use as they were when they were trusted. */
  readonly untrusted = new Set<string>()
  readonly notices: string[] = []
  /** Files as they would be after a save. */
  readonly drafts = new Map<string, Buffer>()

  constructor(
    readonly host: Environment,
    readonly trust: Trust,
    /** What the last scan of this host admitted, and the sandbox has kept read-only since. */
    private readonly inUse = new Set<string>(),
  ) {}

  exists(path: string): boolean {
    this.paths.add(path)
    return this.drafts.has(path) || existsSync(path)
  }

  read(file: string): Buffer {
    this.paths.add(file)
    return this.drafts.get(file) ?? readSettings(file)
  }

  admit(file: string, hash: string): boolean {
    const isAdmitted = this.trust.admits(file, hash, this.inUse.has(file))
    if (isAdmitted) this.admitted.add(file)
    else this.untrusted.add(file)
    // What was refused once stays refused, whatever is later done to git's index.
    if (!isAdmitted) this.inUse.delete(file)
    return isAdmitted
  }

  /** A project's settings as they were trusted. Dropping a changed file would drop its restrictions too. */
  readTrusted(file: string): Buffer | undefined {
    const copyOf = (hash: string): string => join(this.host.home, 'trusted', hash)
    this.paths.add(file)
    if (!this.trust.covers(file)) return void this.untrusted.add(file)
    const content = readSettings(file)
    const hash = sha256(content)
    if (this.admit(file, hash)) {
      if (!existsSync(copyOf(hash))) writePrivate(copyOf(hash), content)
      return content
    }
    const copy = copyOf(this.trust.hashOf(file) ?? hash)
    if (existsSync(copy)) return readSettings(copy)
    throw badSetting(file, 'It has changed since it was trusted. Read it, then run `cinch trust`.')
  }

  /** What the person should be told about this scan. */
  warnings(): string[] {
    if (this.untrusted.size === 0) return this.notices
    const files = [...this.untrusted].join(', ')
    return [...this.notices, `New or changed, and so not in effect: ${files}. Read that, then run \`cinch trust\`.`]
  }
}
