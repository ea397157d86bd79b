import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText, type Environment, namesIn, SettingsError, sameName, TIERS, writePrivate, z } from '@cinch/core'
import { fileIn } from './find'
import { frontMatterOf } from './front-matter'
import { MAX_TEXT, NAME, NAME_RULE } from './parse'
import type { Agent, AgentDraft } from './types'

const Line = z.string().trim().max(1000).optional()
const Names = z.array(z.string().min(1).max(80)).max(100).optional()
const Draft = z.object({
  name: z.string().regex(NAME, NAME_RULE),
  description: Line,
  icon: Line,
  identity: z.string().trim().max(MAX_TEXT),
  soul: z.string().trim().max(MAX_TEXT).optional(),
  model: Line,
  tools: Names,
  without: Names,
  skills: Names,
  runtime: Line,
  tier: z.enum(TIERS).optional(),
})

export function saveAgent(host: Environment, draft: AgentDraft): Agent {
  const { data, error } = Draft.safeParse(draft)
  if (error) throw new SettingsError('BAD_AGENT', z.prettifyError(error))
  const { name, identity, soul } = data
  const folder = entryOf(host, name) ?? join(host.home, 'agents', name)
  const soulFile = fileIn(folder, 'SOUL.md') ?? join(folder, 'SOUL.md')
  const file = fileIn(folder, 'IDENTITY.md') ?? join(folder, 'IDENTITY.md')
  const old = existsSync(file) ? decodeText(readFileSync(file)) : ''
  // Always with front matter, or a text that starts with --- would be read as that.
  writePrivate(file, `---\n${frontMatterOf(data, old)}---\n\n${identity}\n`)
  if (soul) writePrivate(soulFile, `${soul}\n`)
  else rmSync(soulFile, { force: true })
  return { ...data, source: 'user', file }
}

export function removeAgent(host: Environment, name: string): void {
  const folder = entryOf(host, name)
  if (!folder) throw new SettingsError('NO_AGENT', `You have no agent of your own named "${name}".`)
  rmSync(folder, { recursive: true })
}

/** A name is compared with those that exist, and so never leads out of the folder. */
function entryOf({ home }: Environment, name: string): string | undefined {
  const entry = sameName(name, namesIn(join(home, 'agents')))
  return entry && join(home, 'agents', entry)
}
