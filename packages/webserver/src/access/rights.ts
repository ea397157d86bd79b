import { type Answer, type Approval, CinchError, type SlashCommand } from '@cinch/core'
import { oversees } from './principals'
import type { Principal } from './types'

/** What these save, every later session runs or follows. */
const ADMIN_TOOLS = ['propose_plugin', 'propose_skill']
const OPEN_COMMANDS = [
  'help',
  'status',
  'permissions',
  'model',
  'mode',
  'plan',
  'do',
  'new',
  'compact',
  'team',
  'coordinate',
]

export function forbidden(message: string): CinchError {
  return new CinchError('FORBIDDEN', message)
}

export function checkAnswer(principal: Principal, approval: Approval, { decision }: Answer): void {
  if (oversees(principal) || decision === 'deny') return
  if (decision === 'always')
    throw forbidden('"always" saves a rule for everyone, so it needs an admin. Answer "allow".')
  // The approval key is the operator's secret, so it may grant one call what an account may not grant itself.
  const isLimited = principal.id.startsWith('user:') && principal.ceiling !== 'danger-full-access'
  if (ADMIN_TOOLS.includes(approval.tool) || (isLimited && !approval.isConfined && approval.kind === 'permission')) {
    throw forbidden('This call reaches past your rights, so only an admin can allow it. Ask one, or deny it.')
  }
}

/** A plugin's command runs outside every sandbox, so one that nobody has listed is for admins. */
export function mayRun(
  { id, isAdmin, ceiling }: Principal,
  { name, isTemplate }: SlashCommand,
  listed: string[],
): boolean {
  if (isAdmin || isTemplate || [...OPEN_COMMANDS, ...listed].includes(name)) return true
  // A token's other sessions are other people's chats.
  if (name === 'resume') return id.startsWith('user:')
  return name === 'rewind' && ceiling !== 'read-only'
}
