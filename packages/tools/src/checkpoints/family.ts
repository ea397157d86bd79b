import { type Kernel, originOf, remoteOf, type SessionLog } from '@cinch/core'
import { checkpointState } from './state'

/**
 * The session whose checkpoints cover this one's changes: the highest ancestor in the same workspace that has turns.
 * There is none in a worktree, whose branch keeps the work and whose merge is the parent's change. Nor is there
 * one for a remote workspace.
 */
export async function ownerOf(kernel: Kernel, log: SessionLog): Promise<SessionLog | undefined> {
  const { lineage, profile } = log.status
  if (remoteOf(profile.cwd) || originOf(kernel.host, profile.cwd)) return undefined
  for (const id of lineage) {
    const above = await kernel.need('sessions').get(id)
    if (above.status.profile.cwd === profile.cwd && (await above.view(checkpointState)).hasTurns) return above
  }
  return log
}
