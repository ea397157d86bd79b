import { stripVTControlCharacters } from 'node:util'
import { type Call, count, headOf, isRecord, type SessionEvents, tailOf } from '@cinch/core'
import { clip, indent, markBreaks } from '../lines'
import { renderDiff } from '../render/diff'
import { type Paint, style } from '../render/style'
import { wrap } from '../render/text'

type Result = SessionEvents['tool/result']

export interface CallRow extends Call {
  summary?: string
  /** The end of what it has printed. Only a call that has started has it. */
  output?: string
  /** An approval has shown its diff. */
  isPreviewed?: boolean
}

const OUTPUT_LINES = 4
const OUTPUT_LENGTH = 4000
const DIFF_LINES = 16
const MARGIN = 4

export function labelOf({ name, summary, args }: CallRow): string {
  return `${name} ${summary ?? JSON.stringify(args)}`
}

export function addOutput(row: CallRow, text: string): void {
  row.output = tailOf((row.output ?? '') + text, OUTPUT_LENGTH)
}

export function runningRow(row: CallRow, width: number): string[] {
  return [heading(row, style.accent('○'), width), ...underneath(lastLines(row.output ?? '', width))]
}

export function finishedRow(row: CallRow, result: Result, width: number): string[] {
  const { text, error } = result
  const patch = patchOf(result)
  if (error) return [heading(row, style.red('✗'), width), ...underneath(excerpt(explain(result), width, style.red))]
  const mark = style.green('●')
  if (patch) return [heading(row, mark, width, tally(patch)), ...(row.isPreviewed ? [] : shortDiff(patch, width))]
  if (row.name === 'bash') return [heading(row, mark, width), ...underneath(excerpt(text, width, style.dim))]
  const lines = linesIn(text)
  return [heading(row, mark, width, lines > 1 && row.name !== 'todo' ? count(lines, 'line') : '')]
}

export function expandedRow(row: CallRow, result: Result, width: number): string[] {
  const patch = patchOf(result)
  const body = patch ? renderDiff(patch, width - MARGIN) : wrap(result.text.trimEnd(), width - MARGIN)
  const label = wrap(labelOf(row), width - 2).map((line) => style.bold(line))
  return [...indent(label, `${style.accent('▾')} `), ...underneath(body)]
}

function heading(row: CallRow, mark: string, width: number, aside = ''): string {
  const [name = '', ...rest] = clip(markBreaks(labelOf(row)), width - MARGIN - aside.length).split(' ')
  return `${mark} ${style.bold(name)} ${rest.join(' ')}${aside && style.dim(`  ${aside}`)}`
}

/** A refusal's code and its advice are for the model. */
function explain({ text, error }: Result): string {
  return error === 'DENIED' ? text.replace(/^DENIED: | Do not work around this.*/gs, '') : text
}

function underneath(lines: string[]): string[] {
  return lines.map((line) => `  ${style.dim('│')} ${line}`)
}

/** Of a line that was overwritten, as a progress bar's is, only the last state shows. */
function lastLines(text: string, width: number, paint: Paint = style.dim): string[] {
  const lines = stripVTControlCharacters(tailOf(text, OUTPUT_LENGTH)).trimEnd().split('\n').slice(-OUTPUT_LINES)
  const shown = lines.map((line) => headOf(line.trimEnd().split('\r').at(-1) ?? '', 3 * width))
  const rows = text.trim() ? wrap(shown.join('\n'), width - MARGIN) : []
  return rows.slice(-OUTPUT_LINES).map((line) => paint(line))
}

function excerpt(text: string, width: number, paint: Paint): string[] {
  const hidden = linesIn(text) - OUTPUT_LINES
  return [...(hidden > 0 ? [more(hidden)] : []), ...lastLines(text, width, paint)]
}

function shortDiff(patch: string, width: number): string[] {
  const hidden = linesIn(patch) - DIFF_LINES
  const start = patch.split('\n', DIFF_LINES).map((line) => headOf(line, 2 * width))
  return underneath([...renderDiff(start.join('\n'), width - MARGIN), ...(hidden > 0 ? [more(hidden)] : [])])
}

function more(lines: number): string {
  return style.dim(`… ${count(lines, 'more line')} (ctrl+o)`)
}

function linesIn(text: string): number {
  return text.trimEnd().split('\n').length
}

function patchOf({ meta }: Result): string | undefined {
  if (!isRecord(meta) || typeof meta.patch !== 'string') return undefined
  return meta.patch.slice(Math.max(0, meta.patch.search(/^@@/m)))
}

function tally(patch: string): string {
  return `+${patch.match(/^\+/gm)?.length ?? 0} −${patch.match(/^-/gm)?.length ?? 0}`
}
