import { addUsage, noUsage, type SessionLog, Timeline, type Usage } from '@cinch/core'
import { Outline } from './outline'
import type { Span, Spans } from './spans'
import type { Miss, Step } from './steps'

/** A stretch of the timeline's clock. */
export interface Range {
  from: number
  to: number
}

/** A span as it is drawn. Those too narrow to tell apart become one, of `count`. */
export interface Bar extends Span {
  to: number
  count: number
  isOpen: boolean
  isUndone: boolean
  turn: number
}

/** The steps from `first` to `last` in a chart. `seq` is the one with the largest prompt. */
export interface Column {
  seq: number
  first: number
  last: number
  usage: Usage
  peak: number
  contextWindow?: number
  costSoFar?: number
  isCompacted: boolean
}

export interface Totals extends Readonly<Spans['spent']> {
  turns: number
  undoneTurns: number
  steps: number
  /** The median. */
  firstTokenMs?: number
  usage: Usage
  unpriced: number
  reportsCache: boolean
}

export interface Overview {
  totals: Totals
  /** Of the whole timeline. */
  length: number
  range: Range
  /** The turns to either side of the range. */
  previous?: Range
  next?: Range
  bars: Bar[]
  columns: Column[]
  /** The latest in the range, of `missCount`. */
  misses: (Miss & { seq: number; step: number })[]
  missCount: number
}

const BARS_PER_TRACK = 200
const MAX_COLUMNS = 120
const MAX_MISSES = 200

/** Its size does not grow with the session's. */
export async function overviewOf(log: SessionLog, asked?: Range): Promise<Overview> {
  const outline = await Outline.of(log)
  const timeline = await Timeline.of(log.store, log.id, Infinity)
  const length = Math.max(1, (await log.store.isLeased(log.id)) ? outline.spans.now : outline.spans.clock)
  const range = asked ?? { from: 0, to: length }
  const turns = outline.spans.all.filter(({ lane }) => lane === 'turn')
  const rangeOf = (turn?: Span): Range | undefined =>
    turn && { from: turn.from, to: Math.max(turn.from + 1, turn.to ?? length) }
  const steps = outline.steps.all.filter(({ at, usage }) => usage && (!asked || (at >= range.from && at < range.to)))
  const missed = steps.filter((step) => outline.steps.missOf(step))
  return {
    totals: totalsOf(outline, turns, timeline),
    length,
    range,
    previous: rangeOf(turns.findLast(({ from }) => !asked || from < range.from)),
    next: rangeOf(turns.find(({ from }) => !asked || from > range.from)),
    bars: barsOf(outline, timeline, range, length),
    columns: columnsOf(steps),
    misses: missed.slice(-MAX_MISSES).map(({ miss, seq, number }) => ({ ...(miss as Miss), seq, step: number })),
    missCount: missed.length,
  }
}

function totalsOf({ spans, steps, usage, unpriced }: Outline, turns: Span[], timeline: Timeline): Totals {
  const waits = Float64Array.from(steps.all.flatMap((step) => step.firstTokenMs ?? [])).sort()
  const standing = turns.filter(({ seq }) => timeline.has(seq)).length
  return {
    ...spans.spent,
    turns: standing,
    undoneTurns: turns.length - standing,
    steps: steps.all.length,
    firstTokenMs: waits[waits.length >> 1],
    usage,
    unpriced,
    reportsCache: steps.reportsCache,
  }
}

function barsOf(outline: Outline, timeline: Timeline, range: Range, length: number): Bar[] {
  const grain = (range.to - range.from) / BARS_PER_TRACK
  const bars: Bar[] = []
  const latest = new Map<string, Bar>()
  for (const span of outline.spans.all) {
    const [from, to] = [span.from, span.to ?? length]
    if (!overlaps({ from, to }, range, length)) continue
    const last = latest.get(span.lane + span.track)
    if (last && to - last.from < grain) {
      Object.assign(last, { to: Math.max(to, last.to), count: last.count + 1, failed: last.failed || span.failed })
      continue
    }
    const [isOpen, isUndone] = [span.to === undefined, !timeline.has(span.seq)]
    const bar = { ...span, to, isOpen, isUndone, count: 1, turn: outline.markAt(span.seq).turn }
    latest.set(span.lane + span.track, bar)
    bars.push(bar)
  }
  return bars
}

/** Turns touch, so what lies on the edge between two belongs to the later one. */
function overlaps({ from, to }: Range, range: Range, length: number): boolean {
  return (from < range.to || range.to >= length) && (to > range.from || from >= range.from)
}

function columnsOf(steps: Step[]): Column[] {
  const size = Math.ceil(steps.length / MAX_COLUMNS)
  const columns: Column[] = []
  for (const [index, step] of steps.entries()) {
    const { seq, number, usage, contextWindow, costSoFar } = step
    if (index % size === 0)
      columns.push({ seq, first: number, last: number, usage: noUsage(), peak: 0, isCompacted: false })
    const column = columns.at(-1) as Column
    addUsage(column.usage, usage)
    Object.assign(column, { last: number, costSoFar })
    if (usage && usage.input > column.peak) Object.assign(column, { seq, peak: usage.input, contextWindow })
    column.isCompacted ||= step.isCompacted === true
  }
  return columns
}
