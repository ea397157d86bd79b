import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { CinchError } from '@cinch/core'
import type { Edits, Entry } from '../checkpoints/files'
import { Git, type GitOptions } from '../checkpoints/git'
import { type RawPath, statAt } from '../checkpoints/paths'
import { NEVER, Project } from './project'
import type { Step, WorktreeRecord } from './records'

export const SUBMODULE = '160000'
export const IDENTITY = { name: 'Cinch', email: 'cinch@localhost' }
const BORROWED = 'GIT_ALTERNATE_OBJECT_DIRECTORIES'
const AS_CINCH = ['-c', `user.name=${IDENTITY.name}`, '-c', `user.email=${IDENTITY.email}`]

export interface Change {
  path: RawPath
  before?: Entry
  after?: Entry
}

/**
 * The project's objects, through a git folder of the host's own. Its config names no program, so no attribute, hook
 * or `.git` file in a checkout can start one.
 */
export class Objects {
  readonly #git: Git

  constructor(
    private readonly folder: string,
    private readonly project: Project,
    /** New objects stay in `folder`. */
    private readonly isScratch = false,
  ) {
    this.#git = new Git(folder, undefined, NEVER)
  }

  async prepare(excludes: string, shallow: string): Promise<void> {
    mkdirSync(join(this.folder, 'info'), { recursive: true })
    const format = `--object-format=${await this.project.objectFormat()}`
    await this.#git.text(['init', '--bare', '--template=', format], { env: { GIT_WORK_TREE: undefined } })
    writeFileSync(join(this.folder, 'info/attributes'), '* -text -filter -ident -working-tree-encoding\n')
    writeFileSync(join(this.folder, 'info/exclude'), excludes)
    if (shallow) writeFileSync(join(this.folder, 'shallow'), shallow)
  }

  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString('latin1').trim()
  }

  async list(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString('latin1').split('\0').slice(0, -1)
  }

  bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const objects = join(this.project.store, 'objects')
    if (!existsSync(objects)) throw new CinchError('NO_REPOSITORY', `${this.project.top} has been moved or deleted.`)
    const env = this.isScratch ? { [BORROWED]: JSON.stringify(objects) } : { GIT_OBJECT_DIRECTORY: objects }
    return this.#git.bytes(args, { ...options, env: { ...env, ...options.env } })
  }

  /** Gives another git folder the objects that the project lacks. */
  async copyOwnTo(store: string): Promise<void> {
    await cp(join(this.folder, 'objects'), join(store, 'objects'), { recursive: true })
  }

  /** Each use has a new one, so a crash leaves no lock in the way. */
  async withIndex<Result>(cwd: string, work: (options: GitOptions) => Promise<Result>): Promise<Result> {
    const file = join(this.folder, `index-${randomUUID()}`)
    return work({ cwd, env: { GIT_INDEX_FILE: file } }).finally(() => rmSync(file, { force: true }))
  }

  /**
   * The tree of the files under `top`, given the `tracked` entries. Not `git add`, which runs git in every repository
   * that it comes upon.
   */
  snapshot(top: string, tracked: string[], takes: (path: RawPath, isNew: boolean) => boolean) {
    return this.withIndex(top, async ({ cwd, env }) => {
      // Git touches the file of a borrowed object in place of writing it again.
      const options = { cwd, env: { ...env, [BORROWED]: undefined } }
      const update = (args: string[], lines: string[]): Promise<string> =>
        this.text(['update-index', '-z', ...args], { ...options, input: lines.map((line) => `${line}\0`).join('') })
      await update(['--index-info'], tracked)
      if (this.isScratch) await this.text(['update-index', '-q', '--ignore-submodules', '--refresh'], options)
      const known = await this.list(['diff-files', '-z', '--raw', '--ignore-submodules=all'], options)
      const files = parseChanges(known).filter(({ path, before }) => before?.mode !== SUBMODULE && takes(path, false))
      const isGone = ({ path, after }: Change): boolean => !after || after.mode === SUBMODULE || !isFile(top, path)
      await update(['--force-remove', '--stdin'], pathsOf(files.filter(isGone)))
      const others = await this.list(['ls-files', '-z', '--others', '--exclude-standard'], options)
      const added = others.filter((path) => !path.endsWith('/') && takes(path, true))
      await update(['--add', '--remove', '--stdin'], [...pathsOf(files.filter((file) => !isGone(file))), ...added])
      return this.text(['write-tree', '--missing-ok'], options)
    })
  }

  entriesOf(commit: string): Promise<string[]> {
    return this.list(['ls-tree', '-r', '-z', commit])
  }

  treeOf(commit: string): Promise<string> {
    return this.text(['rev-parse', `${commit}^{tree}`])
  }

  /** A commit of `tree` that descends from all of `parents`: one of them, if that will do. */
  async commit(tree: string, parents: string[], message: string): Promise<string> {
    const heads =
      parents.length > 1 ? (await this.text(['merge-base', '--independent', ...parents])).split('\n') : parents
    const [only, ...others] = heads
    if (only && others.length === 0 && (await this.treeOf(only)) === tree) return only
    return this.#commitTree(tree, heads, message)
  }

  async changes(from: string, to: string): Promise<Change[]> {
    return parseChanges(await this.list(['diff-tree', '-r', '-z', '--raw', '--ignore-submodules=all', from, to]))
  }

  /** The tree of `onto` with the step applied, unless there are conflicts. */
  async apply({ from, to }: Step, onto: string): Promise<{ tree: string; conflicts: RawPath[] }> {
    const sides = await Promise.all([onto, to].map((side) => this.#commitTree(`${side}^{tree}`, [from], 'Side')))
    const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ...sides]
    const [tree = '', ...conflicts] = await this.list(args, { mayExitWith: 1 })
    if (!tree) throw new CinchError('GIT_FAILED', 'git merge-tree gave no result. Check the repository with git fsck.')
    return { tree, conflicts }
  }

  /** The tree of `commit` with some entries replaced. */
  edited(commit: string, edits: Edits): Promise<string> {
    return this.withIndex(this.folder, async (options) => {
      const none = { mode: '0', id: '0'.repeat(commit.length) }
      const lines = [...edits].map(([path, { mode, id } = none]) => `${mode} ${id}\t${path}\0`)
      await this.text(['read-tree', commit], options)
      await this.text(['update-index', '-z', '--index-info'], { ...options, input: lines.join('') })
      return this.text(['write-tree', '--missing-ok'], options)
    })
  }

  async contents(entries: Entry[]): Promise<Buffer[]> {
    const output = await this.bytes(['cat-file', '--batch=%(objectsize)'], {
      input: entries.map(({ id }) => `${id}\n`).join(''),
    })
    let end = -1
    return entries.map(({ id }) => {
      const start = output.indexOf('\n', end + 1) + 1
      end = start + Number(output.toString('latin1', end + 1, start))
      if (Number.isNaN(end)) throw new CinchError('GIT_FAILED', `The repository lacks the object ${id}.`)
      return output.subarray(start, end)
    })
  }

  #commitTree(tree: string, parents: string[], message: string): Promise<string> {
    return this.text([...AS_CINCH, 'commit-tree', tree, ...parents.flatMap((id) => ['-p', id]), '-m', message])
  }
}

export function objectsOf(record: WorktreeRecord): Objects {
  return new Objects(join(record.checkout, '../../git'), Project.of(record), record.isScratch)
}

function isFile(top: string, path: RawPath): boolean {
  const stat = statAt(top, path)
  return stat !== undefined && (stat.isFile() || stat.isSymbolicLink())
}

function pathsOf(changes: Change[]): RawPath[] {
  return changes.map(({ path }) => path)
}

/** From pairs of `:MODE MODE ID ID STATUS` and a path. */
function parseChanges(fields: string[]): Change[] {
  const entry = (mode = '', id = ''): Entry | undefined => (Number(mode) ? { mode, id } : undefined)
  return fields.flatMap((path, at) => {
    if (at % 2 === 0) return []
    const [oldMode, newMode, oldId, newId] = (fields[at - 1] as string).slice(1).split(' ')
    return { path, before: entry(oldMode, oldId), after: entry(newMode, newId) }
  })
}
