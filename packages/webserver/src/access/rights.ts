import { type Answer, type Approval, CinchError } from '@cinch/core'
import type { Principal } from './types'

export function forbidden(message: string): CinchError {
  return new CinchError('FORBIDDEN', message)
}

export function checkAnswer(principal: Principal, approval: Approval | undefined, { decision }: Answer): void {
  if (!principal.isPerson) throw forbidden('A token alone cannot decide. Send X-Approval-Key too, or sign in.')
  if (principal.isAdmin || decision === 'deny' || !approval) return
  if (decision === 'always')
    throw forbidden('"always" saves a rule for everyone, so it needs an admin. Answer "allow".')
}
