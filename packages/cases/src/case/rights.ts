import { type Context, codeOf, type SessionLog } from '@cinch/core'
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
  { kernel }: Host,
  principal: Principal,
  id: string,
  use: 'watch' | 'manage' = 'watch',
): Promise<{ log: SessionLog; state: Readonly<CaseState> }> {
  const access = kernel.need('access')
  // As with approvals, the operator's two secrets together decide for every case.
  const isOverseer = await access.maySee(principal, { id: '', cwd: '' })
  await access
    .session(principal, id, isOverseer ? 'watch' : use)
    .catch((error) => Promise.reject(codeOf(error) === 'NO_SESSION' ? noCase(id) : error))
  return kernel.need('cases').read(id)
}

export function visibleTo({ kernel }: Host, principal: Principal): CaseFilter['admits'] {
  return (session) => kernel.need('access').maySee(principal, session)
}
