import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { isInside, writePrivate } from '../files'
import type { Environment } from '../host/environment'
import { badSetting } from './bad-setting'

/** The hash of each project file as the user trusted it, by path. */
const Hashes = z.record(z.string(), z.string())

export interface Trust {
  /** Whether a project's file may take effect with this content. */
  admits(file: string, hash: string, isInUse: boolean): boolean
  /** Whether the path is, or holds, a file that was trusted with some content. */
  covers(path: string): boolean
  hashOf(file: string): string | undefined
}

/** What `cinch trust` has recorded, as one host sees it. */
export class TrustStore implements Trust {
  readonly file: string

  constructor({ home }: Environment) {
    this.file = join(home, 'trust.json')
  }

  admits(file: string, hash: string, isInUse: boolean): boolean {
    const trusted = this.hashOf(file)
    // The sandbox keeps a file in use read-only, so a change is the user's own, unless git brought it in.
    const isSaved = trusted !== undefined && trusted !== hash && isInUse && !isCheckedOut(file)
    if (isSaved) this.write({ ...this.read(), [file]: hash })
    return trusted === hash || isSaved
  }

  covers(path: string): boolean {
    return Object.keys(this.read()).some((file) => isInside(file, path))
  }

  hashOf(file: string): string | undefined {
    return this.read()[file]
  }

  read(): Record<string, string> {
    try {
      return existsSync(this.file) ? Hashes.parse(JSON.parse(readFileSync(this.file, 'utf8'))) : {}
    } catch {
      throw badSetting(this.file, 'It is damaged. Delete it, and run `cinch trust` again in each project.')
    }
  }

  write(hashes: Record<string, string>): void {
    writePrivate(this.file, `${JSON.stringify(hashes, null, 2)}\n`)
  }
}

/** Whether the file is just as git's index has it, as after a checkout or a pull, or git is in the middle of one. */
function isCheckedOut(file: string): boolean {
  const git = (...args: string[]): string =>
    spawnSync('git', ['-c', 'core.fsmonitor=false', '--literal-pathspecs', ...args], {
      cwd: dirname(file),
      env: { PATH: '/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin:/run/current-system/sw/bin' },
      encoding: 'utf8',
    }).stdout?.trim() ?? ''
  const entries = git('ls-files', '--stage', '--', file)
  if (!entries) return false
  const isBusy = existsSync(join(git('rev-parse', '--absolute-git-dir'), 'index.lock'))
  // Several entries mean a merge conflict, whose text is not the user's either.
  return isBusy || entries.includes('\n') || !git('ls-files', '--modified', '--', file)
}
