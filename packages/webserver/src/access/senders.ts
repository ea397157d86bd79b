import { type CheckedCall, type Context, type Draft, lowerTier, projectOf, type Status } from '@cinch/core'
import type { AccessControl } from './types'

/** A prompt carries the rights that its sender had then. These checks apply the ones that it has now. */
export function holdToCurrentRights(ctx: Context, access: AccessControl): void {
  const { kernel, host } = ctx

  ctx.on('step/prepare', async ({ status }) => {
    const open = { input: status.turn?.input, sender: senderOf(status) }
    const cancels: Draft[] = []
    for (const { input, sender } of [open, ...status.queue.filter(({ steer }) => steer)]) {
      if (sender && !(await access.principal(sender))) cancels.push({ type: 'turn/cancel', data: { input } })
    }
    return cancels
  })

  ctx.on('tool/check', async (call, verdict) => {
    const sender = await answerableFor(call.session)
    const reason = sender && (await lostRight(access, sender, call, projectOf(host, call.profile.cwd)))
    if (reason) verdict.deny(reason)
  })

  /** A child has no ceiling of its own. It works for whoever set it going, or else for whoever its parent does. */
  async function answerableFor(session: string): Promise<string | undefined> {
    const { status } = await kernel.need('sessions').get(session)
    const parent = status.lineage.at(-1)
    if (parent === undefined) return status.profile.ceiling && senderOf(status)
    return senderOf(status) ?? answerableFor(parent)
  }
}

/** A turn that no person began, as after a background job, keeps the last ceiling and counts as the owner's. */
function senderOf({ turn, profile }: Readonly<Status>): string | undefined {
  return turn?.sender ?? (profile.ceiling && profile.owner)
}

async function lostRight(
  access: AccessControl,
  sender: string,
  call: CheckedCall,
  cwd: string,
): Promise<string | undefined> {
  const principal = await access.principal(sender)
  if (!principal) return 'Whoever sent this prompt has lost their access. End your turn.'
  const { tier } = call.boundary
  // A fork keeps the folders that were added to the original.
  const held = await Promise.all(
    [cwd, ...(call.profile.addDirs ?? [])].map((path) => access.workspaces.hold(principal, path)),
  )
  const isWithin = lowerTier(tier, principal.ceiling) === tier && held.every(Boolean)
  if (isWithin || principal.isAdmin) return undefined
  return 'Whoever sent this prompt may not work in these folders or this tier. End your turn.'
}
