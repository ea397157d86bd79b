import { realpath } from 'node:fs/promises'
import { type Context, isInWorktree, messageOf, remoteOf, SettingsError, z } from '@cinch/core'
import { Member } from './member'
import { Queue } from './queue'

export const inject = ['postgres']
export const needs = ['store', 'sessions', 'agents', 'access']

export const Config = z.strictObject({
  concurrency: z.int().min(1).default(64).describe('Sessions that this host works on at once'),
})

export async function apply(ctx: Context, { concurrency }: z.infer<typeof Config>): Promise<void> {
  const { kernel, postgres } = ctx
  // Its turns and watchers go on through a reload of this row.
  const member = await kernel.lifetimes.keep('fleet', async () => {
    const queue = new Queue(postgres)
    await queue.install()
    return new Member(kernel, postgres, queue, concurrency)
  })
  member.slots.size = concurrency
  ctx.provide('pool', member)
  ctx.on('server/listening', () => member.join())
  ctx.on('server/draining', () => member.drain())
  ctx.on('server/busy', () => member.slots.isBusy)
  ctx.on('host/stop', () => member.leave())
  ctx.on('session/watched', (log, isWatched) => member.deltas.watch(log, isWatched))

  ctx.on('step/prepare', ({ status }) => checkFolder(status.profile.cwd))
  ctx.on('tool/check', ({ profile }, verdict) =>
    checkFolder(profile.cwd).catch((error) => verdict.deny(messageOf(error))),
  )
}

/** The host that accepted the folder may not have it, and so could not see that it is a link out of the workspace. */
async function checkFolder(cwd: string): Promise<undefined> {
  if (remoteOf(cwd) || isInWorktree(cwd) || (await realpath(cwd).catch(() => '')) === cwd) return
  throw new SettingsError('NO_FOLDER', `${cwd} is missing, or is a link, on the host that has its workspace.`)
}
