import type { Mode, SessionEvents, Tier, Todo, UsageReport } from '@cinch/core'
import { visibleWidth } from '@earendil-works/pi-tui'
import { clip } from './lines'
import { style } from './render/style'

export interface Standing {
  model: string
  mode: Mode
  tier: Tier
  usage?: UsageReport
  todos: Todo[]
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
export const SPIN_MS = 100
const MAX_TODOS = 5
const MAX_QUEUED = 3
const MAX_CHILDREN = 8

/** When it is too wide, the parts with the highest rank go first. */
export function statusLine({ model, mode, tier, usage, todos }: Standing, width: number): string {
  const { dim, accent, yellow, red } = style
  const used = usage ? usage.context.used / usage.context.window : 0
  const cost = usage?.session.cost
  const done = todos.filter(({ status }) => status === 'done').length
  const parts = [
    { rank: 3, text: dim(clip(width < 100 ? model.replace(/^.*\//, '') : model, 40)) },
    { rank: 1, text: (mode === 'auto' ? dim : accent)(mode) },
    { rank: tier === 'danger-full-access' ? 0 : 5, text: (tier === 'danger-full-access' ? red : dim)(tier) },
    { rank: 2, text: usage && (used > 0.8 ? yellow : dim)(`ctx ${percent(used)}`) },
    { rank: 7, text: usage?.session.input && dim(`cache ${percent(usage.cacheHitRate)}`) },
    { rank: 4, text: cost !== undefined && dim(`$${cost.toFixed(cost < 1 ? 3 : 2)}`) },
    { rank: 6, text: todos.length > 0 && dim(`to-do ${done}/${todos.length}`) },
  ]
  for (let limit = parts.length; ; limit--) {
    const shown = parts.filter(({ rank, text }) => text && rank <= limit).map(({ text }) => text)
    const line = `  ${shown.join(dim(' · '))}`
    if (limit <= 1 || visibleWidth(line) <= width) return line
  }
}

export function activityLine(what: string, since: number, hint: string): string {
  const seconds = Math.max(0, Math.floor((Date.now() - since) / 1000))
  const time = seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`
  const frame = SPINNER.charAt(Math.floor(Date.now() / SPIN_MS) % SPINNER.length)
  return `${style.accent(frame)} ${what} ${style.dim(`${time} · ${hint}`)}`
}

/** The items around the first that is open, or between turns that one alone. */
export function todoLines(todos: Todo[], width: number, hasTurn: boolean): string[] {
  const open = todos.findIndex(({ status }) => status !== 'done')
  if (open < 0) return []
  const first = Math.max(0, Math.min(open - 1, todos.length - MAX_TODOS))
  const shown = hasTurn ? todos.slice(first, first + MAX_TODOS) : todos.slice(open, open + 1)
  return shown.map(({ text, status }) => {
    const line = clip(text, width - 4)
    return { done: style.dim(`  ✓ ${line}`), in_progress: style.accent(`  ▸ ${line}`), pending: `  · ${line}` }[status]
  })
}

export function childLines(busy: Record<string, string>, doing: Map<string, string>, width: number): string[] {
  const lines = Object.entries(busy).map(([id, name]) => {
    const who = clip(name, Math.floor(width / 3))
    return `  ${style.accent('↳')} ${who} ${style.dim(clip(doing.get(id) ?? 'working', width - 6 - visibleWidth(who)))}`
  })
  const hidden = lines.splice(MAX_CHILDREN).length
  return hidden > 0 ? [...lines, style.dim(`    and ${hidden} more`)] : lines
}

export function queueLines(prompts: SessionEvents['input/queued'][], width: number): string[] {
  if (prompts.length === 0) return []
  const rows = prompts.slice(-MAX_QUEUED).map(({ text, steer }) => {
    return `  ${style.dim(steer ? '↳ next step' : '↳ next turn')}  ${clip(text, width - 15)}`
  })
  return [...rows, style.dim(`    ${prompts.length} waiting · ↑ takes the last one back`)]
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`
}
