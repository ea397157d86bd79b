import { type Draft, type Projection, replyText, type SessionEvent } from '@cinch/core'
import type { Answer } from './answer'
import type { Args } from './claude-tools'
import type { HookEvent } from './settings'

export interface HookRun extends Pick<Answer, 'block' | 'ask' | 'stop' | 'updatedInput'> {
  event: HookEvent
  call?: string
  input?: number
}

declare module '@cinch/core' {
  interface SessionEvents {
    /** What the hooks of one event answered, so that they are not asked again. */
    'hook/ran': HookRun
  }
}

export interface HookedCall {
  name: string
  args: Args
  /** What its PreToolUse hooks said. */
  before?: HookRun
  started?: boolean
  result?: { text: string; error?: string }
}

interface HookState {
  isChild: boolean
  /** Why SessionStart is due, where the log can tell. */
  start?: 'startup' | 'fork' | 'compact'
  /** The prompt that opened the turn, until a step has shown it to the model. */
  opening?: number
  /** The inputs of this step that UserPromptSubmit has judged. */
  checked: number[]
  /** The calls of this step, until their last hooks have run. */
  calls: Record<string, HookedCall>
  /** How often a Stop hook has kept the agent going since a person last spoke. */
  stopBlocks: number
  /** Why a hook wants the turn to end. */
  stop?: string
  /** Why the opening prompt was dropped. */
  refusal?: string
  lastReply: string
  rewoundAt: number
}

export const hookState: Projection<HookState> = {
  name: 'hooks',
  version: 1,
  init: () => ({
    isChild: false,
    start: 'startup',
    checked: [],
    calls: {},
    stopBlocks: 0,
    lastReply: '',
    rewoundAt: 0,
  }),
  apply(state, event) {
    applyToSession(state, event)
    applyToTurn(state, event)
    applyToCalls(state, event)
    if (event.type === 'hook/ran') applyRun(state, event.data)
  },
}

/** The events that record an answer, and pass on what it has for the model. */
export function recordOf(about: Pick<HookRun, 'event' | 'call' | 'input'>, answer: Answer): Draft[] {
  const { block, ask, stop, updatedInput, context } = answer
  const ran: Draft = { type: 'hook/ran', data: { ...about, block, ask, stop, updatedInput } }
  return context ? [ran, { type: 'prompt/note', data: { text: `A ${about.event} hook says: ${context}` } }] : [ran]
}

function applyToSession(state: HookState, { type, data, seq }: SessionEvent): void {
  if (type === 'session/created') state.isChild = data.lineage !== undefined
  if (type === 'session/forked') state.start = 'fork'
  if (type === 'context/summarized') state.start = 'compact'
  if (type === 'session/rewound') state.rewoundAt = seq
}

function applyToTurn(state: HookState, { type, data }: SessionEvent): void {
  if (type === 'input/queued' && !data.automatic) state.stopBlocks = 0
  if (type === 'turn/start') Object.assign(state, { opening: data.input, stop: undefined, refusal: undefined })
  if (type === 'step/start') Object.assign(state, { opening: undefined, start: undefined, checked: [] })
  if (type === 'model/reply') state.lastReply = replyText(data.parts)
  if (type === 'turn/end' && data.outcome === 'done') state.stopBlocks = 0
}

function applyToCalls(state: HookState, { type, data }: SessionEvent): void {
  const update = (id: string, change: Partial<HookedCall>) => Object.assign(state.calls[id] ?? {}, change)
  if ((type === 'step/start' && !data.continues) || type === 'turn/end') state.calls = {}
  if (type === 'tool/call') state.calls[data.id] = { name: data.name, args: data.args }
  if (type === 'tool/start') update(data.id, { started: true })
  if (type === 'tool/result') update(data.id, { result: { text: data.text, error: data.error } })
}

function applyRun(state: HookState, run: HookRun): void {
  const { event, call = '', input, block } = run
  state.stop ??= run.stop
  if (event === 'SessionStart') state.start = undefined
  if (event === 'PreToolUse') Object.assign(state.calls[call] ?? {}, { before: run })
  else delete state.calls[call]
  if (input) state.checked.push(input)
  if (input && input === state.opening) state.refusal = block
  if (block && event.endsWith('Stop')) state.stopBlocks++
}
