import { library } from './library'
import { type Paint, style } from './style'
import { clean, wrap, wrapStyled } from './text'

interface Line {
  sign: string
  text: string
  /** In the old file for a removed line, and otherwise in the new one. A remark has none. */
  number?: number
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/
const PAINTS: Record<string, Paint> = { '+': style.green, '-': style.red }
/** Chinese has no spaces, so each of its characters is a word. */
const WORD = /\w+| +|\P{M}\p{M}*|./gsu
const MAX_MARKED_LENGTH = 1000

/** One file's unified diff, less its header: long lines wrap, since an approval shows it. Any other text is shown as it is. */
export function renderDiff(patch: string, width: number): string[] {
  const lines = linesOf(patch)
  const digits = String(lines.reduce((most, { number = 0 }) => Math.max(most, number), 0)).length
  markWords(lines)
  return lines.flatMap(({ sign, text, number }) => {
    if (number === undefined) return wrap(text, width).map((row) => (sign ? style.dim(row) : row))
    const label = width < 24 ? '' : `${String(number).padStart(digits)} `
    const paint = PAINTS[sign] ?? String
    // Every row has the sign, so that a wrapped line cannot pass for an unchanged one.
    return wrapStyled(paint(text), Math.max(1, width - label.length - 1)).map(
      (row, index) => style.dim(index === 0 ? label : ' '.repeat(label.length)) + paint(sign) + row,
    )
  })
}

function linesOf(patch: string): Line[] {
  const lines: Line[] = []
  let next: { before: number; after: number } | undefined
  const rows = patch.replace(/\n$/, '').split('\n')
  // A carriage return is worth showing only where lines differ in having one.
  const isCrlf = rows.every((row) => row.endsWith('\r') || /^(@@|--- |\+\+\+ |\\|$)/.test(row))
  for (const row of rows) {
    const [hunk, sign = ' '] = [HUNK.exec(row), row[0]]
    const text = clean(isCrlf ? row.replace(/\r$/, '') : row)
    if (hunk) {
      if (next) lines.push({ sign: '@', text: '⋯' })
      next = { before: Number(hunk[1]), after: Number(hunk[2]) }
    } else if (next && '+- '.includes(sign)) {
      lines.push({ sign, text: text.slice(1), number: sign === '-' ? next.before : next.after })
      if (sign !== '+') next.before++
      if (sign !== '-') next.after++
    } else if (!/^(---|\+\+\+) /.test(row) || !patch.includes('\n@@ ')) lines.push({ sign: next ? '@' : '', text })
  }
  return lines
}

/** Pairs each run of removed lines with the added ones that follow it. */
function markWords(lines: Line[]): void {
  const signs = lines.map(({ sign }) => sign || '@').join('')
  for (const run of signs.matchAll(/(-+)(\+*)/g)) {
    const [, removed = '', added = ''] = run
    for (let offset = 0; offset < Math.min(removed.length, added.length); offset++) {
      const [before, after] = [lines[run.index + offset], lines[run.index + removed.length + offset]]
      if (before && after) markPair(before, after)
    }
  }
}

function markPair(before: Line, after: Line): void {
  const longest = Math.max(before.text.length, after.text.length)
  if (longest > MAX_MARKED_LENGTH) return
  const { diffArrays } = library<typeof import('diff')>('diff')
  const changes = diffArrays(before.text.match(WORD) ?? [], after.text.match(WORD) ?? [], { maxEditLength: 40 }) ?? []
  const parts = changes.map(({ added, removed, value }) => ({ added, removed, text: value.join('') }))
  const kept = parts.reduce((sum, { added, removed, text }) => sum + (added || removed ? 0 : text.trim().length), 0)
  // A line that keeps little of itself reads better with no marks.
  if (kept < longest / 4) return
  const side = (own: 'added' | 'removed'): string =>
    parts.map((part) => (part[own] ? style.inverse(part.text) : part.added || part.removed ? '' : part.text)).join('')
  before.text = side('removed')
  after.text = side('added')
}
