import { attempt, sameName } from '@cinch/core'
import { stringify } from 'yaml'
import { parseAgent } from './parse'
import type { AgentDraft } from './types'

const FIELDS = ['description', 'icon', 'model', 'tools', 'without', 'skills', 'runtime', 'tier'] as const
const HEAD = /^\s*?---[^\S\n]*\n(.*?)^---/ms
const ENTRY = /^(?=#|[\w-]+ *[:：])/m

/** The front matter for `draft`. Comments, other keys and unchanged values stay as they are written in `old`. */
export function frontMatterOf(draft: AgentDraft, old: string): string {
  const before = readable(old)
  const changed = FIELDS.filter(
    (field) => JSON.stringify(draft[field] || undefined) !== JSON.stringify(before?.[field]),
  )
  const values = changed.map((field) => [field === 'without' ? 'disallowedTools' : field, draft[field]] as const)
  const dropped = [...values.map(([key]) => key), ...(changed.includes('tier') ? ['permissionMode'] : [])]
  const head = (before && old.trimStart().startsWith('---') && HEAD.exec(old)?.[1]) || ''
  const kept = head.split(ENTRY).filter((entry) => !sameName(entry.split(/[:：]/)[0] ?? '', dropped))
  return [...kept, ...values.map(([key, value]) => (value ? stringify({ [key]: value }) : ''))].join('')
}

function readable(text: string): AgentDraft | undefined {
  return attempt(() => parseAgent(text, 'agent', true))
}
