import { visibleWidth } from '@earendil-works/pi-tui'
import { highlight, type Syntax } from './highlight'
import { renderInline } from './inline'
import type { Piece } from './pieces'
import { style } from './style'
import { addRow, flushTable, startTable, type Table } from './table'
import { clean, wrapStyled } from './text'

// Blocks are read a line at a time, since a parser of whole blocks could not let go of a long one's first lines.

/** All that earlier lines mean for later ones. It is plain data, so the live tail can be tried on a copy. */
export interface Blocks {
  fence?: Syntax & { mark: string; quotes: number }
  table?: Table
  /** A line that is a table's header if a row of dashes follows. */
  header?: string
  /** A line of which only some pieces have come. */
  line?: Line
  isInList?: boolean
  /** Empty lines are held back, so that they collapse, and none starts or ends the text. */
  last?: 'text' | 'gap'
}

interface Line {
  kind: 'prose' | 'heading' | 'code'
  /** What stands before the next row, and before those after it. */
  lead: string
  hang: string
  /** The styled text of the row that is not full yet. */
  row: string
}

const QUOTES = /^(?: *> ?)*/
const MARKER = /^( *)(?:([-*+]|\d{1,9}[.)]) +)?/
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,}) *([\w+#-]*)/
const RULE = /^ *([-*_])(?: *\1){2,} *$/

/** The rows that this piece finishes. */
export function addPiece(blocks: Blocks, piece: Piece, width: number): string[] {
  const { endsLine } = piece
  const text = clean(endsLine ? piece.text.replace(/\r$/, '') : piece.text)
  if (blocks.line) return extend(blocks, blocks.line, { text, endsLine }, width)
  if (blocks.fence?.quotes && !/^ *>/.test(text)) blocks.fence = undefined
  if (blocks.fence) return addCode(blocks, blocks.fence, { text, endsLine }, width)

  const mayBeRow = endsLine && text.includes('|') && !/^ *(>|#+ |[-*+] [^|]|```|~~~)/.test(text)
  if (mayBeRow && blocks.table) return addRow(blocks.table, text, width)
  const table = mayBeRow && blocks.header !== undefined && startTable(blocks.header, text)
  if (table) {
    Object.assign(blocks, { table, header: undefined })
    return gapBefore(blocks)
  }
  const rows = release(blocks, width)
  if (mayBeRow) blocks.header = text
  else rows.push(...addLine(blocks, { text, endsLine }, width))
  return rows
}

/** The rows of what was held back for a table. */
export function release(blocks: Blocks, width: number): string[] {
  const { table, header } = blocks
  Object.assign(blocks, { table: undefined, header: undefined })
  if (table) return flushTable(table, width)
  return header === undefined ? [] : addLine(blocks, { text: header, endsLine: true }, width)
}

function gapBefore(blocks: Blocks): string[] {
  const rows = blocks.last === 'gap' ? [''] : []
  blocks.last = 'text'
  return rows
}

function addLine(blocks: Blocks, { text, endsLine }: Piece, width: number): string[] {
  if (!text.trim()) {
    blocks.last &&= 'gap'
    return []
  }
  if (RULE.test(text)) return [...gapBefore(blocks), style.dim('─'.repeat(Math.min(width, 40)))]
  const quote = QUOTES.exec(text)?.[0] ?? ''
  const quotes = quote.split('>').length - 1
  const [start = '', indent = '', marker] = MARKER.exec(text.slice(quote.length)) ?? []
  const body = text.slice(quote.length + start.length)
  blocks.isInList = Boolean(marker || (indent && blocks.isInList))

  const bullet = marker ? `${/\d/.test(marker) ? marker : '•'} ` : ''
  const margin = bars(quotes) + indent
  const line: Line = { kind: 'prose', lead: margin + bullet, hang: margin + ' '.repeat(bullet.length), row: '' }
  const [fence, heading] = [FENCE.exec(body), /^#{1,6} /.test(body)]
  if (fence) {
    blocks.fence = { mark: fence[1] ?? '', language: fence[2] ?? '', quotes }
    line.row = style.dim(body)
  } else if (heading) line.kind = 'heading'
  else if (indent.length >= 4 && !blocks.isInList) line.kind = 'code'
  return [...gapBefore(blocks), ...extend(blocks, line, { text: fence ? '' : body, endsLine }, width)]
}

/** Code has no border and no margin of its own, so that it can be copied from the screen. */
function addCode(blocks: Blocks, fence: NonNullable<Blocks['fence']>, piece: Piece, width: number): string[] {
  const code = piece.text.replace(new RegExp(`^(?: *> ?){0,${fence.quotes}}`), '')
  const isEnd = code.trim().startsWith(fence.mark) && /^(`+|~+)$/.test(code.trim())
  if (isEnd) blocks.fence = undefined
  // A line that wraps goes on under its own start.
  const indent = ' '.repeat(Math.min(code.search(/[^ ]|$/), Math.floor(width / 4)))
  const row = (isEnd ? style.dim(code) : highlight(code, fence)).replace(indent, '')
  const margin = bars(fence.quotes) + indent
  return extend(blocks, { kind: 'code', lead: margin, hang: margin, row }, { ...piece, text: '' }, width)
}

function bars(quotes: number): string {
  return style.dim('│ '.repeat(quotes))
}

function extend(blocks: Blocks, line: Line, { text, endsLine }: Piece, width: number): string[] {
  line.row +=
    line.kind === 'code' ? text : line.kind === 'heading' ? style.bold(renderInline(text)) : renderInline(text)
  // A margin that leaves too little room becomes part of the text.
  if (visibleWidth(line.hang) > width / 2)
    Object.assign(line, { row: line.lead.trimStart() + line.row, lead: '', hang: '' })
  const rows = wrapStyled(line.row, width - visibleWidth(line.hang))
  if (!endsLine) line.row = rows.pop() ?? ''
  blocks.line = endsLine ? undefined : line
  return rows.map((row) => {
    const { lead } = line
    line.lead = line.hang
    return lead + row
  })
}
