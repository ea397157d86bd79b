import { type Kernel, originOf, type SessionLog } from '@cinch/core'
import { checkpointState } from './state'

/**
 * The session whose checkpoints cover this one's changes: the highest ancestor in the same workspace that has turns.
 * There is none in a worktree, whose branch keeps the work and whose merge is the parent's change.
 */
export async function ownerOf(kernel: Kernel, log: SessionLog): Promise<SessionLog | undefined> {
  const { lineage, profile } = log.status
  if (originOf(kernel.host, profile.cwd)) return undefined
  for (const id of lineage) {
    const above = await kernel.need('sessions').get(id)
    if (above.status.profile.cwd === profile.cwd && (await above.view(checkpointState)).hasTurns) return above
  }
  return log
}
