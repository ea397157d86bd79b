import { type CheckedCall, type Context, type Kernel, type SessionLog, z } from '@cinch/core'
import { turnOn } from '../toolsets/toolsets'
import { isRequested } from '../workflows/requested'
import { teamState } from './state'

export const name = 'teams'
export const inject = ['toolsets', 'commands', 'prompt']
export const Config = z.strictObject({
  coordinate: z.boolean().default(false).describe('Sessions start as a lead that only delegates'),
})

const NOTES = {
  on: 'You are the coordinator: you can read, plan, delegate and merge, and any other call is denied. Your teammates can edit and run commands.',
  off: 'Coordinator mode is off, so you can edit and run commands yourself.',
}

export function apply(ctx: Context, settings: z.infer<typeof Config>): void {
  const { kernel, toolsets, commands, prompt } = ctx
  const coordinates = async (log: SessionLog): Promise<boolean> => {
    const { lineage, driver } = log.status
    return (
      (await log.view(teamState)).isCoordinating ?? (settings.coordinate && lineage.length === 0 && driver === 'loop')
    )
  }

  toolsets.register({
    name: 'team',
    description: 'named teammates and a task board, for large work in dependent parts',
    load: async () => (await import('./lead')).leadTools(kernel),
  })
  toolsets.register({ name: 'teammate', load: async () => (await import('./teammate')).teammateTools(kernel) })

  ctx.on('turn/settle', async (log, end) => {
    const mayBeInTeam = log.status.lineage.length > 0 || (await log.view(teamState)).members.length > 0
    return mayBeInTeam ? (await import('./endings')).settle(kernel, log, end) : undefined
  })
  ctx.on('session/removed', async (session) => {
    // A pruned one is gone already, with its lead.
    const log = await kernel.need('sessions').load(session)
    if (log.status.lineage.length > 0) await (await import('./endings')).leave(kernel, log)
  })
  ctx.on('tool/check', async (call, verdict) => {
    if (isHandsOn(call) && (await coordinates(await authorOf(kernel, call))))
      verdict.deny('A coordinator only delegates. Put this work on the board with task_add.')
  })
  if (settings.coordinate) {
    ctx.on('step/prepare', async (log) => {
      const isNew = (await log.view(teamState)).isCoordinating === undefined && (await coordinates(log))
      return isNew ? [turnOn('team'), { type: 'team/coordinating', data: { on: true } }] : undefined
    })
  }
  prompt.register({
    name: 'coordinator',
    place: 'note',
    async text(log) {
      const { isCoordinating } = await log.view(teamState)
      return isCoordinating === undefined ? undefined : NOTES[isCoordinating ? 'on' : 'off']
    },
  })

  commands.register({
    name: 'coordinate',
    description: 'Lead a team, and only delegate',
    hint: '[task|off]',
    async run(args, { log }) {
      if (await log.store.findKey(log.id, 'teammate')) return { text: 'A teammate cannot lead a team.' }
      const on = args.toLowerCase() !== 'off'
      await log.commit([...(on ? [turnOn('team')] : []), { type: 'team/coordinating', data: { on } }])
      const isTask = on && !['', 'on'].includes(args.toLowerCase())
      return { text: `Coordinator mode is ${on ? 'on' : 'off'}.`, prompt: isTask ? args : undefined }
    },
  })
  commands.register({
    name: 'team',
    description: 'Show the teammates and the task board',
    async run(_, { log }) {
      const [{ seatOf }, { describeTeam }] = await Promise.all([import('./seat'), import('./board')])
      const { team, lead } = await seatOf(kernel, log)
      const isEmpty = team.members.length + team.tasks.length === 0
      return {
        text: isEmpty
          ? 'This session has no team. Ask for one, or use /coordinate.'
          : describeTeam(team, lead.status.busy),
      }
    },
  })
}

/** A workflow's check is a child with no model, so its command is that of the model which called the workflow. */
async function authorOf(kernel: Kernel, call: CheckedCall): Promise<SessionLog> {
  const sessions = kernel.need('sessions')
  const own = await sessions.get(call.session)
  const parent = own.status.driver === 'check' && own.status.lineage.at(-1)
  const caller = parent ? await sessions.get(parent) : own
  return (await isRequested(caller)) ? own : caller
}

function isHandsOn({ name, access: { writes, exec, net } }: CheckedCall): boolean {
  return name !== 'merge_worktree' && (writes.length > 0 || exec !== false || net === true)
}
