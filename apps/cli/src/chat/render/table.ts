import { visibleWidth } from '@earendil-works/pi-tui'
import { renderInline } from './inline'
import { style } from './style'
import { wrapStyled } from './text'

/** The columns are measured on this many rows, so that a longer table need not wait for its end. */
const MEASURED_ROWS = 16
/** With less room for a column, each row is shown as a record. */
const MIN_COLUMN = 8
const GAP = ' │ '

export interface Table {
  header: string[]
  /** The cells of the row of dashes, whose colons give the alignment. */
  rules: string[]
  /** Not shown yet. */
  rows: string[][]
  /** What each column would like. Set once the header is shown. */
  wanted?: number[]
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, '')
  // Models often leave a bar in a code span unescaped.
  const guarded = inner.replace(/`[^`]*`/g, (span) => span.replace(/\\?\|/g, '\\|'))
  return guarded.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'))
}

function renderCell(cell: string): string {
  return renderInline(cell.replace(/<br ?\/?>/gi, '\n'))
}

/** Nothing if these two lines do not start a table. */
export function startTable(first: string, second: string): Table | undefined {
  const [header, rules] = [cellsOf(first), cellsOf(second)]
  if (!second.includes('|') || header.length !== rules.length) return undefined
  if (!rules.every((rule) => /^:?-+:?$/.test(rule))) return undefined
  return { header: header.map((cell) => style.bold(renderCell(cell))), rules, rows: [] }
}

export function addRow(table: Table, line: string, width: number): string[] {
  const cells = cellsOf(line)
  // A bar that was not escaped makes too many cells, and their text must not be lost.
  const last = cells.splice(table.header.length - 1).join(' | ')
  table.rows.push([...cells, last].map(renderCell))
  return table.wanted || table.rows.length >= MEASURED_ROWS ? flushTable(table, width) : []
}

export function flushTable(table: Table, width: number): string[] {
  const { header } = table
  const [rows, isStart] = [table.rows.splice(0), !table.wanted]
  table.wanted ??= header.map((_, column) =>
    Math.max(2, ...[header, ...rows].flatMap((row) => (row[column] ?? '').split('\n').map(visibleWidth))),
  )
  const widths = share(table.wanted, width - GAP.length * (header.length - 1))
  if (widths.some((given, column) => given < Math.min(MIN_COLUMN, table.wanted?.[column] ?? 0))) {
    if (isStart && rows.length === 0) return wrapStyled(header.join(GAP), width)
    return rows.flatMap((row) => record(header, row, width))
  }
  const rule = style.dim(widths.map((given) => '─'.repeat(given)).join('─┼─'))
  const draw = (row: string[]): string[] => drawRow(row, widths, table.rules)
  return [...(isStart ? [...draw(header), rule] : []), ...rows.flatMap(draw)]
}

/** Narrow columns get what they want, and the wide ones share the rest. */
function share(wanted: number[], room: number): number[] {
  const widths = [...wanted]
  const narrowestFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b)
  let left = room
  for (const [index, [column, wish]] of narrowestFirst.entries()) {
    const given = Math.min(wish, Math.floor(left / (wanted.length - index)))
    widths[column] = given
    left -= given
  }
  return widths
}

function drawRow(row: string[], widths: number[], rules: string[]): string[] {
  const cells = widths.map((width, column) => wrapStyled(row[column] ?? '', width))
  return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
    widths
      .map((width, column) => align(cells[column]?.[line] ?? '', width, rules[column] ?? ''))
      .join(GAP.replace('│', style.dim))
      .trimEnd(),
  )
}

function align(text: string, width: number, rule: string): string {
  const spare = Math.max(0, width - visibleWidth(text))
  const before = rule.endsWith(':') ? Math.floor(spare / (rule.startsWith(':') ? 2 : 1)) : 0
  return ' '.repeat(before) + text + ' '.repeat(spare - before)
}

function record(header: string[], row: string[], width: number): string[] {
  const fields = row.flatMap((cell, column) => wrapStyled(`${header[column]}: ${cell}`, width))
  return [...fields, style.dim('─'.repeat(Math.min(width, 3)))]
}
