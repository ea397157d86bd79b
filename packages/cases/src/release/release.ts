import { CinchError, oneLine } from '@cinch/core'
import type { CaseState } from '../case/state'
import { git } from '../git'
import { checkedOut, commitAt, holds, tipOf } from './branches'
import { type Applied, AS_CINCH, type Change, Objects } from './objects'
import type { Landing } from './types'

type State = Readonly<CaseState>

const NAMED_CONFLICTS = 20

/** A commit of the patch on the present tip of the base branch. No ref changes until `land`. */
export async function prepareRelease(state: State, caseId: string, approver: string): Promise<Landing> {
  const { repository_ref: repository, base_branch, base_commit } = state
  const tip = (await tipOf(repository, base_branch)) ?? base_commit
  return Objects.of(repository, async (objects) => {
    const applied = await objects.apply(patchOf(state), tip)
    refuseConflicts(applied, `The patch conflicts with ${base_branch}`, 'Reject it, and open a new case from there.')
    if (applied.changesNothing)
      throw new CinchError('CONFLICT', `${base_branch} has this change already. Cancel the case, then close it.`)
    const commit = await objects.commit(applied.tree, tip, messageOf('Fix', state, caseId, approver))
    return { branch: `cinch/fix-${caseId}`, commit }
  })
}

/** A revert on the release's branch or, once the fix is in the base branch, on a new one from there. */
export async function prepareRollback(state: State, caseId: string, approver: string): Promise<Landing> {
  const { repository_ref: repository, base_branch, release } = state
  if (!release) throw new CinchError('CONFLICT', `Case ${caseId} has released nothing, so there is nothing to revert.`)
  // After a squash, git may have collected the release's own commit.
  const released = await commitAt(repository, release.commit)
  const { from, to } = released ? { from: `${released}^`, to: released } : patchOf(state)
  return Objects.of(repository, async (objects) => {
    const revertOn = (tip: string): Promise<Applied> => objects.apply({ from: to, to: from }, tip)
    const base = await tipOf(repository, base_branch)
    const isMerged = base && (changesCleanly(await revertOn(base)) || (await hasCopy(repository, base, { from, to })))
    const tip = isMerged ? base : ((await tipOf(repository, release.branch)) ?? to)
    const place = isMerged ? base_branch : release.branch
    const applied = await revertOn(tip)
    refuseConflicts(applied, `The revert conflicts with ${place}`, 'Revert the fix by hand, then close the case.')
    if (applied.changesNothing) throw new CinchError('CONFLICT', `${place} no longer has the fix. Close the case.`)
    const commit = await objects.commit(applied.tree, tip, messageOf('Revert', state, caseId, approver))
    return { branch: isMerged ? `cinch/revert-${caseId}` : release.branch, commit }
  })
}

/** Makes the branch, or moves it on by this one commit. If it is in use or has other work, a numbered name is taken. */
export async function land(repository: string, { branch, commit }: Landing): Promise<Landing> {
  const holders = ['for-each-ref', '--format=%(refname:lstrip=2)', `--contains=${commit}`]
  const landed = await git(repository, [...holders, `refs/heads/${branch}`, `refs/heads/${branch}-*`])
  if (landed) return { branch: landed.split('\n')[0] as string, commit }
  const [parent, inUse] = await Promise.all([commitAt(repository, `${commit}^`), checkedOut(repository)])
  for (let number = 1; ; number++) {
    const name = number === 1 ? branch : `${branch}-${number}`
    const tip = await tipOf(repository, name)
    if (tip === commit) return { branch: name, commit }
    if (inUse.includes(name) || (tip && tip !== parent)) continue
    await git(repository, ['update-ref', '--no-deref', `refs/heads/${name}`, commit, tip ?? ''], { env: AS_CINCH })
    return { branch: name, commit }
  }
}

function patchOf({ base_commit, patch }: State): Change {
  if (!patch) throw new CinchError('CONFLICT', 'The case has no patch. Retry its repair first.')
  return { from: base_commit, to: patch.commit }
}

function changesCleanly({ conflicts, changesNothing }: Applied): boolean {
  return conflicts.length === 0 && !changesNothing
}

/** The commit itself, or another with the same diff. */
async function hasCopy(repository: string, tip: string, { from, to }: Change): Promise<boolean> {
  return (await holds(repository, tip, to)) || (await git(repository, ['cherry', tip, to, from])).startsWith('-')
}

function refuseConflicts({ conflicts }: Applied, problem: string, advice: string): void {
  if (conflicts.length === 0) return
  const files = conflicts.slice(0, NAMED_CONFLICTS).join(', ') + (conflicts.length > NAMED_CONFLICTS ? ' and more' : '')
  throw new CinchError('CONFLICT', `${problem} in ${files}. Nothing was changed. ${advice}`)
}

/** The title comes from intake, so it stays one line and cannot pass for a trailer. */
function messageOf(verb: string, { title, patch }: State, caseId: string, approver: string): string {
  const plain = (text: string): string => oneLine(text.replace(/\p{Cc}/gu, ' '), 100)
  return `${verb}: ${plain(title)}\n\nCase: ${caseId}\nPatch: ${patch?.patch_ref}\nApproved-by: ${plain(approver)}`
}
