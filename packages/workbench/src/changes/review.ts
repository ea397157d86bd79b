import { join } from 'node:path'
import {
  type Checkpoints,
  CinchError,
  codeOf,
  type FileChange,
  type Kernel,
  type Secrets,
  type SessionLog,
} from '@cinch/core'
import { MAX_BYTES, type Patch, patchOf } from './patch'
import { sightOf } from './sight'
import type { Turn } from './turns'

export interface TurnFiles {
  files: FileChange[]
  /** How many more there are than are listed. */
  more: number
  /** Why the files are unknown. */
  missing?: 'not-taken' | 'failed' | 'pruned'
}

const MAX_FILES = 1000

export async function filesOf(kernel: Kernel, log: SessionLog, turn: Turn): Promise<TurnFiles> {
  const none = { files: [], more: 0 }
  if (turn.problem) return { ...none, missing: 'failed' }
  if (!turn.hasEffects) return none
  if (!turn.before || !(turn.after || turn.isOpen)) return { ...none, missing: 'not-taken' }
  const { mayName } = await sightOf(kernel, log)
  try {
    const files = (await changesOf(kernel.need('checkpoints'), log, turn.before, turn)).filter(({ path }) =>
      mayName(path),
    )
    files.sort((a, b) => (a.path < b.path ? -1 : 1))
    return { files: files.slice(0, MAX_FILES), more: Math.max(0, files.length - MAX_FILES) }
  } catch (error) {
    if (codeOf(error) === 'NO_CHECKPOINT') return { ...none, missing: 'pruned' }
    throw error
  }
}

function changesOf(checkpoints: Checkpoints, log: SessionLog, before: string, turn: Turn): Promise<FileChange[]> {
  const { cwd } = log.status.profile
  return turn.after ? checkpoints.changes(cwd, before, turn.after) : checkpoints.pending(cwd, before, turn.time)
}

/** Only a listed file can be shown or reverted, so no path from a caller reaches anything else. */
export async function changeOf(kernel: Kernel, log: SessionLog, turn: Turn, path: string): Promise<FileChange> {
  const file = (await filesOf(kernel, log, turn)).files.find((file) => file.path === path)
  if (!file) throw new CinchError('NOT_FOUND', `Turn ${turn.number} has no change to ${path}.`)
  return file
}

export async function diffOf(
  kernel: Kernel,
  secrets: Secrets,
  log: SessionLog,
  turn: Turn,
  path: string,
): Promise<Patch> {
  const { change } = await changeOf(kernel, log, turn, path)
  const { fs, mayShow } = await sightOf(kernel, log)
  if (!mayShow(path)) return { withheld: 'secret' }
  const saved = async (tree?: string): Promise<Buffer | undefined> =>
    tree ? kernel.need('checkpoints').read(fs.cwd, tree, path) : undefined
  if (turn.after || change === 'deleted') return patchOf(secrets, await saved(turn.before), await saved(turn.after))
  const file = join(fs.cwd, path)
  if ((await fs.resolve(file)) !== file) return { withheld: 'link' }
  if (((await fs.stat(file))?.size ?? 0) > MAX_BYTES) return { withheld: 'large' }
  return patchOf(secrets, await saved(turn.before), await fs.read(file))
}
