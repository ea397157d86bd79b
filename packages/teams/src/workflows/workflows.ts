import { type Context, direct, type SessionLog, z } from '@cinch/core'
import { answerInPlaceOfModel, callInPlaceOfModel } from './requested'
import { stopStrays } from './strays'

export const name = 'workflows'
export const inject = ['agents', 'commands', 'toolsets']
export const needs = ['roster', 'reports']

export const Config = z.strictObject({
  maxSteps: z.int().min(1).max(1000).default(100).describe('Agents and checks that one run may start'),
  cpuSeconds: z.number().positive().max(60).default(5).describe('How long a script may compute, waiting aside'),
  memoryMb: z.int().min(16).max(1024).default(64).describe("A script's memory"),
})
export type Config = z.infer<typeof Config>

export function apply(ctx: Context, config: Config): void {
  const { host, kernel } = ctx
  ctx.agents.register({ ...direct, name: 'check' })
  ctx.toolsets.register({
    name: 'workflows',
    description: 'script many agents, or loop until a check passes',
    load: async () => (await import('./tool')).toolset(kernel, config),
  })
  ctx.commands.register({
    name: 'workflow',
    description: 'Run a saved workflow, or list them',
    hint: '[NAME [--OPTION VALUE] [TEXT]]',
    isTemplate: true,
    run: async (typed, session) => (await import('./commands')).runOrList(host, typed, session),
  })
  ctx.commands.register({
    name: 'ralph',
    description: 'Give a task to a fresh agent each round, until a check passes',
    hint: '--check "COMMAND" [--rounds N] TASK',
    isTemplate: true,
    run: async (typed, session) => (await import('./commands')).request(session, 'ralph', typed),
  })
  ctx.on('commands/list', async (cwd) => (await import('./commands')).savedCommands(host, cwd))
  ctx.on('step/prepare', callInPlaceOfModel)
  // Ahead of the budget and compaction, since no request follows a run that a person started.
  const afterRun = async (log: SessionLog) => [...(await stopStrays(log)), ...((await answerInPlaceOfModel(log)) ?? [])]
  ctx.on('step/prepare', afterRun, { prepend: true })
}
