import type { Style } from '@cinch/cli'
import { type Approval, type Host, oneLine } from '@cinch/core'
import { gateOf } from '../case/gate'
import { type CaseState, current } from '../case/state'
import { describeChecks, describePlan } from '../case/words'
import { readArtifact } from '../evidence/artifacts'
import type { Print } from './print'

const OUTPUT_LINES = 20
const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'dim' }

/** Prints the case, with all that its next decision rests on. */
export async function describeCase({ ctx }: Host, id: string, print: Print): Promise<void> {
  const { title, status, priority, risk_level, repository_ref, base_commit, reason } = await ctx.cases.get(id)
  const { log, state } = await ctx.cases.read(id)
  print(`${id}  ${oneLine(title, 200)}`, 'bold')
  print(`${status} · priority ${priority} · risk ${risk_level} · ${repository_ref} at ${base_commit.slice(0, 12)}`)
  if (reason) print(oneLine(reason, 2000), 'yellow')
  if (state.runs.diagnosis?.output) print(`\n${describePlan(state)}`)
  const patch = current(state, state.patch)
  if (patch) describePatch(state, String(await readArtifact(log, patch.diff)), print)
  for (const request of log.status.relayed) describeRequest(request, print)
  const landed = state.owed ? undefined : (state.rollback ?? state.release)
  const what = state.rollback ? 'revert' : 'fix'
  if (landed)
    print(`\nThe ${what} is commit ${landed.commit.slice(0, 12)}. To take it: git merge ${landed.branch}`, 'green')
  const gate = gateOf(state)
  if (gate) print(`\nTarget: ${gate.target}`, 'dim')
}

/** The checks and the warnings come last, where a long diff cannot push them off the screen. */
function describePatch(state: Readonly<CaseState>, diff: string, print: Print): void {
  print('')
  for (const line of diff.trimEnd().split('\n')) print(line, DIFF_STYLES[line[0] ?? ''])
  print('')
  const after = current(state, state.checks.after)
  if (!after) return
  for (const line of describeChecks(state).split('\n')) print(line, line.startsWith('Warning') ? 'yellow' : undefined)
  for (const { outcome, output } of after.run.results)
    if (outcome !== 'passed') print(output.trimEnd().split('\n').slice(-OUTPUT_LINES).join('\n'), 'dim')
}

export function describeRequest({ from, tool, summary, detail, questions }: Approval, print: Print): void {
  print(`\n${from?.name} asks to run ${tool}: ${summary}`, 'bold')
  if (detail && detail !== summary) print(detail)
  for (const { reason } of questions) print(reason, 'yellow')
}
