import './diff.css'
import { type ReactNode, useMemo, useState } from 'react'
import { t } from '../../api/preferences'
import { Code } from './code'
import { coloured, type Piece, useHighlight } from './highlight'
import { type Line, linesOf } from './patch'
import { changedWords, type Stretch } from './words'

export interface DiffProps {
  /** A unified diff of one file, with or without its header. Any other text is shown as it is. */
  patch: string
  /** Chooses the highlighting. */
  path?: string
  /** How many lines show before the rest is asked for. */
  fold?: number
}

const MORE_LINES = 1000
const SIGNS = { added: '+', removed: '−', same: '', gap: '⋯' }

export function Diff({ patch, path, fold = 200 }: DiffProps): ReactNode {
  const all = useMemo(() => linesOf(patch), [patch])
  const [limit, setLimit] = useState(fold)
  const lines = useMemo(() => all.slice(0, limit), [all, limit])
  const words = useMemo(() => changedWords(lines), [lines])
  const colours = useColours(lines, path)
  if (all.length === 0) return patch.trim() && <Code text={patch} wrap />
  const rest = all.length - lines.length
  const digits = String(lines.reduce((most, { before = 0, after = 0 }) => Math.max(most, before, after), 0)).length
  return (
    <div className="diff" style={{ ['--digits' as string]: digits }}>
      {lines.map((line, index) => (
        <div key={index} className="diff-line" data-kind={line.kind}>
          <span>{line.before}</span>
          <span>{line.after}</span>
          <span>{SIGNS[line.kind]}</span>
          <code>
            {marked(line, colours.get(line) ?? [], words.get(line))}
            {line.lacksNewline && <small>{t('no newline at the end', '末尾没有换行符')}</small>}
          </code>
        </div>
      ))}
      {rest > 0 && (
        <button type="button" className="diff-more" onClick={() => setLimit(limit + MORE_LINES)}>
          {t(`Show more (${rest} ${rest === 1 ? 'line' : 'lines'} left)`, `显示更多（还有 ${rest} 行）`)}
        </button>
      )}
    </div>
  )
}

/** As in "+3 −1". */
export function DiffCount({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="diff-count">
      {added > 0 && <span data-tone="success">+{added}</span>}{' '}
      {removed > 0 && <span data-tone="danger">−{removed}</span>}
    </span>
  )
}

/** Each side of each hunk is highlighted as one text, so that a comment or a string may span lines. */
function useColours(lines: Line[], path?: string): Map<Line, Piece[]> {
  const sides = useMemo(() => {
    const hunks: Line[][] = [[]]
    for (const line of lines) line.kind === 'gap' ? hunks.push([]) : hunks.at(-1)?.push(line)
    return hunks.flatMap((hunk) => ['added', 'removed'].map((other) => hunk.filter(({ kind }) => kind !== other)))
  }, [lines])
  const texts = useMemo(() => sides.map((side) => side.map(({ text }) => text).join('\n')), [sides])
  const pieces = useHighlight(texts, path)
  return useMemo(() => {
    const entries = sides.flatMap((side, index) => {
      const rows = byLine(pieces[index] ?? [])
      return side.map((line, row): [Line, Piece[]] => [line, rows[row] ?? []])
    })
    return new Map(entries)
  }, [sides, pieces])
}

function byLine(pieces: Piece[]): Piece[][] {
  const rows: Piece[][] = [[]]
  for (const { text, kind } of pieces) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) rows.push([])
      if (part) rows.at(-1)?.push({ text: part, kind })
    }
  }
  return rows
}

function marked({ kind }: Line, pieces: Piece[], stretches?: Stretch[]): ReactNode {
  if (!stretches) return coloured(pieces)
  const Mark = kind === 'added' ? 'ins' : 'del'
  let end = 0
  return stretches.map(({ length, isChanged }, index) => {
    end += length
    const content = coloured(slice(pieces, end - length, end))
    return isChanged && length > 0 ? <Mark key={index}>{content}</Mark> : content
  })
}

function slice(pieces: Piece[], start: number, end: number): Piece[] {
  let at = 0
  return pieces.flatMap(({ text, kind }) => {
    const part = text.slice(Math.max(0, start - at), Math.max(0, end - at))
    at += text.length
    return part ? { text: part, kind } : []
  })
}
