import type { Context } from 'cordis'
import { SettingsError } from '../errors'
import type { Session } from '../host/session'
import type { Kernel } from '../kernel/kernel'
import { MODES } from '../sessions/events'
import { modeAfterPlan } from '../sessions/mode'
import { newSessionId } from '../sessions/sessions'
import { count, sameName } from '../text'
import { describeContext, describeUsage } from '../usage/spending'
import type { CommandResult, SlashCommand } from './commands'

export const inject = ['commands']

type Run = (args: string, session: Session, kernel: Kernel) => CommandResult | Promise<CommandResult>

const COMMANDS: (Omit<SlashCommand, 'run'> & { run: Run })[] = [
  { name: 'help', description: 'List the commands', run: help },
  { name: 'status', description: 'Show the model, mode, context use, tokens and cost', run: status },
  { name: 'model', hint: '[provider/name]', description: 'Show or switch the model', run: model },
  { name: 'mode', hint: `[${MODES.join('|')}]`, description: 'Show or switch the mode', run: mode },
  { name: 'plan', hint: '[task]', description: 'Switch to plan mode', run: plan },
  { name: 'do', hint: '[task]', description: 'Leave plan mode, and carry out the plan', run: carryOut },
  { name: 'resume', hint: '[id]', description: "List this workspace's sessions, or go to one", run: resume },
  { name: 'new', description: 'Start a new session with the same choices', run: startNew },
  { name: 'rewind', hint: '[turns|undo] [force]', description: 'Undo turns: conversation and files', run: rewind },
  { name: 'plugins', description: "Show each row's state", run: plugins },
]

export function apply(ctx: Context): void {
  const { commands, kernel } = ctx
  for (const { run, ...command } of COMMANDS)
    commands.register({ ...command, run: (args, session) => run(args, session, kernel) })
}

function table(rows: string[][]): CommandResult {
  const width = Math.max(...rows.map(([first = '']) => first.length))
  return { text: rows.map(([first = '', ...rest]) => [first.padEnd(width), ...rest].join('  ').trimEnd()).join('\n') }
}

function usage(message: string): SettingsError {
  return new SettingsError('USAGE', message)
}

async function help(_: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const commands = await kernel.need('commands').list(session.status.profile.cwd, undefined, session.id)
  return table(commands.map(({ name, hint = '', description }) => [`/${name} ${hint}`.trim(), description]))
}

async function status(_: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const { profile } = session.status
  const [policy, report] = [kernel.need('policy'), await session.usage()]
  return table([
    ['Session', `${session.id} in ${profile.cwd}`],
    ['Model', `${(await kernel.need('models').resolve(profile.model)).id} · ${describeContext(report.context)}`],
    ['Mode', `${policy.mode(profile)} · ${policy.boundary(profile).tier}`],
    ['Last turn', describeUsage(report.turn)],
    ['In all', describeUsage(report.session)],
  ])
}

async function model(name: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const { id } = await kernel.need('models').resolve(name || session.status.profile.model)
  if (name) await session.configure({ model: id })
  return { text: `Model: ${id}` }
}

async function mode(name: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const chosen = MODES.find((known) => sameName(name, [known]))
  if (name && !chosen) throw usage(`There is no mode "${name}". Choose from: ${MODES.join(', ')}.`)
  await session.configure({ mode: chosen })
  return { text: `Mode: ${kernel.need('policy').mode(session.status.profile)}` }
}

async function plan(task: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const switched = await mode('plan', session, kernel)
  return task ? { prompt: task } : switched
}

async function carryOut(task: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  if (kernel.need('policy').mode(session.status.profile) === 'plan') {
    await session.configure({ mode: await modeAfterPlan(kernel, session.log) })
  } else if (!task) throw usage('The session is not in plan mode. Say what to do.')
  return { prompt: task || 'Carry out the plan.' }
}

async function resume(id: string, session: Session, kernel: Kernel): Promise<CommandResult> {
  const { cwd, owner } = session.status.profile
  const sessions = kernel.need('sessions')
  if (!id) {
    const others = (await sessions.list({ cwd, owner, kind: null, limit: 20 })).filter(
      (other) => other.id !== session.id,
    )
    return others.length > 0
      ? table(others.map(({ id, title }) => [id, title]))
      : { text: 'This workspace has no other session.' }
  }
  const found = await sessions.find(id)
  if (found?.cwd !== cwd || found.owner !== (owner ?? found.owner))
    throw usage(`This workspace has no session "${id}". /resume lists them.`)
  return { session: id, text: `Session ${id}: ${found.title}` }
}

async function startNew(_: string, { status: { driver, profile } }: Session, kernel: Kernel): Promise<CommandResult> {
  // Full access has to be asked for each time.
  const tier = profile.tier === 'danger-full-access' ? undefined : profile.tier
  const { id } = await kernel.need('sessions').open(newSessionId(), { driver, profile: { ...profile, tier } })
  return { session: id, text: `New session ${id}.` }
}

async function rewind(args: string, session: Session): Promise<CommandResult> {
  const [, turns, undo, force] = /^(?:([1-9]\d*)|-*(undo))?\s*(?:-*(force))?$/i.exec(args) ?? [undefined, '0']
  if (turns === '0') throw usage('Write /rewind, /rewind 2 or /rewind undo, and add "force" to overwrite later edits.')
  const { undone, files, warnings } = await session.rewind({
    turns: turns ? Number(turns) : undefined,
    undo: !!undo,
    force: !!force,
  })
  const what = undo ? 'Took back the rewind' : `Undid ${count(undone.length, 'turn')}`
  return { text: [`${what}, and changed ${count(files.length, 'file')}.`, ...warnings].join('\n') }
}

function plugins(_: string, _session: Session, kernel: Kernel): CommandResult {
  return table(
    kernel
      .need('loader')
      .rows()
      .map(({ id, state, error = '' }) => [id, state, error]),
  )
}
