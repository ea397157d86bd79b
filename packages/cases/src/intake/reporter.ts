import type { Context } from '@cinch/core'
import type { Principal, Reply } from '@cinch/webserver'
import type { Report } from './report'
import type { Intake, Outcome, Submission } from './types'

export type Sent = Report & Pick<Submission, 'fingerprint' | 'delivery'>

/** Submits within the principal's workspaces and ceiling. */
export async function submitAs({ access, intake }: Context, principal: Principal, report: Sent): Promise<Outcome> {
  const repository_ref = await access.workspace(principal, report.repository_ref?.trim() || undefined)
  const reaches = (folder: string): Promise<boolean> => access.workspaces.hold(principal, folder)
  return intake.submit({ ...report, repository_ref, reaches }, { id: principal.id, ceiling: principal.ceiling })
}

export async function replyTo(intake: Intake, outcome: Outcome): Promise<Reply> {
  if ('case' in outcome) return { status: 201, body: { ok: true, ...outcome } }
  const { observation_id: id } = outcome
  if ('duplicate' in outcome) {
    const error = `This was delivered before, as ${id}. A new report needs another client_nonce.`
    return { status: 409, body: { ok: false, code: 'DUPLICATE', error, ...outcome } }
  }
  const { deadline, candidates } = (await intake.pending()).find(({ observation_id }) => observation_id === id) ?? {}
  const hint = `It has no exception with a message and a frame, so its case opens at the deadline. To open it now, POST /api/v1/observations/${id}/open. Next time, send "open": true.`
  return { status: 202, body: { ok: true, ...outcome, deadline, candidates, hint } }
}
