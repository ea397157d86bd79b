import { type Approval, digestOf, type Session } from '@cinch/core'
import { taskAt } from './records'
import type { PendingApproval } from './schemas'

/** It names the session and exactly what is asked, so an answer can never land on a later request. */
export function approvalId(session: string, { call, digest }: Approval): string {
  return `${Buffer.from(session).toString('base64url')}.${digestOf([call, digest]).slice(0, 24)}`
}

export function sessionOfApproval(id: string): string {
  return Buffer.from(id.split('.')[0] ?? '', 'base64url').toString()
}

/** In an unattended turn a request is open only for the moment before it is denied. */
export function awaitedApprovals(session: Session): Approval[] {
  return session.status.profile.attended ? session.approvals() : []
}

export async function describeApprovals(session: Session, viewer: string): Promise<PendingApproval[]> {
  const approvals = awaitedApprovals(session)
  const { turn } = session.status
  if (approvals.length === 0) return []
  // A child in the background may ask after the turn has ended.
  const task = turn && (await taskAt(session.log, turn.input))
  const where = {
    sessionId: task?.owner === viewer ? task.name : session.id,
    realSessionId: session.id,
    taskId: task?.id,
  }
  return approvals.map((approval) => {
    const { kind, tool, summary, detail, questions, choices, always, from } = approval
    const reasons = questions.map(({ reason }) => reason)
    const request = { agent: from?.name, kind, tool, summary, detail, reasons, choices, always }
    return { id: approvalId(session.id, approval), ...where, ...request }
  })
}
