import { type CheckedCall, type Context, isOperator, type SessionLog, Verdict } from '@cinch/core'
import type {} from '@cinch/webserver'
import { runtimeState } from './state'

const OUTSIDE = "Its own tools are outside Cinch's policy and sandbox"

/** A runtime can do whatever its user can, so a confined session does not start one on its own word. */
export async function judgeStart(ctx: Context, call: CheckedCall, verdict: Verdict): Promise<void> {
  const log = await ctx.kernel.need('sessions').get(call.session)
  const { runtime } = call.profile
  const refuse = (why: string): void => verdict.deny(`The runtime ${runtime} cannot start. ${OUTSIDE}, and ${why}`)
  if (call.boundary.tier === 'read-only') return refuse('this session is read-only or in plan mode. Use another agent.')
  if (await isLimited(ctx, log)) return refuse('whoever sent this prompt has no full access. Ask an admin.')

  const { prompt, allowed } = await log.view(runtimeState)
  if (prompt?.approved || allowed === (call.args as { command: string }).command) return
  const policy = ctx.kernel.need('policy')
  if (call.boundary.tier === 'danger-full-access' && policy.mode(call.profile) === 'auto') return
  // In ask mode, only a rule that names it lets a call with unknown effects through.
  const trial = new Verdict()
  await policy.judge(
    { ...call, access: { ...call.access, exec: true }, profile: { ...call.profile, mode: 'ask' } },
    trial,
  )
  if (trial.questions.length === 0) return
  const reason = `It starts ${runtime}, an outside agent. ${OUTSIDE}: it can do whatever you can.`
  verdict.ask(reason, `--allow ${call.name}`, [call.name])
}

async function isLimited(ctx: Context, { status: { turn, profile } }: SessionLog): Promise<boolean> {
  const sender = turn?.sender ?? profile.owner
  // The service token's tier is a default, and no limit on what the operator may allow.
  if (!sender || isOperator(sender)) return false
  return (await ctx.get('access')?.principal(sender))?.ceiling !== 'danger-full-access'
}

/** What the pipeline does not see by itself in a runtime's request. */
export async function judgeRequest(ctx: Context, call: CheckedCall, verdict: Verdict): Promise<void> {
  const { reads, writes, exec, net } = call.access
  if (call.boundary.tier === 'read-only' && (exec || writes.length > 0))
    verdict.deny('This session is read-only or in plan mode.')
  // A rule that denies one of our tools as a whole denies the same deed here.
  const deeds = { bash: exec, write: writes.length, edit: writes.length, read: reads.length, web_fetch: net }
  for (const [name, isDone] of Object.entries(deeds)) {
    const trial = new Verdict()
    if (isDone) await ctx.kernel.need('policy').judge({ ...call, name }, trial)
    for (const reason of trial.denials) verdict.deny(reason)
  }
}
