import { type Answer, type Approval, type CheckedCall, CinchError, lowerTier } from '@cinch/core'
import type { AccessControl, Principal } from './types'

/** What these save, every later session runs or follows. */
const ADMIN_TOOLS = ['propose_plugin', 'propose_skill']
const OPEN_COMMANDS = ['help', 'status', 'model', 'mode', 'plan', 'do', 'new', 'compact']

export function forbidden(message: string): CinchError {
  return new CinchError('FORBIDDEN', message)
}

export function checkAnswer(principal: Principal, approval: Approval, { decision }: Answer): void {
  if (principal.isAdmin || decision === 'deny') return
  if (decision === 'always')
    throw forbidden('"always" saves a rule for everyone, so it needs an admin. Answer "allow".')
  // The approval key is the operator's secret, so it may grant one call what an account may not grant itself.
  const isLimited = principal.id.startsWith('user:') && principal.ceiling !== 'danger-full-access'
  if (ADMIN_TOOLS.includes(approval.tool) || (isLimited && !approval.isConfined && approval.kind === 'permission')) {
    throw forbidden('This call reaches past your rights, so only an admin can allow it. Ask one, or deny it.')
  }
}

/** A plugin's command runs outside every sandbox, so one that nobody has listed is for admins. */
export function checkCommand({ id, isAdmin, ceiling }: Principal, name: string, listed: string[]): void {
  if (isAdmin || [...OPEN_COMMANDS, ...listed].includes(name)) return
  // A token's other sessions are other people's chats.
  if (name === 'resume' && id.startsWith('user:')) return
  if (name === 'rewind' && ceiling !== 'read-only') return
  throw forbidden(`/${name} needs more rights than you have. Ask an admin.`)
}

/** A prompt carries the rights that its sender had then. Resolves to why a call is past those that it has now. */
export async function lostRight(access: AccessControl, sender: string, call: CheckedCall): Promise<string | undefined> {
  const principal = await access.principal(sender)
  if (!principal) return 'Whoever sent this prompt has lost their access. End your turn.'
  const { tier, cwd } = call.boundary
  // A fork keeps the folders that were added to the original.
  const held = await Promise.all(
    [cwd, ...(call.profile.addDirs ?? [])].map((path) => access.workspaces.hold(principal, path)),
  )
  const isWithin = lowerTier(tier, principal.ceiling) === tier && held.every(Boolean)
  if (isWithin || principal.isAdmin) return undefined
  return 'Whoever sent this prompt may not work in these folders or this tier. End your turn.'
}
