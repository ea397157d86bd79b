import { CinchError, codeOf, digestOf, type Session } from '@cinch/core'
import type { AccessControl, Principal } from '@cinch/webserver'

export type Use = 'watch' | 'change'

/** The same for the same parts on any host, so nothing has to be looked up or agreed on. */
export function idFrom(prefix: string, ...parts: unknown[]): string {
  return `${prefix}-${digestOf(parts).slice(0, 24)}`
}

export function privateId(principal: Principal, name: string | number): string {
  return idFrom('bot', principal.id, String(name))
}

/** The session that a caller means: the one that it named so, or else one that it may see with that real id. */
export async function findSession(
  access: AccessControl,
  principal: Principal,
  name: string | number,
  use: Use,
): Promise<Session | undefined> {
  const named = await ownSession(access, principal, privateId(principal, name))
  return named ?? visible(access, principal, String(name), use)
}

export async function ownSession(
  access: AccessControl,
  principal: Principal,
  id: string,
): Promise<Session | undefined> {
  const session = await visible(access, principal, id, 'watch')
  if (!session || (session.status.profile.owner ?? 'local') === principal.id) return session
  throw taken(id)
}

export function taken(id: string): CinchError {
  return new CinchError('CONFLICT', `Session ${id} is closed to this token. Use another sessionId.`)
}

export async function visible(
  access: AccessControl,
  principal: Principal,
  id: string,
  use: Use,
): Promise<Session | undefined> {
  try {
    return await access.session(principal, id, use)
  } catch (error) {
    if (codeOf(error) === 'NO_SESSION') return undefined
    throw error
  }
}
