import type { Kernel, SessionLog } from '@cinch/core'
import { listKnowledge } from '../knowledge/knowledge'
import { verifyCase } from './bundle'
import { type Child, type Page, pageOfToolRuns } from './tool-runs'
import type { Evidence } from './types'

export type * from './types'

const SHOWN_SOURCES = 100

type Records = Omit<Evidence, 'case' | 'tool_runs' | 'tool_runs_next' | 'knowledge_records' | 'chain'>

/** It checks the whole chain, so ask again only when the case's `chain_anchor` has changed. */
export async function evidenceOf(kernel: Kernel, log: SessionLog, page: Page = {}): Promise<Evidence> {
  const shown = await kernel.need('cases').get(log.id)
  const { children, ...records } = await recordsOf(log)
  return {
    case: shown,
    ...records,
    ...(await pageOfToolRuns(kernel, children, page)),
    knowledge_records: await listKnowledge(kernel, { repository_ref: shown.repository_ref, case_id: log.id }),
    chain: await verifyCase(kernel, log),
  }
}

async function recordsOf(log: SessionLog): Promise<Records & { children: Child[] }> {
  const found: Records = {
    sources: [],
    transitions: [],
    agent_runs: [],
    checks: [],
    patches: [],
    grants: [],
    approvals: [],
    artifacts: [],
    retrospective: null,
  }
  const children: Child[] = []
  for await (const { type, data, seq, time } of log.read()) {
    const place = { seq, at: new Date(time).toISOString() }
    if (type === 'case/observed' && found.sources.length < SHOWN_SOURCES) found.sources.push({ ...data, ...place })
    if (type === 'case/moved') found.transitions.push({ ...data, ...place })
    if (type === 'case/role') found.agent_runs.push({ ...data, ...place })
    if (type === 'case/checked') found.checks.push({ ...data, ...place })
    if (type === 'case/patched') found.patches.push({ ...data, ...place })
    if (type === 'case/decided') found.approvals.push({ ...data, ...place, resolved_at: place.at })
    if (type === 'case/artifact') found.artifacts.push({ ...data, ...place })
    if (type === 'case/retrospective') found.retrospective = data
    if (type === 'case/granted') {
      const { token_hash: _, ...grant } = data
      found.grants.push({ ...grant, ...place })
    }
    if (type === 'case/job') {
      const approval = found.approvals.findLast(({ action }) => action === 'approve_plan')
      children.push({ ...data, approval_id: approval?.grant_id ?? null })
    }
  }
  const ends = new Map(
    [...found.agent_runs, ...found.checks.map(({ run }) => run)].map((run) => [run.session, run.head]),
  )
  return { ...found, children: children.map((child) => ({ ...child, upTo: ends.get(child.session)?.seq })) }
}
