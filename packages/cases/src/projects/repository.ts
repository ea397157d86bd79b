import { realpath } from 'node:fs/promises'
import { type Environment, oneLine, SettingsError } from '@cinch/core'
import { git } from '../git'
import { redact } from '../intake/redact'
import type { Commit } from './types'

interface WorkingTree {
  head: string | null
  branch: string | null
  /** Changed, deleted or untracked, and not ignored. */
  dirty: string[]
}

/** The fields before the path, by the kind of line in `git status --porcelain=v2`. */
const FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 }

/** What git knows of a folder. Nothing here writes to it, not even to its index. */
export class Repository {
  constructor(
    private readonly host: Environment,
    readonly path: string,
  ) {}

  async checkIsRoot(): Promise<void> {
    const top = await this.#git('rev-parse', '--show-toplevel').catch(() => '')
    const root = top && (await realpath(top))
    if (root === this.path) return
    const advice = root ? `Register its root, ${root}.` : 'Run `git init` there first.'
    throw new SettingsError('BAD_INPUT', `${this.path} is not the root of a git repository. ${advice}`)
  }

  async status(): Promise<WorkingTree> {
    const options = ['--porcelain=v2', '--branch', '--no-ahead-behind', '--no-renames']
    const lines = (await this.#git('status', ...options, '-uall', '-z')).split('\0')
    const header = (name: string, none: string): string | null => {
      const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(' ')[2]
      return value && value !== none ? value : null
    }
    const dirty = lines.flatMap((line) => {
      const skipped = FIELDS[line.charAt(0)]
      return skipped ? line.split(' ').slice(skipped).join(' ') : []
    })
    return { head: header('oid', '(initial)'), branch: header('head', '(detached)'), dirty: [...new Set(dirty)] }
  }

  async branch(): Promise<string | null> {
    return (await this.#git('branch', '--show-current')).trim() || null
  }

  async remote(): Promise<string | null> {
    const url = await this.#git('config', '--get', 'remote.origin.url').catch(() => '')
    return url.trim().replace(/(?<=^[\w+]+:\/\/).*@|[?#].*/g, '') || null
  }

  /** The latest first, without those that `known` commits lead to. */
  async commits(limit: number, tip = 'HEAD', known: string[] = []): Promise<Commit[]> {
    const options = ['--ignore-missing', '--format=%H%n%an%n%ct%n%s', '-z', `-${limit}`]
    const log = await this.#git('log', ...options, tip, '--not', ...known, '--')
    return log
      .split('\0')
      .filter(Boolean)
      .map((entry) => {
        const [sha = '', author = '', seconds, subject = ''] = redact(entry, this.host.secrets).split('\n')
        const at = new Date(Number(seconds) * 1000).toJSON() ?? ''
        return { sha, author: oneLine(author, 100), subject: oneLine(subject, 200), at }
      })
  }

  /** Tracked or not, but not ignored. */
  async files(): Promise<string[]> {
    const listed = await this.#git('ls-files', '--cached', '--others', '--exclude-standard', '-z')
    return [...new Set(listed.split('\0'))].filter(Boolean)
  }

  #git(...args: string[]): Promise<string> {
    return git(this.path, args)
  }
}
