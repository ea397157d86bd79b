import type { Projection } from '@cinch/core'
import type { RawPath } from './paths'
import { MAX_UNSURE_FILES } from './suspects'

declare module '@cinch/core' {
  interface SessionEvents {
    /** What changed while no call ran, as seen before the next one, and until when the last one is known to have run. */
    'checkpoint/checked': { unsure: RawPath[]; until: number }
    /** A call of a descendant in the same workspace starts, or is over. Its changes count as this session's. */
    'checkpoint/shared': { call: string; isOver?: boolean }
    /** What a rewind is about to do to the files. */
    'checkpoint/restoring': Restoration
    /** What the rewind just before it did. */
    'checkpoint/restored': Restoration
  }
}

export interface Restoration {
  before: string
  tree: string
}

const MAX_CALLS = 1000

export interface CheckpointState {
  hasTurns: boolean
  /** The latest checkpoint. Children in the background add to it after its turn has ended. */
  taken?: { tree?: string }
  /** Whether it is the latest turn's. */
  isCurrent: boolean
  /** A child has made a call since the files were last saved. */
  isBehind: boolean
  /** They have been saved in the latest turn, since its own last call. */
  isLeft: boolean
  /** When the calls with effects ran, children's too. One that still runs, or was cut short, has no end. */
  calls: { id: string; start: number; end?: number; seenUntil?: number; isChilds?: boolean }[]
  unsure: RawPath[]
  /** A rewind that was cut short. */
  restoring?: Restoration
}

export const checkpointState: Projection<CheckpointState> = {
  name: 'checkpoints',
  version: 4,
  init: () => ({ hasTurns: false, isCurrent: false, isBehind: false, isLeft: false, calls: [], unsure: [] }),
  apply(state, { type, data, time }) {
    const begin = (id: string, isChilds?: boolean): void => {
      const start = (state.calls.length < MAX_CALLS ? undefined : state.calls.pop()?.start) ?? time
      state.calls.push({ id, start, isChilds })
    }
    const end = (id: string): void => {
      const call = state.calls.findLast((one) => one.id === id)
      if (call) call.end ??= time
    }
    if (type === 'turn/start') Object.assign(state, { hasTurns: true, isCurrent: false })
    if (type === 'checkpoint/taken') {
      const running = state.calls.filter((call) => call.isChilds && (call.end ?? call.seenUntil) === undefined)
      Object.assign(state, { taken: data, isCurrent: true, calls: running, unsure: [] })
    }
    if (type === 'checkpoint/left') Object.assign(state, { isBehind: false, isLeft: true })
    if (['turn/start', 'checkpoint/taken', 'tool/start'].includes(type)) state.isLeft = false
    if (type === 'checkpoint/shared') {
      state.isBehind = true
      if (data.isOver) end(data.call)
      else begin(data.call, true)
    }
    if (type === 'tool/start' && !data.readOnly && state.isCurrent) begin(data.id)
    if (type === 'tool/parked' || (type === 'tool/result' && data.error !== 'OUTCOME_UNKNOWN')) end(data.id)
    const last = state.calls.at(-1)
    if (type === 'checkpoint/checked') {
      if (last) last.seenUntil ??= data.until
      state.unsure = [...new Set([...state.unsure, ...data.unsure])].slice(0, MAX_UNSURE_FILES)
    }
    if (type === 'checkpoint/restoring') state.restoring = data
    if (type === 'session/rewound' || type === 'turn/start') state.restoring = undefined
  },
}
