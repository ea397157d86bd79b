import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Context, ToolError, z } from '@cinch/core'
import type { Records } from './records'
import type { LocalWorktrees } from './service'

const NAME = 'merge_worktree'
const Named = z.object({ agent: z.string().describe("The agent's id or name, or its branch") })

export function registerMergeTool(ctx: Context, records: Records, load: () => Promise<LocalWorktrees>): void {
  const { kernel } = ctx

  function childNamed(session: string, agent: unknown) {
    const children = records.all().filter(({ parent, isScratch }) => parent === session && !isScratch)
    const [found, ...others] = children.filter(({ child, name, branch }) => [child, name, branch].includes(`${agent}`))
    if (found && others.length === 0) return found
    const branches = children.map(({ branch }) => branch).join(', ') || 'there are none'
    throw new ToolError('NO_WORKTREE', `That does not name one worktree of your agents. Give a branch: ${branches}.`)
  }

  // The policy judges a call by its arguments, so the files that the merge would write become one.
  ctx.on('tool/prepare', async (call) => {
    if (call.name !== NAME) return
    const { child, source, branch } = childNamed(call.session, call.args.agent)
    const { files, conflicts } = await (await load()).plan(child)
    if (conflicts.length > 0) throw conflict(branch, conflicts)
    call.args = { agent: branch, child, paths: files.map(({ path }) => join(source, path)) }
  })

  ctx.tools.register({
    name: NAME,
    description: "Merge the work in an agent's worktree into your files, uncommitted. A conflict changes nothing.",
    input: Named.extend({ child: z.string(), paths: z.array(z.string()) }),
    parameters: z.toJSONSchema(Named, { target: 'openapi-3.0' }),
    listed: ({ id }) => existsSync(records.markOf(id)),
    access: ({ paths }) => ({ writes: paths, session: true }),
    summary: ({ agent }) => agent,
    preview: async ({ child }) => (await load()).preview(child),
    async run({ agent, child, paths }) {
      const worktrees = await load()
      const { files, conflicts } = await worktrees.merge(child, paths)
      if (conflicts.length > 0) throw conflict(agent, conflicts)
      if ((await kernel.need('sessions').find(child))?.state === 'idle')
        await worktrees.release(child).catch((error) => kernel.report('A merged worktree was not removed', error))
      if (files.length === 0) return `${agent} has nothing that your files lack.`
      const kept = records.find(child)?.cwd
      const lines = [`Merged ${agent}, uncommitted:`, ...files.map(({ path, change }) => `${change} ${path}`)]
      if (kept && existsSync(kept))
        lines.push(`Its worktree is in use or holds more, such as ignored files, so it is kept: ${kept}`)
      return lines.join('\n')
    },
  })
}

function conflict(branch: string, paths: string[]): ToolError {
  return new ToolError(
    'MERGE_CONFLICT',
    `Nothing was merged, because of a conflict in: ${paths.join(', ')}. The work is kept on the branch ${branch}. ` +
      'Read it with git show and make the changes by hand, or tell the user.',
  )
}
