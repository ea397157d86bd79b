import { type Context, isOperator, type SessionLog } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { noCase } from './service'
import type { CaseState } from './state'
import type { Actor, CaseFilter } from './types'

type Host = Pick<Context, 'kernel'>

export function actorOf({ id, ceiling }: Principal): Actor {
  return { id, ceiling }
}

/** A case is seen as its session is. One that is shared with the principal is theirs to `watch` alone. */
export async function visibleCase(
  host: Host,
  principal: Principal,
  id: string,
  use: 'watch' | 'manage' = 'watch',
): Promise<{ log: SessionLog; state: Readonly<CaseState> }> {
  const { kernel } = host
  const access = kernel.need('access')
  const session = await kernel.need('sessions').find(id)
  if (!session || !(await visibleTo(host, principal)(session))) throw noCase(id)
  // As with approvals, the operator's two secrets together decide for every case.
  const isOverseer = await access.maySee(principal, { id: '', cwd: '' })
  if (!isOverseer && partyOf(session.owner) !== partyOf(principal.id)) await access.session(principal, id, use)
  return kernel.need('cases').read(id)
}

export function visibleTo({ kernel }: Host, principal: Principal): NonNullable<CaseFilter['admits']> {
  return (session) => {
    const owner = partyOf(session.owner) === partyOf(principal.id) ? principal.id : session.owner
    return kernel.need('access').maySee(principal, { ...session, owner })
  }
}

/** The terminal, the operator's browser and the service token are one party, and have their cases in common. */
export function partyOf(owner = 'local'): string {
  return isOperator(owner) ? 'local' : owner
}
