import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { attempt, type Context, messageTo, projectOf, startChild, ToolError, z } from '@cinch/core'
import type {} from '@cinch/tools'
import { detectChecks } from './detect'
import { driver, progress, TOOL } from './driver'
import { outcomeOf } from './outcome'
import { checkTool } from './tool'
import type { Check, Checks } from './types'

export const name = 'checks'
export const inject = ['agents', 'tools']

const Commands = z.array(z.string().trim().min(1))

export const Config = z.strictObject({
  commands: Commands.default([]).describe('What must exit with 0. Without any, a test runner is detected.'),
  repositories: z.record(z.string(), Commands).default({}).describe("Commands by a repository's path. They win."),
  timeout: z.number().positive().max(86_400).default(900).describe('Seconds that each command may run.'),
})
type Config = z.infer<typeof Config>

export function apply(ctx: Context, config: Config) {
  const { kernel, host } = ctx
  const configAt = ctx.loader.workspaces.follow(ctx, Config, config, (own) => own ?? Config.parse({}))
  ctx.agents.register(driver)
  // Registered, so that a rule can name it.
  ctx.tools.register(checkTool((text) => host.secrets.redact(text)))
  ctx.on('tool/prepare', ({ name }, { status }) => {
    if (name === TOOL && status.driver !== driver.name)
      throw new ToolError('DENIED', 'Only the host runs checks. Use bash.')
  })

  async function checksFor(child: string, cwd: string): Promise<Check[]> {
    const { commands, repositories } = configAt(cwd)
    const project = projectOf(host, cwd)
    const own = Object.entries(repositories).find(([path]) => realPath(path, host.userHome) === project)?.[1]
    const configured = (own ?? commands).map((command) => ({ kind: 'configured', command }))
    if (configured.length > 0) return configured
    const { fs } = await kernel.need('sandbox').open(child, kernel.need('policy').boundary({ cwd, tier: 'read-only' }))
    return detectChecks(fs)
  }

  async function cleanUp(child: string): Promise<void> {
    await kernel.need('sandbox').forget(child)
    await kernel.need('worktrees').discard(child)
  }

  ctx.provide('checks', {
    async start(parent, child, { name, commit, ...order }) {
      const { cwd } = await kernel.need('worktrees').create(parent, child, name, { at: commit, isScratch: true })
      const checks = (order.checks ?? (await checksFor(child, cwd))).map(({ kind, command }) => ({ kind, command }))
      const timeoutMs = order.timeoutMs ?? configAt(cwd).timeout * 1000
      const text = checks.map(({ command }) => command).join('\n') || 'No check was found.'
      return [
        ...startChild(parent, child, { name, driver: driver.name, cwd, tier: 'workspace-write', tools: [TOOL] }),
        { to: child, key: 'ordered', type: 'checks/ordered', data: { checks, timeoutMs } },
        messageTo(parent, child, { text }, 'run'),
      ]
    },
    async finish(child) {
      const log = await kernel.need('sessions').get(child)
      const outcome = outcomeOf(await log.view(progress))
      await cleanUp(child).catch((error) => kernel.report('The checkout of a check was not removed', error))
      return { session: child, head: log.head, ...outcome }
    },
  } satisfies Checks)
}

function realPath(path: string, home: string): string | undefined {
  return attempt(() => realpathSync(resolve(home, path.replace(/^~(?=\/|$)/, '.'))))
}
