import { confirm, note, quoted, say, sayJson, settingWords, Unanswered } from '@cinch/cli'
import { codeOf, type Host, oneLine, type SessionEvent, type SessionLog } from '@cinch/core'
import type { CaseState } from '../case/state'
import type { Stage } from '../case/transitions'
import type { Case } from '../case/types'
import { describeRun } from '../case/words'
import { keepModel } from './choices'
import { describeCase, describeRequest } from './describe'
import type { Flags } from './desk'
import { isOnTerminal } from './person'

const NEXT: Partial<Record<Stage, string[]>> = {
  PLAN_APPROVAL: ['approve', 'reject'],
  RELEASE_APPROVAL: ['approve', 'reject'],
  RELEASED: ['close', 'rollback'],
  PATCH_REJECTED: ['retry', 'close'],
  ESCALATED: ['retry', 'close'],
  ROLLED_BACK: ['retrospective', 'close'],
  CLOSED: ['retrospective'],
}

/** Does `start`, shows the work up to the next gate, and says what to run then. */
export async function follow(host: Host, id: string, flags: Flags, start?: () => Promise<unknown>): Promise<Case> {
  await keepModel(host, id, flags)
  const resume = commandFor('resume', id, flags)
  const reached = await interruptibly(`\`${resume}\` goes on with it.`, () => carryOn(host, id, start))
  await report(host, reached, flags)
  return reached
}

export async function report(host: Host, shown: Case, flags: Flags): Promise<void> {
  if (flags.json) return sayJson(shown, 2)
  await describeCase(host, shown.case_id, say)
  const { log, state } = await host.ctx.cases.read(shown.case_id)
  const commands = nextVerbs(log, state).map((verb) => commandFor(verb, shown.case_id, flags))
  say(`\nNext: ${commands.join('\n  or: ')}`, 'bold')
}

export async function carryOn({ ctx }: Host, id: string, start?: () => Promise<unknown>): Promise<Case> {
  const { log } = await ctx.cases.read(id)
  const stop = log.subscribe((item) => item.type !== 'delta' && showProgress(item))
  try {
    await start?.()
    for (;;) {
      const reached = await ctx.cases.settle(id)
      const [request] = log.status.relayed
      if (!request || !isOnTerminal) return reached
      describeRequest(request, note)
      const decision = (await confirm('Allow it?', false)) ? 'allow' : 'deny'
      await (await ctx.cinch.getSession(id)).decide(request, { decision }, 'local').catch(unlessAnswered)
    }
  } finally {
    stop()
  }
}

/** A signal cancels nothing, so the work stays in the log. A second one leaves at once. */
export async function interruptibly<Result>(advice: string, work: () => Promise<Result>): Promise<Result> {
  const interrupted = new Promise<never>((_, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => reject(new Unanswered()))
  })
  return Promise.race([work(), interrupted]).catch((error) => {
    if (error instanceof Unanswered) note(`Interrupted. ${advice}`, 'yellow')
    throw error
  })
}

function commandFor(verb: string, id: string, flags: Flags): string {
  return ['cinch cases', verb, quoted(id), ...(verb === 'retrospective' ? [] : settingWords(flags))].join(' ')
}

function nextVerbs(log: SessionLog, { status, owed, planApproval }: Readonly<CaseState>): string[] {
  if (log.status.relayed.length > 0) return ['allow', 'deny']
  if (owed) return ['resume']
  return (NEXT[status] ?? ['resume', 'cancel']).filter((verb) => verb !== 'retry' || planApproval)
}

function showProgress({ type, data }: SessionEvent): void {
  if (type === 'case/moved') note(`● ${data.to}`, 'bold')
  if (type === 'case/checked') note(`  checks ${data.phase}: ${oneLine(describeRun(data.run), 300)}`)
  if (type === 'child/progress' && data.doing) note(`  ${oneLine(`${data.name}: ${data.doing}`, 160)}`, 'dim')
}

/** Someone may have answered in the workbench meanwhile. */
function unlessAnswered(error: unknown): void {
  if (codeOf(error) !== 'NOT_PENDING') throw error
}
