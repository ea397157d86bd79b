import { randomBytes, randomUUID } from 'node:crypto'
import { CinchError, sha256 } from '@cinch/core'
import { type Gate, gateOf } from './gate'
import type { CaseState } from './state'
import type { GateAction } from './transitions'
import type { ActionRequest, Grant, GrantRequest, Limits } from './types'

type State = Readonly<CaseState>

export function mint(state: State, request: GrantRequest, by: string, limits: Limits): { grant: Grant; token: string } {
  const { action, target_ref, approver } = request
  const { binding } = gateFor(state, action, target_ref)
  const token = randomBytes(32).toString('base64url')
  const expires_at = new Date(Date.now() + limits.grantMinutes * 60_000).toISOString()
  const grant = { grant_id: randomUUID(), token_hash: sha256(token), action, target_ref, binding }
  return { grant: { ...grant, approver, by, expires_at }, token }
}

/** The grant that lets this request through now. Hashes are compared, so the time taken tells nothing of a token. */
export function grantFor(state: State, action: GateAction, { approval_token, target_ref }: ActionRequest): Grant {
  if (!approval_token)
    throw new CinchError('FORBIDDEN', `${action} needs an approval_token. A person gets one from approval-grant.`)
  const hash = sha256(approval_token)
  const grant = state.grants.find(({ token_hash }) => token_hash === hash)
  if (!grant || Date.parse(grant.expires_at) <= Date.now())
    throw new CinchError(
      'UNAUTHORIZED',
      'This approval token is unknown, spent or expired. Ask a person for a new one.',
    )
  if (grant.action !== action) throw new CinchError('FORBIDDEN', `This approval token is for ${grant.action} alone.`)
  if (gateFor(state, action, target_ref ?? grant.target_ref).binding === grant.binding) return grant
  throw new CinchError('CONFLICT', 'The plan or patch has changed since this grant. Review it, and get a new one.')
}

function gateFor(state: State, action: GateAction, target: string): Gate {
  const gate = gateOf(state)
  if (!gate || ![gate.approve, gate.reject].includes(action))
    throw new CinchError('CONFLICT', `The case is in ${state.status}, where ${action} is not possible.`)
  if (target === gate.target) return gate
  throw new CinchError('CONFLICT', `The target of ${action} is ${gate.target}. Review that, and name it in target_ref.`)
}
