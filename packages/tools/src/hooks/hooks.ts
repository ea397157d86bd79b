import { rm } from 'node:fs/promises'
import { type Context, type ProjectFile, type SessionLog, z } from '@cinch/core'
import type { Attached } from './attach'
import { transcriptPath } from './paths'
import { type Source, sourcesOf } from './sources'

export const name = 'hooks'
export const inject = ['loader', 'sandbox']

export const Config = z.strictObject({
  hooks: z.record(z.string(), z.json()).default({}).describe("As under `hooks` in Claude Code's settings"),
  claudeSettings: z.boolean().default(true).describe("Whether the hooks in Claude Code's settings files run"),
})
export type Config = z.infer<typeof Config>

/** Runs Claude Code's command hooks. Until some workspace has some, it loads nothing more. */
export async function apply(ctx: Context, config: Config): Promise<void> {
  const { host } = ctx
  if (host.isReplay) return
  const { workspaces } = ctx.loader
  const configAt = workspaces.follow(ctx, Config, config, (found) => found)
  const sources = (cwd: string): Source[] => sourcesOf(host, workspaces.projectFiles(cwd), configAt(cwd))
  // A workspace's list of files is new after each reload.
  const lookedAt = new WeakSet<ProjectFile[]>()
  let attached: Promise<Attached> | undefined

  function attachIfNeeded(cwd: string): Promise<Attached> | undefined {
    const files = workspaces.projectFiles(cwd)
    if (attached || lookedAt.has(files)) return attached
    if (sources(cwd).length > 0) attached = import('./attach').then(({ attach }) => attach(ctx, sources))
    lookedAt.add(files)
    return attached
  }

  // Any of these may be the first that this host hears of a session's workspace.
  const hooksOf = (log: SessionLog): Promise<Attached> | undefined => attachIfNeeded(log.status.profile.cwd)
  // First, so that no other row works on a prompt that is going to be blocked.
  ctx.on('step/prepare', async (log) => (await hooksOf(log))?.beforeStep(log), { prepend: true })
  ctx.on('tool/prepare', async (call, log) => (await hooksOf(log))?.beforeCall(log, call))
  ctx.on('turn/finish', async (log) => (await hooksOf(log))?.beforeFinish(log))
  ctx.on('turn/closing', async (log) => (await hooksOf(log))?.beforeEnd(log))
  ctx.on('context/compacting', async (log, why) => (await hooksOf(log))?.beforeCompaction(log, why))
  ctx.on('loader/reloaded', async () => void (await attachIfNeeded(host.remote ?? host.cwd)))
  ctx.on('session/removed', (session) => rm(transcriptPath(host, session), { force: true }))
  await attachIfNeeded(host.remote ?? host.cwd)
}
