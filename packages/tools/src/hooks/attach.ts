import { CinchError, type Context, type Draft, messageOf, type ProposedCall, type SessionLog } from '@cinch/core'
import { CallHooks } from './calls'
import { HookRunner } from './runner'
import { scriptsOf } from './scripts'
import type { Source } from './sources'
import { hookState, recordOf } from './state'
import { checkPrompt, checkStop, dropUnchecked } from './turns'

export interface Attached {
  beforeStep(log: SessionLog): Promise<Draft[]>
  beforeCall(log: SessionLog, call: ProposedCall): Promise<void>
  beforeFinish(log: SessionLog): Promise<Draft[]>
  beforeEnd(log: SessionLog): Promise<Draft[]>
  beforeCompaction(log: SessionLog, why: { trigger: string; instructions?: string }): Promise<void>
}

/** Ties Claude Code's events to Cinch's. */
export async function attach(ctx: Context, sources: (cwd: string) => Source[]): Promise<Attached> {
  const { kernel, host } = ctx
  const runner = new HookRunner(kernel, sources)
  const calls = new CallHooks(kernel, runner)
  const logOf = (session: string): Promise<SessionLog> => kernel.need('sessions').get(session)
  // A session starts and ends once in each host, however often this row reloads.
  const started = await kernel.lifetimes.keep('hooks/started', () => new Set<string>())
  runner.load(host.remote ?? host.cwd)
  ctx.effect(() =>
    ctx.sandbox.protect((cwd) =>
      runner.settingsFor(cwd).flatMap(({ hooks }) => hooks.flatMap((hook) => scriptsOf(hook, cwd, host.userHome))),
    ),
  )

  async function startSession(log: SessionLog): Promise<Draft[]> {
    const { isChild, start } = await log.view(hookState)
    const source = start ?? (started.has(log.id) ? undefined : 'resume')
    if (isChild || !source) return []
    const answer = await runner.fire(log, 'SessionStart', { source }, [source])
    started.add(log.id)
    if (answer?.block) runner.tell(log, answer.block)
    return answer ? recordOf({ event: 'SessionStart' }, answer) : []
  }

  async function endSession(session: string): Promise<void> {
    const answer = await runner.fire(await logOf(session), 'SessionEnd', { reason: 'other' }, ['other'])
    if (answer?.block) host.warn(answer.block)
  }

  async function stopIfTold(log: SessionLog): Promise<Draft[]> {
    const { stop } = await log.view(hookState)
    if (stop) throw new CinchError('HOOK_STOPPED', `A hook stopped the turn: ${stop}`)
    return []
  }

  ctx.on('tool/check', async (call, verdict) => calls.check(await logOf(call.session), call, verdict))
  ctx.on('loader/reloaded', () => void runner.load(host.remote ?? host.cwd))
  ctx.on('session/removed', (session) => void started.delete(session))
  ctx.on('host/stop', async () => {
    runner.killAll()
    await Promise.allSettled([...started].map(endSession))
  })
  ctx.effect(() => () => runner.killAll())
  return {
    async beforeStep(log) {
      for (const stage of [startSession, () => calls.after(log), stopIfTold, () => checkPrompt(runner, log)]) {
        const drafts = await stage(log).catch(failClosed)
        if (drafts.length > 0) return [...runner.takeNotices(log), ...drafts]
      }
      return runner.takeNotices(log)
    },
    beforeCall: (log, call) => calls.before(log, call),
    beforeFinish: (log) => checkStop(runner, log),
    beforeEnd: async (log) => [
      ...(await dropUnchecked(runner, log)),
      ...(log.status.turn?.cancelled ? [] : await calls.after(log)),
      ...runner.takeNotices(log),
    ],
    async beforeCompaction(log, { trigger, instructions = '' }) {
      const answer = await runner.fire(log, 'PreCompact', { trigger, custom_instructions: instructions }, [trigger])
      const reason = answer?.block ?? answer?.stop
      if (reason) throw new CinchError('HOOK_BLOCKED', `A hook blocked compaction: ${reason}`)
    },
  }
}

/** After any other error the step would go ahead, with a prompt that no hook has seen. */
function failClosed(error: unknown): never {
  if (error instanceof CinchError) throw error
  throw new CinchError('HOOK_FAILED', `The hooks could not run: ${messageOf(error)}. Mend that, or drop the hooks row.`)
}
