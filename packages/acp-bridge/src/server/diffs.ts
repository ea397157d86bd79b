import type { ToolCallContent } from '@agentclientprotocol/sdk'

interface Change {
  content: ToolCallContent[]
  /** Where the first hunk starts. */
  line: number
}

const HEADER = /^-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/

/** One diff for each hunk of a unified patch. Nothing for other text, or for a patch that was cut short. */
export function changeOf(path: string, patch: string): Change | undefined {
  const [start = '', ...hunks] = `\n${patch}`.split('\n@@ ')
  if (!/^(\n--- .*\n\+\+\+ .*)?$/.test(start)) return undefined
  const content: ToolCallContent[] = []
  let line: number | undefined
  for (const hunk of hunks) {
    const [header = '', ...lines] = hunk.split('\n')
    const [, oldStart, oldCount = 1, newStart, newCount = 1] = HEADER.exec(header) ?? []
    const [before, after] = [sideOf(lines, '-'), sideOf(lines, '+')]
    if (!oldStart || before.length !== Number(oldCount) || after.length !== Number(newCount)) return undefined
    content.push({ type: 'diff', path, oldText: oldStart === '0' ? null : before.join(''), newText: after.join('') })
    line ??= Math.max(1, Number(newStart))
  }
  return line ? { content, line } : undefined
}

function sideOf(lines: string[], sign: '-' | '+'): string[] {
  return lines.flatMap((line, at) => {
    const endsFile = lines[at + 1]?.startsWith('\\')
    return line[0] === sign || line[0] === ' ' ? line.slice(1) + (endsFile ? '' : '\n') : []
  })
}
