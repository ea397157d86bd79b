export interface Line {
  kind: 'same' | 'added' | 'removed' | 'gap'
  text: string
  /** Its numbers in the old file and the new. */
  before?: number
  after?: number
  lacksNewline?: boolean
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/
/** How the file tools show a change that is too large to compare. */
const REPLACEMENT = /^All of .* becomes:\n/

/** Nothing for a text that is no patch. A tool's result may hold one that is cut short, so counts are not checked. */
export function linesOf(patch: string): Line[] {
  const rows = patch.replace(/\n$/, '').split('\n')
  if (REPLACEMENT.test(patch)) return rows.slice(1).map((text, index) => ({ kind: 'added', text, after: index + 1 }))
  const first = rows.findIndex((row) => HUNK.test(row))
  if (first < 0 || !rows.slice(0, first).every((row) => /^(---|\+\+\+|===|Index:|diff|index|new|deleted)/.test(row))) {
    return []
  }
  const lines: Line[] = []
  let [before, after] = [0, 0]
  for (const row of rows.slice(first)) {
    const [hunk, text, last] = [HUNK.exec(row), row.slice(1), lines.at(-1)]
    if (hunk) {
      ;[before, after] = [Number(hunk[1]), Number(hunk[2])]
      if (last) lines.push({ kind: 'gap', text: '' })
    } else if (row.startsWith('+')) lines.push({ kind: 'added', text, after: after++ })
    else if (row.startsWith('-')) lines.push({ kind: 'removed', text, before: before++ })
    else if (row.startsWith('\\ ') && last) last.lacksNewline = true
    else lines.push({ kind: 'same', text: row.replace(/^ /, ''), before: before++, after: after++ })
  }
  return withoutCommonCr(lines)
}

/** A carriage return is worth showing only where lines differ in having one. */
function withoutCommonCr(lines: Line[]): Line[] {
  const isCommon = lines.every(({ kind, text, lacksNewline }) => kind === 'gap' || lacksNewline || text.endsWith('\r'))
  return isCommon ? lines.map((line) => ({ ...line, text: line.text.replace(/\r$/, '') })) : lines
}

export function countChanges(patch: string): { added: number; removed: number } {
  const lines = linesOf(patch)
  const count = (wanted: Line['kind']): number => lines.filter(({ kind }) => kind === wanted).length
  return { added: count('added'), removed: count('removed') }
}
