import { oneLine } from '@cinch/core'
import { exitsOf } from '../knowledge/lessons'
import type { Evidence, ToolRun } from './types'

/** The retrospective, as Markdown. */
export function reportOf(evidence: Evidence): string {
  const { sources, agent_runs, checks, tool_runs, tool_runs_next, approvals, artifacts, transitions } = evidence
  const sections = {
    Outcome: outcomeOf(evidence),
    Sources: sources.map(({ source_type, source_uri, title }) => `${source_type} ${source_uri}: ${title}`),
    Transitions: transitions.map(({ at, from, to, reason = '' }) => `${at} ${from} → ${to} ${reason}`),
    'Role runs': agent_runs.map(({ role, session, error }) => `${role} in ${session}: ${error ?? 'completed'}`),
    Checks: checks.map(({ phase, run }) => `${phase} the patch: ${exitsOf(run)}`),
    'Tool chain': [...tool_runs.map(describeToolRun), ...(tool_runs_next ? ["The case's bundle has the rest."] : [])],
    Approvals: approvals.map(({ at, action, approver, reason = '' }) => `${at} ${action} by ${approver} ${reason}`),
    Artifacts: artifacts.map(({ kind, uri }) => `${kind} ${uri}`),
  }
  const blocks = Object.entries(sections).flatMap(([heading, lines]) => [
    `## ${heading}`,
    lines.map((line) => `- ${plain(line)}`).join('\n') || 'None.',
  ])
  return `${[`# Retrospective: ${plain(evidence.case.title)}`, ...blocks].join('\n\n')}\n`
}

function outcomeOf({ case: { case_id, status, reason, base_commit, release, rollback }, chain }: Evidence): string[] {
  return [
    `Case ${case_id}, from commit ${base_commit}, is ${status}. ${reason ?? ''}`,
    release ? `Released as ${release.commit} on ${release.branch}.` : 'Nothing was released.',
    ...(rollback ? [`Reverted as ${rollback.commit} on ${rollback.branch}.`] : []),
    chain.ok ? `The chain is sound up to ${chain.anchor}.` : `The chain is broken. ${chain.problem}`,
  ]
}

function describeToolRun({ sequence, role, tool, arguments: args, error }: ToolRun): string {
  return `#${sequence} ${role}: ${tool} ${oneLine(JSON.stringify(args), 120)} ${error ?? ''}`
}

/** Text from outside makes no link, image or tag. */
function plain(text: string): string {
  return oneLine(text.replace(/\p{Cc}/gu, ' '), 500).replace(/[\\`*[\]<]/g, '\\$&')
}
