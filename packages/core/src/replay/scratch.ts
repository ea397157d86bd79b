import { constants, existsSync } from 'node:fs'
import { cp, lstat, mkdir, readdir } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import type { Context } from 'cordis'
import { CinchError } from '../errors'
import type { Checkpoints, FileDifference } from '../sessions/checkpoints'
import { count } from '../text'
import { type RecordedTurn, type Recording, wasCut } from './recording'
import type { ReplayResult } from './replay'

const MAX_FILES = 500_000
const MAX_GB = 10

/** A folder, and where it is in the scratch space. */
interface Mirror {
  original: string
  copy: string
}

/** The copy of the workspace in which a replay runs. */
export class Scratch {
  readonly path: string
  /** The checkpoint that the copy should be at. */
  #at?: string
  /** Someone else may have changed these during a turn, and no replayed call will. */
  readonly #unsure = new Set<string>()

  private constructor(
    /** The workspace that it is a copy of. */
    readonly original: string,
    /** All that is copied: the workspace, or the repository around it. */
    readonly top: Mirror,
    /** Where this machine has the session's checkpoints, under the recorded folder. */
    private readonly history?: { checkpoints: Checkpoints; cwd: string },
  ) {
    this.path = join(top.copy, relative(top.original, original))
  }

  get source(): ReplayResult['source'] {
    return this.history ? 'checkpoint' : 'workspace'
  }

  /** The recorded folder is copied only if it has the checkpoint, so a file cannot name just any folder. */
  static async make(ctx: Context, { cwd, turns }: Recording, root: string): Promise<Scratch> {
    const first = turns.find(({ taken }) => taken)?.taken
    const checkpoints = first && (await ctx.get('checkpoints')?.has(cwd, first)) ? ctx.get('checkpoints') : undefined
    const folder = checkpoints && existsSync(cwd) ? cwd : ctx.host.cwd
    const top = (usesGit(turns) && repositoryAround(folder, ctx.host.userHome)) || folder
    const copy = join(root, 'work', basename(top === folder ? cwd : top) || 'root')
    const scratch = new Scratch(folder, { original: top, copy }, checkpoints && { checkpoints, cwd })
    const made = checkpoints ? await madeUnsaved(checkpoints, cwd, turns) : []
    const hidden = [top, folder].flatMap((path) => ctx.kernel.need('sandbox').hidden(path))
    await copyWorkspace(top, copy, [...hidden, ...made.map((path) => join(folder, path))])
    if (first) await scratch.#moveTo(first)
    return scratch
  }

  /** Brings in what no replayed call will: the user's edits between turns, and the work of calls that were cut. */
  async prepareFor(turn: RecordedTurn): Promise<void> {
    if (!turn.taken) return
    await this.#moveTo(turn.taken)
    if (!hasCutCall(turn)) this.#at = turn.left?.data.tree
  }

  /** Where the copy is not as the recorded turn left the workspace. */
  async *differences(turn: RecordedTurn): AsyncGenerator<FileDifference> {
    const { tree, unsure = [] } = turn.left?.data ?? {}
    for (const path of unsure) this.#unsure.add(Buffer.from(path, 'latin1').toString())
    const { checkpoints, cwd = '' } = this.history ?? {}
    if (!tree || hasCutCall(turn) || !(await checkpoints?.has(cwd, tree))) return
    for await (const file of checkpoints?.differences(this.path, cwd, tree) ?? []) {
      if (!this.#unsure.has(file.path)) yield file
    }
  }

  async #moveTo(tree: string): Promise<void> {
    if (!this.history) return
    const { checkpoints, cwd } = this.history
    if (!(await checkpoints.has(cwd, tree))) return
    const since = this.#at && (await checkpoints.has(cwd, this.#at)) ? this.#at : undefined
    await checkpoints.copyTo(this.path, cwd, tree, since)
    this.#at = tree
  }
}

function hasCutCall({ steps }: RecordedTurn): boolean {
  return steps.some(({ calls }) => calls.some(wasCut))
}

function usesGit(turns: RecordedTurn[]): boolean {
  const calls = turns.flatMap(({ steps }) => steps).flatMap((step) => step.calls)
  return calls.some(({ args }) => Object.values(args).some((value) => /\bgit /.test(`${value}`)))
}

/** A home folder that is a repository is too much to copy. */
function repositoryAround(folder: string, home: string): string | undefined {
  if (folder === home || folder === dirname(folder)) return undefined
  return existsSync(join(folder, '.git')) ? folder : repositoryAround(dirname(folder), home)
}

/** The ignored and large files that the turns made. In the copy they would be there before their time. */
async function madeUnsaved(checkpoints: Checkpoints, cwd: string, turns: RecordedTurn[]): Promise<string[]> {
  const seen = new Set<string>()
  const made: string[] = []
  for (const turn of turns) {
    const [taken, left] = [turn.taken, turn.left?.data.tree]
    if (!taken || !left || !(await checkpoints.has(cwd, taken)) || !(await checkpoints.has(cwd, left))) continue
    for (const path of await checkpoints.unsaved(cwd, taken)) seen.add(path)
    if (!hasCutCall(turn)) made.push(...(await checkpoints.unsaved(cwd, left)).filter((path) => !seen.has(path)))
  }
  return made
}

/** Ignored files are copied too, because commands need their dependencies. */
async function copyWorkspace(source: string, scratch: string, hidden: string[]): Promise<void> {
  refuseRepositoryAround(dirname(scratch))
  const skipped = new Set([...hidden, dirname(dirname(scratch)), join(source, '.git/commondir')])
  let [files, bytes] = [0, 0]
  const filter = async (path: string): Promise<boolean> => {
    if (skipped.has(path)) return false
    const stat = await lstat(path)
    bytes += stat.size
    if (++files > MAX_FILES || bytes > MAX_GB * 2 ** 30) {
      const limits = `${count(MAX_FILES, 'file')} or ${MAX_GB} GB`
      throw new CinchError('TOO_LARGE', `${source} holds over ${limits}. Replay from the project's own folder.`)
    }
    // A `.git` that only points to a store would let a replayed commit reach the real one.
    return stat.isDirectory() || (path !== join(source, '.git') && (stat.isFile() || stat.isSymbolicLink()))
  }
  await mkdir(scratch, { recursive: true })
  const options = {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
  }
  for (const name of await readdir(source)) await cp(join(source, name), join(scratch, name), { ...options, filter })
}

/** The sandbox lets commands write to the repository that their workspace lies in. */
function refuseRepositoryAround(folder: string): void {
  if (existsSync(join(folder, '.git'))) {
    throw new CinchError('BAD_TMPDIR', `The temp folder is inside the repository ${folder}. Set TMPDIR to another.`)
  }
  if (folder !== dirname(folder)) refuseRepositoryAround(dirname(folder))
}
