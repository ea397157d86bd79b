import { expandHome, type Json, resolveFrom } from '@cinch/core'

export type Args = Record<string, Json>

const NAMES = new Map(
  Object.entries({
    bash: 'Bash',
    read: 'Read',
    write: 'Write',
    edit: 'Edit',
    glob: 'Glob',
    grep: 'Grep',
    web_fetch: 'WebFetch',
    web_search: 'WebSearch',
    skill: 'Skill',
    todo: 'TodoWrite',
    ask_user: 'AskUserQuestion',
    propose_plan: 'ExitPlanMode',
  }),
)

/** The arguments that Claude Code has under another name. */
const RENAMED: [tool: string, ours: string, theirs: string][] = [
  ['bash', 'background', 'run_in_background'],
  ['grep', 'ignore_case', '-i'],
  ['grep', 'context', '-C'],
  ['skill', 'name', 'skill'],
]

export function claudeName(tool: string): string {
  return NAMES.get(tool) ?? tool
}

export function toClaude(tool: string, args: Args, { cwd, userHome }: { cwd: string; userHome: string }): Args {
  if (!NAMES.has(tool)) return args
  const entries = Object.entries(args).map(([key, value]) => {
    const isPath = ['file_path', 'path'].includes(key) && typeof value === 'string'
    if (isPath) return [key, resolveFrom(cwd, expandHome(value, userHome))]
    if (key === 'timeout' && typeof value === 'number') return [key, value * 1000]
    return [RENAMED.find(([name, ours]) => name === tool && ours === key)?.[2] ?? key, value]
  })
  return Object.fromEntries(entries)
}

export function fromClaude(tool: string, input: Args): Args {
  if (!NAMES.has(tool)) return input
  const entries = Object.entries(input).map(([key, value]) => {
    if (key === 'timeout' && typeof value === 'number') return [key, Math.ceil(value / 1000)]
    return [RENAMED.find(([name, , theirs]) => name === tool && theirs === key)?.[1] ?? key, value]
  })
  return Object.fromEntries(entries)
}

/** A command's two streams are one in Cinch. */
export function responseOf(tool: string, input: Args, text: string): Json {
  if (tool === 'bash') return { stdout: text, stderr: '', interrupted: false }
  return { success: true, content: text, ...(input.file_path ? { filePath: input.file_path } : {}) }
}
