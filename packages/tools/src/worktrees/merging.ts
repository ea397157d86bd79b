import type { FileChange } from '@cinch/core'
import { type Entry, LINK } from '../checkpoints/files'
import { parentsOf, type RawPath, readable, statAt } from '../checkpoints/paths'
import { applyEdits } from '../checkpoints/write'
import type { Change, Objects } from './objects'
import type { Step } from './records'
import type { Sight } from './sight'
import type { Merged } from './types'

/** What some steps would do to the files under `top`, which are now the tree `from`. */
export interface Plan extends Step {
  top: string
  changes: Change[]
  conflicts: RawPath[]
}

/** A step that `wasMerged` conflicts only because later work has built on it, so it is passed over. */
export async function planSteps(
  objects: Objects,
  { top, tree }: { top: string; tree: string },
  steps: Step[],
  wasMerged: (step: Step) => boolean = () => false,
): Promise<Plan> {
  const refused = (conflicts: RawPath[]): Plan => ({ top, from: tree, to: tree, changes: [], conflicts })
  let to = tree
  for (const step of steps) {
    const result = await objects.apply(step, to)
    if (result.conflicts.length === 0) to = result.tree
    else if (!wasMerged(step)) return refused(result.conflicts)
  }
  const changes = await objects.changes(tree, to)
  const known = new Set(changes.flatMap(({ path, before }) => (before ? [path, ...parentsOf(path)] : [])))
  // Such as an ignored file, which is in no tree.
  const isInTheWay = (path: RawPath): boolean =>
    (!known.has(path) && statAt(top, path) !== undefined) ||
    parentsOf(path).some((parent) => !known.has(parent) && statAt(top, parent)?.isDirectory() === false)
  const blocked = changes.map(({ path }) => path).filter(isInTheWay)
  return blocked.length > 0 ? refused(blocked) : { top, from: tree, to, changes, conflicts: [] }
}

export async function carryOut(objects: Objects, { top, changes }: Plan): Promise<void> {
  const entryFor = ({ path, before, after }: Change): Entry | undefined => {
    const isKept = after && after.mode !== LINK && after.mode === before?.mode
    return isKept ? { ...after, permissions: (statAt(top, path)?.mode ?? 0o644) & 0o777 } : after
  }
  await applyEdits(top, new Map(changes.map((change) => [change.path, entryFor(change)])), objects)
}

export function outcomeOf({ changes, conflicts }: Pick<Plan, 'changes' | 'conflicts'>): Merged {
  const files = changes.map(
    ({ path, before, after }): FileChange => ({
      path: readable(path),
      change: after ? (before ? 'changed' : 'added') : 'deleted',
    }),
  )
  return { files, conflicts: conflicts.map(readable) }
}

export async function patchOf(objects: Objects, { from, to }: Step, { verdictOn }: Sight) {
  const changes = await objects.changes(from, to)
  const withheld = changes.filter(({ path }) => verdictOn(path) !== 'allow')
  const undone = new Map(withheld.map(({ path, before }) => [path, before]))
  const shown = undone.size > 0 ? await objects.edited(to, undone) : to
  const patch = await objects.bytes(['-c', 'core.quotePath=false', 'diff-tree', '-r', '-p', '--binary', from, shown])
  const { files } = outcomeOf({ changes, conflicts: [] })
  return { files, patch: patch.toString(), withheld: [...undone.keys()].map(readable) }
}
