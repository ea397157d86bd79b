import type { CheckRun } from '../checks/types'
import type { Patch } from '../release/types'
import type { CaseState } from './state'

const FLAGS: Record<Patch['flags'][number]['kind'], string> = {
  tests: 'It changes a test',
  check_command: 'It changes how the checks run',
  unseen: 'It has a change that the diff cannot show',
}

export function describePlan({ runs, checks }: Readonly<CaseState>): string {
  const plan = runs.diagnosis?.output
  if (!plan) return ''
  const hypotheses = plan.hypotheses.map(
    ({ description, confidence, code_locations }) =>
      `Cause (${Math.round(confidence * 100)}% sure): ${[description, ...code_locations].join('\n  ')}`,
  )
  return [
    `Plan: ${plan.remediation_strategy}`,
    ...hypotheses,
    `Impact: ${plan.impact_scope}`,
    `Risk: ${plan.risk_level}`,
    `Checks now: ${describeRun(checks.before?.run)}`,
  ].join('\n')
}

export function describeChecks({ patch, checks: { before, after }, runs }: Readonly<CaseState>): string {
  return [
    ...(patch?.flags ?? []).map(({ kind, path }) => `Warning: ${FLAGS[kind]}: ${path}`),
    ...(before?.run.outcome === 'passed'
      ? ['Warning: The checks passed without it too, so they do not show a fix.']
      : []),
    `Checks before: ${describeRun(before?.run)}`,
    `Checks after: ${describeRun(after?.run)}`,
    `The verifying model advises: ${runs.verification?.output?.recommendation}`,
  ].join('\n')
}

export function describeRun(run: Omit<CheckRun, 'head'> | undefined): string {
  if (!run || run.outcome === 'not_run') return `not run. ${run?.problem ?? ''}`.trim()
  return run.results
    .map(({ command, outcome, exit_code }) =>
      outcome === 'timed_out' ? `\`${command}\` timed out` : `\`${command}\` exited with ${exit_code}`,
    )
    .join(', ')
}
