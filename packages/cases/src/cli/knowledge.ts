import { note, say, sayJson, warn } from '@cinch/cli'
import { getKnowledge, listKnowledge, reviewKnowledge } from '../knowledge/knowledge'
import type { Review } from '../knowledge/types'
import { type Flags, repositoryOf, withDesk } from './desk'
import { needPerson } from './person'
import { listing } from './print'

export function list(flags: Flags & { all?: boolean }): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    const entries = await listKnowledge(ctx.kernel, {
      repository_ref: flags.all ? undefined : await repositoryOf(flags),
    })
    listing(entries, flags, 'There is none yet. It comes from a case that is closed or rolled back.', (entry) => [
      entry.knowledge_id,
      entry.status,
      entry.category,
      entry.title,
    ])
  })
}

export function review(decision: Review['status'], id: string, flags: Flags & { note?: string }): Promise<void> {
  return withDesk(flags, async ({ ctx: { kernel } }) => {
    const { title, content, category, confidence, case_id } = await getKnowledge(kernel, id)
    note(title, 'bold')
    note(`${content}\n${category} · confidence ${confidence} · from case ${case_id}`)
    const reviewer = await needPerson(decision === 'verified' ? 'Is it true, and fit for later work?' : 'Reject it?')
    const entry = await reviewKnowledge(kernel, id, { decision, note: flags.note }, reviewer)
    if (entry.memory_problem) warn(`Project memory did not take it. ${entry.memory_problem}`)
    if (flags.json) sayJson(entry, 2)
    else say(`${id} is ${entry.status}.`)
  })
}
