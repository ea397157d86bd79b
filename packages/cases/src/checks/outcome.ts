import type { Progress } from './driver'
import type { Measured } from './tool'
import type { CheckOutcome, CheckRun } from './types'

const NO_CHECK =
  'No check was found. List the commands in .cinch/config.yml, as in ' +
  '`plugins: { checks: { config: { commands: [npm test] } } }`, and run `cinch trust`.'
const INTERRUPTED = 'The checks were interrupted. Run them again.'
const WORST_FIRST: CheckOutcome[] = ['failed', 'timed_out', 'not_run', 'passed']
const UNMEASURED: Measured = { outcome: 'not_run', exit_code: null, duration_ms: 0, output: '' }

export function outcomeOf({ order, results: logged }: Progress): Omit<CheckRun, 'session' | 'head'> {
  const measured = (order?.checks ?? []).map((check, at) => ({
    ...check,
    ...UNMEASURED,
    ...(logged[at]?.meta as Partial<Measured>),
  }))
  const results = measured.map(({ problem, ...result }) => result)
  const isCutShort = logged.some(({ error }) => error === 'CANCELLED' || error === 'OUTCOME_UNKNOWN')
  if (!order || isCutShort || logged.length < results.length)
    return { outcome: 'not_run', problem: INTERRUPTED, isInterrupted: true, results }
  const outcome = WORST_FIRST.find((one) => results.some((result) => result.outcome === one)) ?? 'not_run'
  if (outcome !== 'not_run') return { outcome, results }
  const first = measured.find((result) => result.outcome === 'not_run')
  return { outcome, problem: first ? `\`${first.command}\` did not run. ${first.problem}` : NO_CHECK, results }
}
