import { CinchError, type FileRevert, type SessionLog } from '@cinch/core'
import { type Files, folderEntry } from './files'
import { parentsOf, type RawPath, rawPath } from './paths'
import { Reversal } from './plan'
import type { Restoration } from './state'
import type { CheckpointStore } from './store'
import { applyEdits } from './write'

/** A rewind of one file. Whatever it overwrites is in the checkpoint that it answers as `before`. */
export function revertFile(store: CheckpointStore, log: SessionLog, revert: FileRevert): Promise<Restoration> {
  const { cwd } = log.status.profile
  const [shadow, activity, path] = [store.shadowOf(cwd), store.activityOf(log.id, cwd), rawPath(revert.path)]
  const refuse = (code: string, why: string): CinchError =>
    new CinchError(code, `${revert.path} stays as it is: ${why}`)
  return shadow.hold(async () => {
    const other = await activity.runningOther(log.store)
    if (other) throw refuse('WORKSPACE_BUSY', `session ${other} is changing this workspace. Wait for it.`)
    const [before, after] = [await store.files(cwd, revert.to), await store.files(cwd, revert.from)]
    const reversal = new Reversal()
    reversal.add({ before: only(before, path), after: only(after, path), unsure: [], time: 0 })
    const now = await store.save(log, [path])
    const files = await shadow.files(now.tree)
    const { edits, conflicts, unsaved, ignored } = reversal.plan(files)
    if (unsaved.length + ignored.length > 0 || [...edits.keys()].some((edited) => edited !== path)) {
      throw refuse('IN_THE_WAY', 'other files, or one that cannot be saved first, are in its place. Move them away.')
    }
    if (conflicts.length > 0 && !revert.force) throw refuse('EDITED_SINCE', 'it has later edits. Force discards them.')
    // A folder goes with its last file, unless it was there empty before.
    for (const [standIn, entry] of parentsOf(path).map(folderEntry)) if (before.has(standIn)) edits.set(standIn, entry)
    const tree = shadow.keep(log.id, await shadow.saveFiles(new Map([...files, ...edits])))
    activity.tellOthers([path])
    await applyEdits(cwd, edits, shadow)
    return { before: now.tree, tree }
  })
}

function only(files: Files, path: RawPath): Files {
  const entry = files.get(path)
  return new Map(entry && [[path, entry]])
}
