import { count, oneLine } from '@cinch/core'
import type { CheckRun } from '../checks/types'
import type { Evidence } from '../evidence/types'
import type { Lesson } from './types'

type Findings = Omit<Evidence, 'knowledge_records' | 'retrospective'>

/** Unique by category and title. A confidence says what kind of record is behind the lesson. */
export function lessonsOf(evidence: Findings): Lesson[] {
  const subject = oneLine(evidence.case.title, 100)
  const lessons = [incident, causes, repairs, gates, decisions, failures, cleanChain]
    .flatMap((draw) => draw(evidence))
    .map(({ title, content, tags, ...lesson }) => ({
      ...lesson,
      title: `${title} for "${subject}"`,
      content: oneLine(content, 800),
      tags: [...new Set(tags.map((tag) => oneLine(tag, 60)))].slice(0, 5),
    }))
  return [...new Map(lessons.map((lesson) => [`${lesson.category} ${lesson.title}`, lesson])).values()]
}

function incident({ sources: [first] }: Findings): Lesson[] {
  const { exception_type, message_pattern = '', key_frames = [], keywords = [] } = first?.extracted_signals ?? {}
  if (!exception_type) return []
  const content = `${exception_type}: ${oneLine(message_pattern, 300)} at ${key_frames.join(', ') || 'no known place'}`
  return [{ category: 'incident', title: 'Fingerprint', content, confidence: 0.9, tags: [exception_type, ...keywords] }]
}

function causes({ agent_runs }: Findings): Lesson[] {
  const { hypotheses = [] } = agent_runs.findLast((run) => run.role === 'diagnosis')?.output ?? {}
  return hypotheses.map(({ description, confidence, code_locations }, at) => ({
    category: 'root_cause',
    title: `Hypothesis ${at + 1}`,
    content: `${oneLine(description, 600)} Places: ${code_locations.join(', ') || 'none given'}`,
    confidence,
    tags: code_locations,
  }))
}

function repairs({ agent_runs, patches, case: { release, rollback } }: Findings): Lesson[] {
  const plan = agent_runs.findLast((run) => run.role === 'diagnosis')?.output?.remediation_strategy
  const last = patches.at(-1)
  if (!last || !release) return []
  const fate = rollback ? 'Released, and then rolled back' : `Released on ${release.branch}`
  const content = `${fate}. It changed ${oneLine(last.files_changed.join(', '), 200)}. The plan: ${plan}`
  const title = rollback ? 'Reverted fix' : 'Released fix'
  return [{ category: 'repair', title, content, confidence: 1, tags: last.files_changed }]
}

function gates({ checks }: Findings): Lesson[] {
  const before = checks.findLast(({ phase }) => phase === 'before')?.run
  return checks
    .filter(({ phase, run }) => phase === 'after' && run.outcome !== 'not_run')
    .map(({ attempt, run }) => ({
      category: 'gate',
      title: `Checks of patch ${attempt}`,
      content: `Before the patch: ${before ? exitsOf(before) : 'not run'}. After it: ${exitsOf(run)}.`,
      confidence: 1,
      tags: [run.outcome, ...run.results.map(({ kind }) => kind)],
    }))
}

export function exitsOf({ results, outcome }: CheckRun): string {
  const exits = results.map(({ command, exit_code, outcome }) =>
    exit_code === null ? `${command} (${outcome})` : `${command} exited with ${exit_code}`,
  )
  return exits.join('; ') || outcome
}

/** A bare yes or no teaches nothing. */
function decisions({ approvals }: Findings): Lesson[] {
  return approvals.flatMap(({ action, approver, reason, grant_id }, at) => {
    if (!grant_id || !reason) return []
    const content = `${approver} chose ${action}: ${reason}`
    return { category: 'decision', title: `Decision ${at + 1}`, content, confidence: 1, tags: [action] }
  })
}

function failures({ transitions }: Findings): Lesson[] {
  return transitions
    .filter(({ to }) => to === 'ESCALATED' || to === 'PATCH_REJECTED')
    .map(({ from, to, reason = '' }, at) => ({
      category: 'failure',
      title: `Setback ${at + 1}`,
      content: `The case went from ${from} to ${to}. ${reason}`,
      confidence: 0.5,
      tags: [from, to],
    }))
}

function cleanChain({ chain, tool_runs, tool_runs_next, case: { release } }: Findings): Lesson[] {
  if (!release || !chain.ok || tool_runs_next) return []
  const tools = [...new Set(tool_runs.map(({ tool }) => tool))]
  const content = `The fix took ${count(tool_runs.length, 'tool run')} (${tools.join(', ')}), and their chain is sound.`
  return [{ category: 'process', title: 'Tool chain', content, confidence: 0.9, tags: tools }]
}
