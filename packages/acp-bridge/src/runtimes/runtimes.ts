import type { Context } from '@cinch/core'
import type { Config } from './config'
import { driverOf } from './driver'
import { ACP, START } from './state'
import type { Runtimes } from './types'

export { Config } from './config'

export const inject = ['agents']

export function apply(ctx: Context, config: Config): void {
  const { kernel, host, root } = ctx
  const list: Runtimes['list'] = async () => (await import('./health')).checkHealth(config, host)
  ctx.provide('runtimes', {
    list,
    // Cinch's list of tools would hold back only the calls through which the runtime asks.
    child: (runtime, instructions) => ({ driver: ACP, runtime, instructions, tools: undefined }),
  } satisfies Runtimes)
  ctx.agents.register(driverOf({ kernel, host, config }))

  ctx.on('tools/list', async ({ status }) =>
    status.driver === ACP ? (await import('./tools')).toolsFor({ kernel, host, config }, status.profile.runtime) : [],
  )
  ctx.on('tool/check', async (call, verdict) => {
    if (!call.profile.runtime) return
    const { judgeStart, judgeRequest } = await import('./consent')
    await (call.name.startsWith(START) ? judgeStart : judgeRequest)(root, call, verdict)
  })
  ctx.on('commands/list', () => [
    {
      name: 'runtimes',
      description: 'Show which outside agents are installed',
      run: async () => ({ text: (await import('./health')).describeHealth(await list()) }),
    },
  ])
}
