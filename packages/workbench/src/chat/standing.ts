import { POOLED, type Session } from '@cinch/core'
import type { Principal } from '@cinch/webserver'

/** What the log cannot tell the page. */
export interface Standing {
  /** False for someone who only watches. */
  mayChange: boolean
  /** Who has the open turn in hand, if there is one that waits for no person. */
  runner?: 'here' | 'elsewhere' | 'nobody'
}

export async function standingOf({ id, isAdmin }: Principal, session: Session): Promise<Standing> {
  return { mayChange: isAdmin || session.status.profile.owner === id, runner: await runnerOf(session) }
}

async function runnerOf(session: Session): Promise<Standing['runner']> {
  const { log, status } = session
  const { seq } = log.head
  const open = status.turn ?? status.queue[0]
  if (!open || session.approvals().length > 0) return undefined
  if (open.claim === POOLED) return 'here'
  if ((await log.claims.ownerOf(open.claim)) === 'another host') return 'elsewhere'
  if (log.claims.isFollowed) return 'here'
  // A turn that waits for children holds no lease, but they do.
  for (const id of [log.id, ...Object.keys(status.busy)]) if (await log.store.isLeased(id)) return 'elsewhere'
  // Its runner may have let go a moment ago because the turn had ended.
  await log.refresh()
  return log.head.seq === seq ? 'nobody' : undefined
}
