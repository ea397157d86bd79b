import { SettingsError, type Tier } from '@cinch/core'
import type { AccessControl, Holder, Rights } from '@cinch/webserver'
import { withHost } from '../host'
import { note, say, sayJson } from '../terminal'

export interface RightsFlags {
  workspace?: string[]
  tier?: string
  role?: string
  json?: boolean
}

export function withAccess(work: (access: AccessControl) => Promise<void>): Promise<void> {
  return withHost({ defaults: { access: true }, only: ['store', 'sandbox', 'access'] }, ({ ctx }) =>
    work(ctx.kernel.need('access')),
  )
}

export function rightsOf({ workspace, tier, role }: RightsFlags): Rights {
  return { workspaces: workspace, ceiling: tier as Tier | undefined, role: role as Rights['role'] }
}

export function describe({ id, name, role, ceiling, workspaces }: Holder): string {
  const isUnlimited = role === 'admin' && id.startsWith('user:')
  return [name, role, ...(isUnlimited ? [] : [ceiling, workspaces.join(', ')])].join('  ')
}

export function showAll(holders: Holder[], { json }: RightsFlags, whenEmpty: string): void {
  if (json) sayJson(holders, 2)
  else if (holders.length === 0) note(whenEmpty)
  else for (const holder of holders) say(describe(holder))
}

export function list(flags: RightsFlags): Promise<void> {
  return withAccess(async ({ tokens }) =>
    showAll(await tokens.list(), flags, 'There are no named tokens. `cinch token create NAME` makes one.'),
  )
}

export function create(name: string, flags: RightsFlags): Promise<void> {
  return withAccess(async ({ tokens }) => {
    const token = await tokens.create(name, rightsOf(flags))
    reveal(token, describe(token), flags)
  })
}

export function rotate(name: string | undefined, flags: RightsFlags & { service?: true; approvalKey?: true }) {
  if ([name, flags.service, flags.approvalKey].filter(Boolean).length !== 1) {
    throw new SettingsError('USAGE', "Give one of: a token's name, --service or --approval-key.")
  }
  return withAccess(async ({ tokens, keys }) => {
    const key = flags.service ? 'CINCH_TOKEN' : 'CINCH_APPROVAL_KEY'
    const made = name ? await tokens.rotate(name) : { name: key, secret: await keys.rotate(key) }
    reveal(made, `Any earlier secret of ${made.name} has stopped working.`, flags)
    if (!name) note(`A server that was started with ${key} set goes on using that value.`, 'dim')
  })
}

export function revoke(name: string, { json }: RightsFlags): Promise<void> {
  return withAccess(async ({ tokens }) => {
    const token = await tokens.revoke(name)
    if (json) sayJson(token, 2)
    else say(`Revoked ${token.name}. Its sessions stay, for admins.`)
  })
}

/** The secret alone goes to stdout, for `$(…)`. */
function reveal(made: { secret: string }, about: string, { json }: RightsFlags): void {
  if (json) return void sayJson(made, 2)
  note(`${about}\nKeep this secret now. Cinch stores only its hash.`, 'dim')
  say(made.secret)
}
