export const DECISIONS = ['verified', 'rejected'] as const
export const STATUSES = ['pending_review', ...DECISIONS] as const

/** What a retrospective draws from a case's records. */
export interface Lesson {
  title: string
  category: 'incident' | 'root_cause' | 'repair' | 'gate' | 'decision' | 'process' | 'failure'
  content: string
  confidence: number
  tags: string[]
}

export interface Proposal extends Lesson {
  knowledge_id: string
  case_id: string
  repository_ref: string
  created_at: string
}

export interface Review {
  knowledge_id: string
  status: (typeof DECISIONS)[number]
  reviewer: string
  note?: string
  reviewed_at: string
}

export interface Entry extends Proposal, Partial<Omit<Review, 'knowledge_id' | 'status'>> {
  status: (typeof STATUSES)[number]
}

declare module '@cinch/core' {
  /** Indexes into the cases' logs, each added in the commit of its event. */
  interface RecordKinds {
    knowledge: Proposal
    'knowledge-review': Review
  }
  interface SessionEvents {
    'case/knowledge-reviewed': Review
  }
}
