import type { RuntimeHealth } from '@cinch/acp-bridge'
import { CinchError, type Context, type SandboxReport } from '@cinch/core'
import type { ModelDescription, ModelService } from '@cinch/llm'
import { type SessionFlags, sessionChoicesOf } from '../flags'
import { withHost } from '../host'
import { say, sayJson } from '../terminal'

interface Checkup {
  version: string
  node: string
  home: string
  database?: string[]
  files: string[]
  model: ModelDescription | { problem: string }
  sandbox: SandboxReport & { tier: string }
  runtimes?: RuntimeHealth[]
}

/** Starting the host checks the settings and the database. */
export function doctor(flags: SessionFlags & { json?: boolean }): Promise<void> {
  return withHost(sessionChoicesOf(flags), async ({ ctx, workspace }) => {
    const { version, home } = ctx.host
    const boundary = ctx.policy.boundary({ cwd: workspace })
    const sandbox = { tier: boundary.tier, ...(await ctx.sandbox.report(boundary)) }
    const checkup = {
      version,
      node: process.version,
      home,
      database: await ctx.store.describe?.(),
      files: ctx.loader.files(),
      model: await checkModel(ctx),
      sandbox,
      runtimes: await ctx.get('runtimes')?.list(),
    }
    if (flags.json) sayJson(checkup, 2)
    else print(checkup)
  })
}

async function checkModel({ models }: Context): Promise<Checkup['model']> {
  try {
    // A preset may put its own `models` service in place of ours.
    return (await (models as Partial<ModelService>).describe?.()) ?? { model: await models.resolve() }
  } catch (error) {
    if (error instanceof CinchError) return { problem: error.message }
    throw error
  }
}

function print({ version, node, home, database, files, model, sandbox, runtimes }: Checkup): void {
  const row = (label: string, ...lines: (string | undefined)[]): void => {
    say(
      label.padEnd(10) +
        lines
          .filter(Boolean)
          .join('\n')
          .replaceAll('\n', `\n${' '.repeat(10)}`),
    )
  }
  row('Cinch', `${version} on Node ${node}`)
  row('Data', home)
  if (database) row('Database', ...database)
  row('Settings', ...files)
  if ('problem' in model) row('Model', model.problem)
  else {
    const { endpoint, api, keySource, proxy } = model
    const window = `${model.model.id}, with a window of ${model.model.contextWindow.toLocaleString('en')} tokens`
    row(
      'Model',
      window,
      endpoint && `${endpoint} (${api})`,
      endpoint && `key: ${keySource ?? 'none'}`,
      proxy && `proxy: ${proxy}`,
    )
  }
  const state = sandbox.complete ? 'enforces every tier' : 'cannot enforce a whole tier, so commands ask first'
  const off = sandbox.tier === 'danger-full-access' ? ', which confines nothing' : ''
  row('Sandbox', `${sandbox.backend}: ${state}`, `tier: ${sandbox.tier}${off}`, sandbox.fix)
  if (runtimes)
    row('Runtimes', ...runtimes.map(describeRuntime), "Their own tools are outside Cinch's policy and sandbox.")
  if (sandbox.gaps.length > 0) row('Gaps', ...sandbox.gaps.map((gap) => `- ${gap}`))
}

function describeRuntime({ name, installed, command, install }: RuntimeHealth): string {
  return installed ? `${name}: installed (${command})` : `${name}: not installed (${install ?? command})`
}
