import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CinchError, type Environment, type Fs, type Origin } from '@cinch/core'
import { Git } from '../checkpoints/git'
import { type RawPath, rawPath, readable } from '../checkpoints/paths'

export const NEVER = new AbortController().signal

/** None of the commands below reads a file's content, so these are the only programs that they could start. */
export const NO_PROGRAMS = [
  '-c',
  'core.hooksPath=/dev/null',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'protocol.allow=never',
]

/** The user's repository. Its config is not trusted, so this is all that is ever run in it. */
export class Project {
  constructor(
    readonly top: string,
    /** The git folder that holds its objects and branches. */
    readonly store: string,
  ) {}

  static of({ project, store }: Origin): Project {
    return new Project(project, store)
  }

  static async around(cwd: string): Promise<Project> {
    let top = cwd
    while (!existsSync(join(top, '.git')) && top !== '/') top = dirname(top)
    const store = await new Project(top, '')
      .#text(['rev-parse', '--path-format=absolute', '--git-common-dir'])
      .catch((error) => {
        if (error.code !== 'GIT_FAILED') throw error
        const advice = 'Run `git init` there, or do without a worktree.'
        throw new CinchError('NO_REPOSITORY', `${cwd} is not in a git repository. ${advice}`)
      })
    return new Project(top, realpathSync(readable(store)))
  }

  /** Nothing before the first commit. */
  commitAt(ref: string): Promise<string | undefined> {
    return this.#text(['rev-parse', '--verify', '--quiet', ref]).catch(() => undefined)
  }

  objectFormat(): Promise<string> {
    return this.#text(['rev-parse', '--show-object-format'])
  }

  /** The index, as `update-index --index-info` takes it. A sparse checkout leaves out the `skipped` files. */
  async tracked(): Promise<{ lines: string[]; skipped: RawPath[] }> {
    const tagged = await this.#git.list([...NO_PROGRAMS, 'ls-files', '-z', '--stage', '-t'], { cwd: this.top })
    return {
      lines: tagged.map((line) => line.slice(2).replace(/ \d\t/, '\t')),
      skipped: tagged.filter((line) => line.startsWith('S')).map(pathIn),
    }
  }

  /** It moves only from one of the `known` commits, so what a person has committed there stays. */
  async setBranch(branch: string, to: string | undefined, known: string[]): Promise<void> {
    const ref = `refs/heads/${branch}`
    const now = await this.commitAt(ref)
    if (now === to || (now && !known.includes(now))) return
    if ((await this.#text(['worktree', 'list', '--porcelain'])).split('\n').includes(`branch ${rawPath(ref)}`)) return
    await this.#text(['update-ref', '--no-deref', ...(to ? [ref, to] : ['-d', ref]), now ?? ''])
  }

  async setting(key: string, { userHome, env }: Environment): Promise<string | undefined> {
    const user = { HOME: userHome, XDG_CONFIG_HOME: env.XDG_CONFIG_HOME }
    return this.#text(['config', '--get', key], user).then(readable, () => undefined)
  }

  /** The ignore rules that no checkout carries. */
  async excludes(host: Environment, fs: Fs): Promise<string> {
    const usual = `${host.env.XDG_CONFIG_HOME || '~/.config'}/git/ignore`
    const files = [(await this.setting('core.excludesFile', host)) ?? usual, join(this.store, 'info/exclude')]
    return (await Promise.all(files.map((file) => fs.readText(file).catch(() => '')))).join('\n')
  }

  get #git(): Git {
    return new Git(join(this.top, '.git'), undefined, NEVER)
  }

  #text(args: string[], env?: Record<string, string | undefined>): Promise<string> {
    return this.#git.text([...NO_PROGRAMS, ...args], { cwd: this.top, env })
  }
}

/** Of a line of an index or a tree. */
export function pathIn(line: string): RawPath {
  return line.slice(line.indexOf('\t') + 1)
}
