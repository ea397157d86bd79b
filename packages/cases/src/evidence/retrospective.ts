import { CinchError, type Draft, type Kernel, type SessionLog } from '@cinch/core'
import { caseState } from '../case/state'
import type { Stage } from '../case/transitions'
import { propose } from '../knowledge/knowledge'
import { exitsOf, lessonsOf } from '../knowledge/lessons'
import { attachment, storing } from './artifacts'
import { evidenceOf } from './evidence'
import { reportOf } from './report'
import type { Evidence, Retrospective, RetrospectiveRecord } from './types'

const ENDINGS: Stage[] = ['CLOSED', 'ROLLED_BACK', 'ESCALATED']

/** There is one for a case. Only a repair that is retried after it, and so has a new story, earns another. */
export async function makeRetrospective(kernel: Kernel, log: SessionLog): Promise<Retrospective> {
  await log.refresh()
  const state = await log.view(caseState)
  const { status, attempt, repository_ref } = state
  const key = `retrospective ${attempt}`
  const seq = await log.store.findKey(log.id, key)
  const [made] = seq ? await log.store.read(log.id, seq - 1, 1) : []
  if (made) return { ...JSON.parse(made.data), regenerated: false }
  if (!ENDINGS.includes(status))
    throw new CinchError('CONFLICT', `The case is in ${status}. Ask again once it is in ${ENDINGS.join(', ')}.`)

  const evidence = await evidenceOf(kernel, log)
  const redact = (text: string): string => kernel.host.secrets.redact(text)
  const knowledge_entries = lessonsOf(evidence).map((lesson) => propose(lesson, log.id, repository_ref))
  const report = attachment('retrospective_report', redact(reportOf(evidence)))
  const manifest = attachment('knowledge_manifest', redact(JSON.stringify(knowledge_entries, null, 2)))
  const data: RetrospectiveRecord = {
    report_artifact_id: report.artifact.artifact_id,
    manifest_artifact_id: manifest.artifact.artifact_id,
    knowledge_entries,
    skill_candidates: skillsOf(evidence),
    evidence_index: indexOf(evidence),
  }
  const known = new Set(evidence.knowledge_records.map(({ knowledge_id }) => knowledge_id))
  const records = knowledge_entries
    .filter(({ knowledge_id }) => !known.has(knowledge_id))
    .map((entry) => ({ kind: 'knowledge', key: entry.knowledge_id, data: entry, session: log.id }))
  const { drafts, blobs } = storing(report, manifest)
  const all: Draft[] = [...drafts, { type: 'case/retrospective', key, data }]
  const events = await log.commit(() => (state.attempt === attempt ? all : []), { blobs, records })
  return events.length > 0 ? { ...data, regenerated: true } : makeRetrospective(kernel, log)
}

function skillsOf({ checks, patches, sources, case: shown }: Evidence): Retrospective['skill_candidates'] {
  const ran = checks.filter(({ run }) => run.outcome === 'passed' || run.outcome === 'failed')
  const last = ran.at(-1)
  const skills = last
    ? [{ skill_id: 'run-the-checks', rationale: `In the last run, ${exitsOf(last.run)}.`, evidence_count: ran.length }]
    : []
  if (!shown.release || shown.rollback) return skills
  const fault = sources[0]?.extracted_signals.exception_type ?? 'reported-bug'
  const skill_id = `repair-${fault.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`
  const rationale = `Patch ${patches.length} passed the checks, and a person released it.`
  return [...skills, { skill_id, rationale, evidence_count: shown.source_count }]
}

function indexOf({ sources, agent_runs, checks, approvals, artifacts }: Evidence): Retrospective['evidence_index'] {
  return [
    ...sources.map(({ observation_id, seq }) => ({ kind: 'source', ref: observation_id, seq })),
    ...agent_runs.map(({ session, seq }) => ({ kind: 'agent_run', ref: session, seq })),
    ...checks.map(({ run, seq }) => ({ kind: 'checks', ref: run.session, seq })),
    ...approvals.map(({ grant_id, action, seq }) => ({ kind: 'approval', ref: grant_id ?? action, seq })),
    ...artifacts.map(({ artifact_id, seq }) => ({ kind: 'artifact', ref: artifact_id, seq })),
  ].sort((a, b) => a.seq - b.seq)
}
