import { oneLine, printable, type SessionEvent, type SessionLog, Timeline, valuesOf } from '@cinch/core'
import { callOf, lastUpTo, Outline } from './outline'
import { paced } from './paced'

export const KINDS = ['input', 'model', 'tools', 'person', 'context', 'session'] as const
export type Kind = (typeof KINDS)[number]
export type Filter = Kind | 'all' | 'problems'

export interface Line {
  seq: number
  type: string
  kind: Kind
  time: number
  turn: number
  step?: number
  /** Its call's tool, or those that a reply calls. */
  tool?: string
  text: string
  /** For an event that ends a request or a call. */
  ms?: number
  isProblem: boolean
  isUndone: boolean
}

/** The matches up to the event `upTo`, from where the search goes on. */
export interface Found {
  seqs: number[]
  upTo: number
}

const EVENTS_PER_SEARCH = 5000
const LINE_LENGTH = 200
const LEAD_LENGTH = 24
const FAMILIES = new Map<string | undefined, Kind>([
  ['input', 'input'],
  ['step', 'model'],
  ['model', 'model'],
  ['tool', 'tools'],
  ['approval', 'person'],
  ['prompt', 'context'],
  ['context', 'context'],
])

/** The store's index is no use here: it leaves out undone events and most types. */
export async function find(log: SessionLog, after: number, filter: Filter, query: string): Promise<Found> {
  const [outline, words] = [await Outline.of(log), wordsOf(query)]
  const found: Found = { seqs: [], upTo: Math.min(log.head.seq, after + EVENTS_PER_SEARCH) }
  for await (const event of paced(log.read(after))) {
    if (event.seq > found.upTo) break
    if (filter === 'problems' ? !isProblem(event) : filter !== 'all' && filter !== kindOf(event)) continue
    const tool = toolsOf(event, outline)
    const text = words.length > 0 ? fold([event.type, tool, ...valuesOf(event.data)].join('\n')) : ''
    if (words.every((word) => text.includes(word))) found.seqs.push(event.seq)
  }
  return found
}

export async function linesOf(log: SessionLog, seqs: number[], query: string): Promise<Line[]> {
  const [outline, timeline] = [await Outline.of(log), await Timeline.of(log.store, log.id, Infinity)]
  const lines: Line[] = []
  for await (const event of paced(eventsAt(log, seqs))) {
    const { seq, type, time } = event
    lines.push({
      seq,
      type,
      time,
      kind: kindOf(event),
      turn: outline.markAt(seq).turn,
      step: lastUpTo(outline.steps.all, seq)?.number,
      tool: toolsOf(event, outline),
      text: printable(passageOf(event, wordsOf(query)[0])),
      ms: durationOf(event, outline),
      isProblem: isProblem(event),
      isUndone: !timeline.has(seq),
    })
  }
  return lines
}

export async function* eventsAt(log: SessionLog, seqs: number[]): AsyncGenerator<SessionEvent> {
  for (const seq of seqs) {
    const [row] = await log.store.read(log.id, seq - 1, 1)
    if (row?.seq === seq) yield { ...row, session: log.id, data: JSON.parse(row.data) } as SessionEvent
  }
}

function toolsOf(event: SessionEvent, { calls }: Outline): string | undefined {
  if (event.type !== 'model/reply') return calls.get(callOf(event))?.tool
  return event.data.parts.flatMap((part) => (part.type === 'call' && calls.get(part.id)?.tool) || []).join(', ')
}

function durationOf(event: SessionEvent, { calls, spans, steps }: Outline): number | undefined {
  const { type, seq } = event
  const endsStep = type === 'model/reply' || type === 'model/failed'
  if (!endsStep && type !== 'tool/result' && type !== 'approval/decided') return undefined
  const lane = type === 'tool/result' ? 'tools' : 'person'
  const opens = (at: number): boolean =>
    at < seq && lastUpTo(spans.all, at)?.seq === at && lastUpTo(spans.all, at)?.lane === lane
  const began = endsStep ? lastUpTo(steps.all, seq)?.seq : calls.get(callOf(event))?.seqs.findLast(opens)
  const span = lastUpTo(spans.all, began ?? 0)
  return span?.seq === began ? span?.ms : undefined
}

function kindOf({ type }: SessionEvent): Kind {
  return FAMILIES.get(type.split('/')[0]) ?? 'session'
}

function isProblem({ type, data }: SessionEvent): boolean {
  if (type === 'tool/result') return Boolean(data.error)
  if (type === 'turn/end') return data.outcome !== 'done' && data.outcome !== 'cancelled'
  return type.endsWith('/failed') || type === 'session/notice'
}

/** The event's gist, or the place where `word` is if the gist does not show it soon. */
function passageOf(event: SessionEvent, word = ''): string {
  const gist = oneLine(gistOf(event), LINE_LENGTH)
  if (fold(gist.slice(0, 2 * LEAD_LENGTH)).includes(word)) return gist
  const text = valuesOf(event.data).find((value) => fold(value).includes(word))
  if (!text) return gist
  // Folding may change a text's length, and then only the normalised one has the word at that index.
  const shown = fold(text).length === text.length ? text : text.normalize('NFKC')
  const start = Math.max(0, fold(text).indexOf(word) - LEAD_LENGTH)
  return (start > 0 ? '…' : '') + oneLine(shown.slice(start), LINE_LENGTH).toWellFormed()
}

/** Only what the event holds, since the words around it are the page's to translate. */
function gistOf({ type, data }: SessionEvent): string {
  if (type === 'model/reply') {
    const texts = data.parts.filter((part) => part.type !== 'call')
    return (texts.find((part) => part.type === 'text') ?? texts[0])?.text ?? ''
  }
  if (type === 'tool/call') return data.malformed ?? valuesOf(data.args).join(' ')
  if (type === 'child/progress') return [data.name, data.doing].filter(Boolean).join(': ')
  if (type === 'prompt/epoch') return data.reason
  if (type === 'turn/end') return data.outcome
  if (type === 'approval/decided') return data.decision
  if (type === 'session/rewound') return `→ #${data.to}`
  if (type === 'session/created') return data.profile.cwd
  if (type === 'session/configured') return JSON.stringify(data)
  const { summary, text, message, title, problem, path, command }: Record<string, unknown> = { ...data }
  return [summary, text, message, title, problem, path, command].find((value) => typeof value === 'string') ?? ''
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

function wordsOf(query: string): string[] {
  return fold(query).split(/\s+/).filter(Boolean)
}
