// The model sees and writes LF only. These put its text back into a file that uses CRLF, or both.

export type LineEnd = '\n' | '\r\n'

const MAX_COMPARED_CHANGES = 2000

export function toLf(text: string): string {
  return text.replaceAll('\r\n', '\n')
}

/** Whether CR alone ends the lines, as on old Macs and in some exports. */
export function endsLinesWithCr(text: string): boolean {
  return text.includes('\r') && !text.includes('\n')
}

/** A CR inside a line would be dropped with the other control characters, and join what it keeps apart. */
export function showReturns(line: string): string {
  return line.replaceAll('\r', '␍')
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

function usualLineEnd(text: string): LineEnd {
  return text.split('\r\n').length > text.split(/(?<!\r)\n/).length ? '\r\n' : '\n'
}

/**
 * Gives `text` the line ends of `old`, which it replaces. A line in both keeps its own end; a new line takes the
 * usual end of the lines it replaces, or else of `old`, or else `fallback`.
 */
export async function withLineEndsOf(old: string, text: string, fallback: LineEnd): Promise<string> {
  const end = old.includes('\n') ? usualLineEnd(old) : fallback
  const restyle = (part: string) => toLf(part).replaceAll('\n', end)
  if (restyle(old) === old) return restyle(text)

  const { diffArrays } = await import('diff')
  const oldLines = linesOf(old)
  const changes = diffArrays(oldLines.map(toLf), linesOf(text).map(toLf), { maxEditLength: MAX_COMPARED_CHANGES })
  if (!changes) return restyle(text)
  let result = ''
  let replaced = ''
  for (const { added, removed, value } of changes) {
    const lines = (added ? value : oldLines.splice(0, value.length)).join('')
    if (added) result += lines.replaceAll('\n', replaced.includes('\n') ? usualLineEnd(replaced) : end)
    else if (!removed) result += lines
    replaced = removed ? lines : ''
  }
  return result
}

/** Replaces each `target`, given with LF ends, and leaves all other characters of `text` as they are. */
export async function replaceAcrossLineEnds(text: string, target: string, replacement: string): Promise<string> {
  let at = 0
  const take = (lengthWithLf: number) => {
    const start = at
    for (let n = 0; n < lengthWithLf; n++) at += text[at] === '\r' && text[at + 1] === '\n' ? 2 : 1
    return text.slice(start, at)
  }

  const usual = usualLineEnd(text)
  let result = ''
  for (const before of toLf(text).split(target).slice(0, -1)) {
    result += take(before.length) + (await withLineEndsOf(take(target.length), replacement, usual))
  }
  return result + text.slice(at)
}
