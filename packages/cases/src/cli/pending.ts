import { say, sayJson } from '@cinch/cli'
import { minute } from '@cinch/core'
import { failIfStopped } from './actions'
import { type Flags, repositoryOf, withDesk } from './desk'
import { follow } from './follow'
import { announce } from './open'
import { listing } from './print'

export function list(flags: Flags & { all?: boolean }): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    const here = flags.all ? undefined : await repositoryOf(flags)
    const held = (await ctx.intake.pending()).filter(({ repository_ref }) => !here || repository_ref === here)
    listing(held, flags, 'No report is pending.', (one) => [
      one.observation_id,
      `due ${minute(one.deadline)}`,
      ...(here ? [] : [one.repository_ref]),
      one.observation.title,
      one.problem ?? '',
    ])
  })
}

export function open(id: string, flags: Flags): Promise<void> {
  return withDesk(flags, async (host) => {
    const { case_id } = announce(await host.ctx.intake.promote(id))
    failIfStopped(await follow(host, case_id, flags))
  })
}

export function drop(id: string, flags: Flags): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    await ctx.intake.drop(id)
    if (flags.json) sayJson({ observation_id: id }, 2)
    else say(`${id} is dropped.`)
  })
}
