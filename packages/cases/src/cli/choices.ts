import { settingWords } from '@cinch/cli'
import { CinchError, type Host } from '@cinch/core'
import type { Flags } from './desk'

/** A server takes over the cases that wait, and it would run them without a --deny that was given here. */
export async function checkFlagsHold(host: Host, id: string, flags: Flags): Promise<void> {
  const lost = settingWords({ ...flags, model: undefined, effort: undefined })
  if (lost.length === 0 || !(await (await host.getSession(id)).isBusyElsewhere())) return
  const cause = `Another Cinch, such as \`cinch serve\`, runs this case under its own settings`
  throw new CinchError('SESSION_BUSY', `${cause}. Stop it, or leave out: ${lost.join(' ')}`)
}

/** The case keeps them, so they hold in whichever process runs its roles. */
export async function keepModel({ ctx }: Host, id: string, flags: Flags): Promise<void> {
  const { log } = await ctx.cases.read(id)
  const { profile } = log.status
  const model = flags.model ? (await ctx.models.resolve(flags.model)).id : profile.model
  const effort = flags.effort ?? profile.effort
  if (model !== profile.model || effort !== profile.effort)
    await log.commit([{ type: 'session/configured', data: { model, effort } }])
}
