import {
  addUsage,
  noUsage,
  oneLine,
  type Projection,
  type SessionEvent,
  type TurnOutcome,
  type Usage,
  usageOf,
} from '@cinch/core'

/** A stretch of a turn. An open one has no `to`. */
export interface Stint {
  kind: 'working' | 'asking' | 'delegating'
  from: number
  to?: number
}

export interface Moment {
  seq: number
  time: number
  kind: 'prompt' | 'message' | 'asked' | 'allowed' | 'denied' | 'ended'
  text: string
  /** The session that sent a message. */
  from?: string
  outcome?: TurnOutcome
}

/** What one session has done. */
export interface Work {
  own: Usage
  /** With its descendants. */
  total: Usage
  model?: string
  doing?: string
  /** Its own latest request. A root's log holds its descendants' too. */
  asked?: { call: string; summary: string }
  stints: Stint[]
  moments: Moment[]
}

const MAX_KEPT = 100
const TEXT_LENGTH = 240

export const work: Projection<Work> = {
  name: 'tree-work',
  version: 1,
  init: () => ({ own: noUsage(), total: noUsage(), stints: [], moments: [] }),
  apply(state, event) {
    const { type, data, seq, time } = event
    addUsage(state.total, usageOf(event))
    if (type !== 'child/progress') addUsage(state.own, usageOf(event))
    if (type === 'model/reply') state.model = data.model
    if (type === 'turn/start') state.doing = undefined
    if (type === 'tool/call') {
      const subject = Object.values(data.args).find((value) => typeof value === 'string')
      state.doing = oneLine(`${data.name} ${subject ?? ''}`, TEXT_LENGTH)
    }
    if (type === 'approval/asked' && !data.from)
      state.asked = { call: data.call, summary: oneLine(`${data.tool} ${data.summary}`, TEXT_LENGTH) }

    const moment = momentOf(event, state)
    if (moment) keep(state.moments, { ...moment, seq, time })
    const kind = stintAfter(event, state)
    if (kind) changeStint(state.stints, kind, time)
  },
}

function momentOf({ type, data }: SessionEvent, { asked }: Work): Omit<Moment, 'seq' | 'time'> | undefined {
  if (type === 'input/queued' && (data.from || !data.automatic))
    return { kind: data.from ? 'message' : 'prompt', from: data.from?.session, text: oneLine(data.text, TEXT_LENGTH) }
  if (type === 'turn/end') return { kind: 'ended', outcome: data.outcome, text: '' }
  if (type === 'approval/asked' && asked?.call === data.call) return { kind: 'asked', text: asked.summary }
  if (type === 'approval/decided' && asked?.call === data.call)
    return { kind: data.decision === 'deny' ? 'denied' : 'allowed', text: asked.summary }
  return undefined
}

function stintAfter({ type, data }: SessionEvent, { asked }: Work): Stint['kind'] | 'none' | undefined {
  if (type === 'turn/start' || type === 'step/start' || type === 'tool/start') return 'working'
  if (type === 'approval/asked' && asked?.call === data.call) return 'asking'
  if (type === 'tool/parked') return 'delegating'
  return type === 'turn/end' ? 'none' : undefined
}

function changeStint(stints: Stint[], kind: Stint['kind'] | 'none', time: number): void {
  const open = stints.at(-1)?.to === undefined ? stints.at(-1) : undefined
  if (open?.kind === kind) return
  if (open) open.to = time
  if (kind !== 'none') keep(stints, { kind, from: time })
}

function keep<Item>(items: Item[], item: Item): void {
  if (items.push(item) > MAX_KEPT) items.shift()
}
