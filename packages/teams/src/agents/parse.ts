import { count, sameName, TIERS, type Tier } from '@cinch/core'
import { BadFile, Page } from '@cinch/core/pages'
import type { AgentDraft } from './types'

export const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u
export const NAME_RULE = 'A name is up to 64 letters, digits, hyphens and underscores, in any language.'
export const MAX_TEXT = 50_000

/** Claude Code's tools, in lower case, that are not ours of the same name. */
const FROM_CLAUDE = new Map(
  Object.entries({
    agent: ['subagent'],
    task: ['subagent'],
    askuserquestion: ['ask_user'],
    bashoutput: ['job*'],
    killshell: ['job*'],
    ls: ['glob'],
    multiedit: ['edit'],
    todowrite: ['todo'],
    webfetch: ['web_fetch'],
    websearch: ['web_search'],
  }),
)

/** A folder's name is its agent's. A single file may give another in its front matter. */
export function parseAgent(text: string, fileName: string, isFolder: boolean): AgentDraft {
  const page = new Page(text)
  const written = isFolder ? fileName : (page.text('name') ?? fileName.replace(/\.md$/i, ''))
  const name = written.normalize().replace(/[\s.]+/g, '-')
  if (!NAME.test(name)) throw new BadFile(`"${written}" cannot name an agent. ${NAME_RULE}`)
  if (page.body.length > MAX_TEXT) throw new BadFile(`It is over ${count(MAX_TEXT, 'character')}. Shorten it.`)
  const [model, runtime] = [page.text('model'), page.text('runtime')]
  return {
    name,
    description: page.text('description'),
    icon: page.text('icon'),
    identity: page.body,
    model: model?.toLowerCase() === 'inherit' ? undefined : model,
    tools: allowedIn(page),
    without: page.list('disallowedTools')?.flatMap(ourNames),
    skills: page.list('skills'),
    runtime: runtime?.toLowerCase() === 'cinch' ? undefined : runtime,
    tier: tierIn(page),
  }
}

function allowedIn(page: Page): string[] | undefined {
  const tools = page.list('tools')
  // `Bash(git diff:*)` asks for less than all of bash, which a list of tools cannot give.
  return tools && [...new Set(tools.filter((tool) => !tool.includes('(')).flatMap(ourNames))]
}

function ourNames(written: string): string[] {
  const name = written.replace(/\(.*/, '')
  if (name.startsWith('mcp__')) return [name.split('__').length === 2 && !name.endsWith('*') ? `${name}__*` : name]
  return FROM_CLAUDE.get(name.toLowerCase()) ?? [name.toLowerCase()]
}

function tierIn(page: Page): Tier | undefined {
  const written = page.text('tier')
  if (!written) return page.text('permissionMode') === 'plan' ? 'read-only' : undefined
  const tier = TIERS.find((one) => sameName(written, [one]))
  if (tier) return tier
  throw new BadFile(`tier is "${written}". Choose from: ${TIERS.join(', ')}.`, page.lineOf('tier'))
}
