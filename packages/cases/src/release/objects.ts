import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type GitOptions, git, gitBytes } from '../git'

const NO_SETTINGS = { GIT_CONFIG_NOSYSTEM: '1', HOME: undefined, XDG_CONFIG_HOME: undefined }

export const AS_CINCH = {
  GIT_AUTHOR_NAME: 'Cinch',
  GIT_AUTHOR_EMAIL: 'cinch@localhost',
  GIT_COMMITTER_NAME: 'Cinch',
  GIT_COMMITTER_EMAIL: 'cinch@localhost',
}

/** The difference between two commits. */
export interface Change {
  from: string
  to: string
}

export interface Applied {
  tree: string
  conflicts: string[]
  changesNothing: boolean
}

/**
 * A repository's objects, through an empty git folder. It has no config and no attributes, so nothing can hide a file
 * from a diff, or settle a conflict unseen.
 */
export class Objects {
  private constructor(
    private readonly folder: string,
    private readonly objects: string,
  ) {}

  static async of<Result>(repository: string, use: (objects: Objects) => Promise<Result>): Promise<Result> {
    const args = ['rev-parse', '--show-object-format', '--path-format=absolute', '--git-path', 'objects']
    const [format, ...path] = (await git(repository, args)).split('\n')
    const folder = await mkdtemp(join(tmpdir(), 'cinch-git-'))
    try {
      await git(folder, ['init', '--bare', '--template=', `--object-format=${format}`], { env: NO_SETTINGS })
      return await use(new Objects(folder, path.join('\n')))
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  }

  bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const env = { ...NO_SETTINGS, ...AS_CINCH, GIT_DIR: this.folder, GIT_OBJECT_DIRECTORY: this.objects }
    return gitBytes(this.folder, args, { ...options, env })
  }

  async list(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split('\0').slice(0, -1)
  }

  /** Of the files of `source`, which is a tree or a commit. */
  commit(source: string, parent: string | undefined, message: string): Promise<string> {
    const args = ['commit-tree', `${source}^{tree}`, ...(parent ? ['-p', parent] : [])]
    return this.#line(args, { input: `${message}\n` })
  }

  /** On stand-in commits, so that `from` is the merge base whatever the history says. */
  async apply({ from, to }: Change, onto: string): Promise<Applied> {
    const base = await this.commit(from, undefined, 'Base')
    const sides = await Promise.all([onto, to].map((side) => this.commit(side, base, 'Side')))
    const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ...sides]
    const [tree = '', ...conflicts] = await this.list(args, { mayExitWith: 1 })
    return { tree, conflicts, changesNothing: tree === (await this.#line(['rev-parse', `${onto}^{tree}`])) }
  }

  async #line(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trim()
  }
}
