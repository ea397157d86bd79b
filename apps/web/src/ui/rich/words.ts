import { diffArrays } from 'diff'
import type { Line } from './patch'

/** A stretch of a line, and whether the other side lacks it. */
export interface Stretch {
  length: number
  isChanged: boolean
}

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+|[ \t]+|./gsu
const MAX_RUN_LENGTH = 20_000
const MAX_EDITS = 200
/** A line that keeps less of itself reads better with no marks. */
const MIN_KEPT = 0.25

/** Compares each run of removed lines with the added ones that follow it. */
export function changedWords(lines: Line[]): Map<Line, Stretch[]> {
  const runs: Line[][] = [[]]
  for (const line of lines) {
    if (line.kind === 'added' || line.kind === 'removed') runs.at(-1)?.push(line)
    else runs.push([])
  }
  return new Map(runs.flatMap(compare))
}

function compare(run: Line[]): [Line, Stretch[]][] {
  const [removed, added] = [run.filter(({ kind }) => kind === 'removed'), run.filter(({ kind }) => kind === 'added')]
  if (removed.length === 0 || added.length === 0) return []
  // Line by line is both quicker and clearer, where the lines pair up.
  if (removed.length === added.length && run.length > 2) {
    return removed.flatMap((line, index) => compare([line, added[index] as Line]))
  }
  const [before, after] = [removed, added].map((side) => side.map(({ text }) => text).join('\n')) as [string, string]
  if (before.length + after.length > MAX_RUN_LENGTH) return []
  const parts = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], { maxEditLength: MAX_EDITS }) ?? []
  const stretches = (side: Line[], other: 'added' | 'removed'): [Line, Stretch[]][] => {
    const rows: Stretch[][] = [[]]
    for (const part of parts.filter((part) => !part[other])) {
      for (const [index, { length }] of part.value.join('').split('\n').entries()) {
        if (index > 0) rows.push([])
        rows.at(-1)?.push({ length, isChanged: part.added || part.removed })
      }
    }
    return side.flatMap((line, index) => (keepsEnough(line, rows[index] ?? []) ? [[line, rows[index] ?? []]] : []))
  }
  return [...stretches(removed, 'added'), ...stretches(added, 'removed')]
}

function keepsEnough({ text }: Line, stretches: Stretch[]): boolean {
  const changed = stretches.reduce((sum, { length, isChanged }) => sum + (isChanged ? length : 0), 0)
  return changed > 0 && (text.trim().length * (1 - MIN_KEPT) >= changed || changed <= 4)
}
