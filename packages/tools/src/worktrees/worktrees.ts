import { existsSync, rmSync } from 'node:fs'
import { type Context, isInside, projectOf, type SessionLog } from '@cinch/core'
import { registerMergeTool } from './merge-tool'
import { Records } from './records'
import type { LocalWorktrees } from './service'
import type { Worktree, Worktrees } from './types'

export const name = 'worktrees'
export const inject = ['tools']

export function apply(ctx: Context) {
  const { host, kernel } = ctx
  const records = new Records(host)
  const load = async (): Promise<LocalWorktrees> => new (await import('./service')).LocalWorktrees(kernel, records)
  const worktrees: Worktrees = {
    create: async (parent, child, name, options) => (await load()).create(parent, child, name, options),
    find: (child) => records.find(child),
    diff: async (child) => (await load()).diff(child),
    merge: async (child) => (await load()).merge(child),
    update: async (child, from) => (await load()).update(child, from),
    snapshot: async (child) => (await load()).snapshot(child),
    release: async (child) => !records.find(child) || (await load()).release(child),
    async discard(child) {
      if (existsSync(records.folderOf(child))) await (await load()).discard(child)
    },
    list(cwd) {
      const place = projectOf(host, cwd)
      return records
        .all()
        .filter(({ project, checkout, isScratch }) => !isScratch && isInside(place, project) && existsSync(checkout))
    },
  }
  ctx.provide('worktrees', worktrees)
  registerMergeTool(ctx, records, load)

  async function remake({ status: { profile, lineage } }: SessionLog): Promise<undefined> {
    if (lineage.length === 0 || existsSync(profile.cwd)) return
    const record = records.around(profile.cwd)
    if (record) await worktrees.create(await kernel.need('sessions').get(record.parent), record.child)
  }
  ctx.on('step/prepare', remake, { prepend: true })
  ctx.on('tool/prepare', (_, log) => remake(log), { prepend: true })

  ctx.on('session/removed', async (session) => {
    rmSync(records.markOf(session), { force: true })
    if (records.find(session)) await (await load()).forget(session)
  })
  ctx.on('commands/list', () => [
    {
      name: 'worktrees',
      description: "List the agents' worktrees and their branches",
      async run(_, { status }) {
        const lines = await Promise.all(worktrees.list(status.profile.cwd).map((one) => describe(worktrees, one)))
        return { text: lines.join('\n') || 'No agent has a worktree of this repository.' }
      },
    },
  ])
}

async function describe(worktrees: Worktrees, { child, branch, cwd }: Worktree): Promise<string> {
  const state = await worktrees.diff(child).then(
    ({ files }) => `files to merge: ${files.length}`,
    (error: Error) => error.message,
  )
  return `${branch} (${state})\n  ${cwd}`
}
