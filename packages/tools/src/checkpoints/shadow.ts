import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { codeOf, sha256 } from '@cinch/core'
import {
  type Edits,
  type Entry,
  type Files,
  indexLines,
  isSame,
  MARK,
  parseEntries,
  REPOSITORY,
  withPermissions,
} from './files'
import { Git } from './git'
import { withLock } from './lock'
import { packingEnv, repack } from './packs'
import type { Scan } from './scan'

/** These attributes override the workspace's own, so that git stores each file's very bytes. */
const SKELETON = {
  'info/attributes': '* -text -eol -filter -ident -working-tree-encoding\n',
  config: '[core]\nprotectNTFS = false\nfsync = none\n',
  HEAD: 'ref: refs/heads/none\n',
}

/** A session's claim on a checkpoint: the empty file `kept/SESSION/TREE`. */
export interface Kept {
  file: string
  tree: string
  time: number
}

export function nameFor(text: string): string {
  return sha256(text).slice(0, 16)
}

/** A git store under CINCH_HOME, shared by a workspace's sessions. A checkpoint is a tree; there are no commits. */
export class Shadow {
  readonly git: Git

  constructor(
    readonly path: string,
    program: string | undefined,
    private readonly signal: AbortSignal,
  ) {
    this.git = new Git(path, program, signal)
  }

  /** Every change to the store is made in here. */
  hold<Result>(work: () => Promise<Result>): Promise<Result> {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    return withLock(`${this.path}.lock`, this.signal, () => {
      if (!existsSync(this.#at('HEAD'))) this.#create()
      // Only a git that was killed can have left these.
      this.#delete('index.lock', 'scratch', 'scratch.lock')
      return work()
    })
  }

  /** The index only remembers which files are unchanged, so after a failure a new one is tried. */
  async save(folder: string, scan: Scan): Promise<string> {
    return this.#save(folder, scan).catch((error) => {
      if (codeOf(error) !== 'GIT_FAILED') throw error
      this.#delete('index', 'index.lock')
      return this.#save(folder, scan)
    })
  }

  async saveFiles(files: Edits): Promise<string> {
    const env = { GIT_INDEX_FILE: this.#at('scratch') }
    await this.git.text(['update-index', '-z', '--index-info'], { env, input: indexLines(files) })
    return this.git.text(['write-tree'], { env }).finally(() => this.#delete('scratch'))
  }

  async files(tree: string, ...only: string[]): Promise<Files> {
    const files = await this.#list(tree, ...only)
    for (const path of files.keys()) if (path.startsWith(`${REPOSITORY}/`)) files.delete(path)
    return withPermissions(files)
  }

  /** By their paths within `.git`. */
  async repositoryFiles(tree: string): Promise<Files> {
    const files = await this.#list(tree, REPOSITORY)
    return new Map([...files].map(([path, entry]) => [path.slice(REPOSITORY.length + 1), entry]))
  }

  async contents(entries: Entry[]): Promise<Buffer[]> {
    const output = await this.git.bytes(['cat-file', '--batch'], { input: entries.map(({ id }) => `${id}\n`).join('') })
    let offset = 0
    return entries.map(({ id }) => {
      const start = output.indexOf('\n', offset) + 1
      const size = Number(output.toString('latin1', offset, start).split(' ')[2])
      if (Number.isNaN(size)) throw new Error(`${this.path} is damaged: it lacks the object ${id}.`)
      offset = start + size + 1
      return output.subarray(start, start + size)
    })
  }

  /** Before a session stores anything, so that its removal also collects a checkpoint that was cut short. */
  enrol(session: string): void {
    mkdirSync(this.#at('kept', nameFor(session)), { recursive: true })
  }

  knows(session: string): boolean {
    return existsSync(this.#at('kept', nameFor(session)))
  }

  keep(session: string, tree: string): string {
    this.enrol(session)
    writeFileSync(this.#at('kept', nameFor(session), tree), '')
    return tree
  }

  has(tree: string): boolean {
    return (
      /^[0-9a-f]{40}$/.test(tree) && namesIn(this.#at('kept')).some((name) => existsSync(this.#at('kept', name, tree)))
    )
  }

  /** The latest first. */
  kept(session?: string): Kept[] {
    const folders = (session === undefined ? namesIn(this.#at('kept')) : [nameFor(session)]).map((name) =>
      this.#at('kept', name),
    )
    return folders
      .flatMap((folder) => namesIn(folder).map((tree) => ({ tree, file: join(folder, tree) })))
      .map((kept) => ({ ...kept, time: statSync(kept.file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.time - a.time)
  }

  /** Deletes the claims, and then every byte that no other claim needs. */
  async drop(claims: Kept[]): Promise<void> {
    const files = new Set(claims.map(({ file }) => file))
    const trees = this.kept().flatMap(({ file, tree }) => (files.has(file) ? [] : tree))
    if (trees.length === 0) return rm(this.path, { recursive: true, force: true })
    this.#delete('index')
    for (const file of files) rmSync(file, { force: true })
    await repack(this.git, trees)
    await this.git.text(['prune', '--expire=now', ...new Set(trees)])
    for (const name of namesIn(this.#at('kept'))) {
      if (namesIn(this.#at('kept', name)).length === 0) rmSync(this.#at('kept', name), { recursive: true })
    }
  }

  async #list(tree: string, ...paths: string[]): Promise<Files> {
    const lines = await this.git.list(['ls-tree', '-r', '-z', tree, ...paths.map((path) => `:(literal)${path}`)])
    return parseEntries(lines.map((line) => line.replace(/ \w+/, '')))
  }

  async #save(folder: string, { times, marks }: Scan): Promise<string> {
    const indexed = parseEntries(await this.git.list(['ls-files', '-z', '--stage']))
    const env = indexed.size === 0 && this.kept().length === 0 ? await packingEnv(this.git, times.size) : {}
    const update = async (flags: string[], input: string): Promise<unknown> =>
      input && this.git.text(['update-index', '-z', ...flags], { cwd: folder, env, input })
    const stale: Edits = new Map()
    for (const [path, entry] of indexed) {
      const isFile = entry.mode !== MARK && times.has(path)
      if (!isFile && !isSame(entry, marks.get(path))) stale.set(path, undefined)
    }
    const added = [...marks].filter(([path, entry]) => !isSame(entry, indexed.get(path)))
    await update(['--index-info'], indexLines([...stale, ...added]))
    await update(['--add', '--remove', '--stdin'], Array.from(times.keys(), (path) => `${path}\0`).join(''))
    return this.git.text(['write-tree'])
  }

  #create(): void {
    for (const folder of ['objects', 'refs', 'info']) mkdirSync(this.#at(folder), { recursive: true })
    for (const [name, text] of Object.entries(SKELETON)) writeFileSync(this.#at(name), text)
  }

  #delete(...names: string[]): void {
    for (const name of names) rmSync(this.#at(name), { force: true })
  }

  #at(...names: string[]): string {
    return join(this.path, ...names)
  }
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : []
}
