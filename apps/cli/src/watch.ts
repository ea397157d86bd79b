import {
  codeOf,
  count,
  describeContext,
  describeUsage,
  type Host,
  type Session,
  type Turn,
  type TurnResult,
} from '@cinch/core'
import { EXIT } from './exit'
import type { SessionFlags } from './flags'
import { Progress } from './progress'
import { complain, note, say, sayJson } from './terminal'

type Restrictions = Pick<SessionFlags, 'preset' | 'ask' | 'deny' | 'workspace'>

/** Shows a turn as it runs, prints its answer and sets the exit code. */
export async function watchTurn(
  host: Host,
  session: Session,
  turn: Turn,
  flags: Restrictions & { json?: boolean } = {},
): Promise<void> {
  const { json = false } = flags
  handleSignals(host, turn)
  const progress = new Progress()
  host.ctx.on('loader/reloaded', (changed) => changed.length > 0 && note(`Reloaded: ${changed.join(', ')}`, 'dim'))
  try {
    for await (const item of turn) {
      if (!json) progress.show(item)
      else if (item.type !== 'delta') sayJson(item)
    }
    const result = await turn.result
    if (result.outcome === 'cancelled') reportInterrupt(session.id, flags)
    else await report(result, session, json)
  } catch (error) {
    if (codeOf(error) !== 'HOST_CLOSED') throw error
    reportInterrupt(session.id, flags)
  }
}

/** Ctrl-C cancels the turn, and a second one leaves at once. A request to terminate leaves the turn to be continued. */
function handleSignals(host: Host, turn: Turn): void {
  let interrupts = 0
  process.on('SIGINT', () => {
    if (interrupts++ > 0) process.exit(EXIT.interrupted)
    else turn.cancel().catch(() => host.close())
  })
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => void host.close())
}

async function report(
  { outcome, message, answer, steps, usage }: TurnResult,
  session: Session,
  json: boolean,
): Promise<void> {
  if (answer.trim() && !json) say(answer.trimEnd())
  const figures = [
    count(steps, 'step'),
    usage.input > 0 && describeUsage(usage),
    usage.input > 0 && describeContext((await session.usage()).context),
    `session ${session.id}`,
  ]
  if (!json) note(figures.filter(Boolean).join(' · '), 'dim')
  if (outcome === 'done') return
  complain(message ?? `The turn ended: ${outcome}.`)
  process.exitCode = EXIT.failed
}

/** A session does not keep its preset or the rules of its flags, so a command that left them out would lift them. */
export function continueCommand({ preset, ask = [], deny = [], workspace }: Restrictions, ...more: string[]): string {
  const repeat = (flag: string, rules: string[]) => rules.map((rule) => `${flag} '${rule.replaceAll("'", "'\\''")}'`)
  const place = workspace ? repeat('--workspace', [workspace]) : []
  const limits = [...repeat('--preset', preset ? [preset] : []), ...repeat('--ask', ask), ...repeat('--deny', deny)]
  return ['cinch run --continue', ...place, ...more, ...limits].join(' ')
}

function reportInterrupt(session: string, flags: Restrictions): void {
  note(`Interrupted. \`${continueCommand(flags)}\` goes on with session ${session}.`, 'yellow')
  process.exitCode = EXIT.interrupted
}
