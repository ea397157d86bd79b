import {
  type CommandResult,
  type Host,
  history,
  type Profile,
  type ProfileChange,
  REMOTE_LIMITS,
  type Session,
  SettingsError,
  type Turn,
} from '@cinch/core'
import { type SessionFlags, sessionChoicesOf } from '../flags'
import { withHost } from '../host'
import { readPipedInput } from '../stdin'
import { note, say, sayJson } from '../terminal'
import { continueCommand, watchTurn } from '../watch'
import { latestSession } from './sessions'

interface RunFlags extends SessionFlags {
  session?: string
  continue?: boolean
  json?: boolean
}

export async function run(words: string[], flags: RunFlags): Promise<void> {
  if (flags.continue && flags.session !== undefined) throw usage('Give --session or --continue, not both.')
  const typed = words.join(' ')
  if (words.length > 1 && /^(the|all|my|our) /.test(typed) && process.argv[2] === 'run') {
    note(`The task is "${typed}". If "run" was part of it, quote the whole sentence.`, 'yellow')
  }
  const resumes = flags.continue || flags.session !== undefined
  const text = [typed, await readPipedInput({ optional: Boolean(typed) || resumes })]
    .filter((part) => part.trim())
    .join('\n\n')
  if (!text && !resumes) throw usage('Say what to do, as in: cinch run "Fix the failing test"')

  await withHost(sessionChoicesOf(flags), async (host) => {
    const chosen = flags.continue ? await latestSession(host) : flags.session
    // Piped text is never a command.
    const isCommand = await host.ctx.commands.find(typed, host.workspace)
    const { prompt, id } = isCommand ? await runCommand(host, chosen, text, flags) : { prompt: text, id: chosen }
    if (prompt === undefined) return
    const { session, profile } = await openSession(host, id, flags, Boolean(prompt))
    if (host.ctx.host.remote && session.status.lastOutcome === undefined) note(REMOTE_LIMITS, 'yellow')
    if (resumes && !flags.preset) await warnOfNewTools(host, session)
    const isBusy = await session.isBusyElsewhere()
    if (isBusy) note('This session is running elsewhere. Waiting for its turn to end.', 'dim')
    // A turn that another process is running keeps that process's flags.
    if (!prompt && !isBusy && session.status.turn) await session.configure(profile)
    const turn = prompt
      ? await session.prompt(prompt, { profile, dropAbandoned: true })
      : await finish(session, profile)
    await watchTurn(host, session, turn, flags)
    if (session.status.profile.mode === 'plan' && session.status.lastOutcome === 'done' && !flags.json) {
      note(`This was plan mode. To carry out the plan: ${continueCommand(flags, '--mode auto')}`, 'yellow')
    }
  })
}

/** A session that was made only to answer the command is not kept. */
async function runCommand(
  host: Host,
  id: string | undefined,
  line: string,
  { json }: RunFlags,
): Promise<{ prompt?: string; id: string }> {
  const isNew = id === undefined || !(await host.ctx.sessions.find(id))
  const session = await host.openSession({ id })
  const { seq } = session.log.head
  const isChanged = (): boolean => session.log.head.seq > seq
  let result: CommandResult | undefined
  try {
    checkWorkspace(host, session.id, session.status.profile)
    result = await session.command(line)
  } finally {
    const isWanted = result?.prompt || (id !== undefined && isChanged())
    if (isNew && !isWanted) await host.ctx.sessions.remove(session.id)
  }
  if (id === undefined && !result?.prompt && isChanged())
    throw usage('That changes one session, so name it: add --continue, or --session ID.')
  if (json) sayJson({ type: 'command/result', data: result })
  else if (result?.text) say(result.text)
  if (result?.session && !result.prompt && !json)
    note(`Go on with: cinch run --session ${result.session} PROMPT`, 'dim')
  return { prompt: result?.prompt, id: result?.session ?? session.id }
}

function checkWorkspace(host: Host, id: string | undefined, profile: Profile | undefined): void {
  if (!profile || profile.cwd === host.workspace) return
  throw usage(
    `Session ${id} works in ${profile.cwd}. Run the command there, give that as --workspace, or use another id.`,
  )
}

async function openSession(
  host: Host,
  id: string | undefined,
  flags: RunFlags,
  mayCreate: boolean,
): Promise<{ session: Session; profile: ProfileChange }> {
  const { sessions, models, policy } = host.ctx
  const exists = id !== undefined && (!mayCreate || (await sessions.find(id)))
  const profile = exists ? (await sessions.get(id)).status.profile : undefined
  // Before anything is stored, so that a missing key leaves no empty session behind.
  const model = await models.resolve(flags.model ?? profile?.model)
  checkWorkspace(host, id, profile)
  // A session keeps its choices, but full access has to be asked for each time.
  const tier = flags.sandbox ?? (profile?.tier === 'danger-full-access' ? null : undefined)
  // Stored even when it comes from a settings file, so that a later run knows that there is a plan to carry out.
  const mode = flags.mode ?? (policy.mode(profile ?? { cwd: host.workspace }) === 'plan' ? 'plan' : undefined)
  const change = { tier, mode, model: flags.model && model.id, effort: flags.effort, attended: null }
  return { session: await host.openSession({ id }), profile: change }
}

/** A session does not keep its preset, so leaving the flag out can lift that preset's limits. */
async function warnOfNewTools(host: Host, { log }: Session): Promise<void> {
  const had = (await log.view(history)).epoch?.tools.map((tool) => tool.name)
  if (!had) return
  const gained = (await host.ctx.tools.schemasFor(log)).map((tool) => tool.name).filter((name) => !had.includes(name))
  if (gained.length === 0) return
  const advice = "If it ran with --preset, give that each time, or the preset's limits are lifted."
  note(`This session gains tools: ${gained.join(', ')}. ${advice}`, 'yellow')
}

async function finish(session: Session, profile: ProfileChange): Promise<Turn> {
  const turn = await session.resume()
  if (turn) return turn
  const { lastOutcome = 'done' } = session.status
  const leavesPlan = session.status.profile.mode === 'plan' && profile.mode !== 'plan'
  if (lastOutcome === 'done' && leavesPlan) return session.prompt('Carry out the plan.', { profile })
  const isUnfinished = lastOutcome !== 'done' || Object.keys(session.status.busy).length > 0
  if (isUnfinished) return session.prompt('Continue from where you stopped.', { profile, automatic: true })
  throw usage(`Session ${session.id} has no unfinished turn. Add a prompt to go on with it.`)
}

function usage(message: string): SettingsError {
  return new SettingsError('USAGE', message)
}
