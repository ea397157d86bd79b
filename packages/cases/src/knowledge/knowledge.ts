import { CinchError, digestOf, type Kernel, sha256 } from '@cinch/core'
import type { CaseFilter } from '../case/types'
import { forget, remember } from './memory'
import type { Entry, Lesson, Proposal, Review } from './types'

const SHOWN_TO_ROLES = 20

interface KnowledgeFilter {
  status?: Entry['status']
  repository_ref?: string
  case_id?: string
  limit?: number
  admits?: CaseFilter['admits']
}

/** An id starts with its repository's, so that one repository's entries are read without the others. */
const prefixOf = (repository: string): string => sha256(repository).slice(0, 8)

export function propose(lesson: Lesson, case_id: string, repository_ref: string): Proposal {
  const knowledge_id = prefixOf(repository_ref) + digestOf([case_id, lesson.category, lesson.title]).slice(0, 12)
  return { knowledge_id, ...lesson, case_id, repository_ref, created_at: new Date().toISOString() }
}

/** The latest first. */
export async function listKnowledge(kernel: Kernel, filter: KnowledgeFilter = {}): Promise<Entry[]> {
  const { limit = Infinity, admits } = filter
  const fits = (entry: Entry): boolean =>
    (['status', 'repository_ref', 'case_id'] as const).every((key) => !filter[key] || filter[key] === entry[key])
  const entries = (await entriesUnder(kernel, filter.repository_ref ? prefixOf(filter.repository_ref) : '')).filter(
    fits,
  )
  const shown: Entry[] = []
  for (const entry of entries.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))) {
    if (shown.length === limit) break
    const session = await kernel.need('store').find(entry.case_id)
    if (session && (!admits || (await admits(session)))) shown.push(entry)
  }
  return shown
}

/** What a later case of this repository is told. */
export function verifiedKnowledge(kernel: Kernel, repository: string): Promise<Entry[]> {
  return listKnowledge(kernel, { repository_ref: repository, status: 'verified', limit: SHOWN_TO_ROLES })
}

export async function getKnowledge(kernel: Kernel, id: string): Promise<Entry> {
  const entry = id ? (await entriesUnder(kernel, id)).find(({ knowledge_id }) => knowledge_id === id) : undefined
  if (entry) return entry
  throw noKnowledge(id)
}

export function noKnowledge(id: string): CinchError {
  return new CinchError('NOT_FOUND', `There is no knowledge entry "${id}". \`cinch cases knowledge list\` has the ids.`)
}

/** For a person alone. It checks no rights. `memory_problem` says why the project's memory did not take the entry. */
export async function reviewKnowledge(
  kernel: Kernel,
  id: string,
  { decision, note }: { decision: Review['status']; note?: string },
  reviewer: string,
): Promise<Entry & { memory_problem?: string }> {
  const before = await getKnowledge(kernel, id)
  // First, so that no crash leaves a rejected entry in memory.
  if (decision === 'rejected') await forget(kernel, before)
  const review = { knowledge_id: id, status: decision, reviewer, note: note && kernel.host.secrets.redact(note) }
  await record(kernel, before.case_id, { ...review, reviewed_at: new Date().toISOString() })
  const entry = await getKnowledge(kernel, id)
  if (entry.status === 'verified') return { ...entry, memory_problem: await remember(kernel, entry) }
  await forget(kernel, entry)
  return entry
}

async function record(kernel: Kernel, caseId: string, data: Review): Promise<void> {
  const log = await kernel.need('sessions').get(caseId)
  const earlier = await log.store.records('knowledge-review').list({ prefix: data.knowledge_id })
  const key = `${data.knowledge_id}/${String(earlier.length).padStart(6, '0')}`
  const records = [{ kind: 'knowledge-review', key, data, session: caseId }]
  const events = await log.commit([{ type: 'case/knowledge-reviewed', data }], { records, sync: true })
  if (events.length === 0) await record(kernel, caseId, data)
}

async function entriesUnder(kernel: Kernel, prefix: string): Promise<Entry[]> {
  const store = kernel.need('store')
  const reviews = await store.records('knowledge-review').list({ prefix })
  const latest = new Map(reviews.map(({ data }) => [data.knowledge_id, data]))
  const proposals = await store.records('knowledge').list({ prefix })
  return proposals.map(({ key, data }) => ({ ...data, status: 'pending_review', ...latest.get(key) }))
}
