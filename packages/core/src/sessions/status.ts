import { digestOf } from '../json'
import { lowerTier } from '../sandbox/types'
import type { SessionState } from '../store/types'
import type {
  Approval,
  Call,
  Decision,
  Profile,
  ProfileChange,
  SessionEvent,
  SessionEvents,
  TurnOutcome,
} from './events'
import type { Projection } from './projection'

export interface OpenCall extends Call {
  started?: { readOnly: boolean }
  approval?: Approval
  decision?: Decision
  parkedOn?: string[]
  untilSteered?: boolean
}

export interface QueuedInput extends Omit<SessionEvents['input/queued'], 'text' | 'images'> {
  input: number
}

/** Where a session stands, whatever its driver. */
export interface Status {
  driver: string
  profile: Profile
  /** A child's name, and its ancestors from the root to its parent. */
  name?: string
  lineage: string[]
  /** The names of the descendants that are not idle, by session. */
  busy: Record<string, string>
  /** What descendants are waiting for a person to answer. Only a root has any. */
  relayed: Approval[]
  isSealed?: boolean
  hasInput: boolean
  /** A person chose its title, so the first prompt does not. */
  isTitled?: boolean
  /** Inputs that no turn has taken, by `seq`. */
  queue: QueuedInput[]
  /** `input` opened the turn, and `inputs` adds those that steered it. */
  turn?: {
    input: number
    inputs: number[]
    claim?: string
    sender?: string
    cancelled: boolean
    restore?: ProfileChange
  }
  lastOutcome?: TurnOutcome
  /** The calls without a result, in the model's order. */
  calls: OpenCall[]
  callCount: number
  /** Calls that may or may not have taken effect, which must not be repeated unasked. */
  inDoubt: { digest: string; seq: number }[]
}

export const OUTCOME_UNKNOWN = 'OUTCOME_UNKNOWN'

export function digestOfCall({ name, args }: Call): string {
  return digestOf([name, args])
}

export function pendingApproval({ approval, decision }: OpenCall): Approval | undefined {
  return decision ? undefined : approval
}

export const status: Projection<Status> = {
  name: 'status',
  version: 1,
  init: () => ({
    driver: '',
    profile: { cwd: '' },
    lineage: [],
    busy: {},
    relayed: [],
    hasInput: false,
    queue: [],
    calls: [],
    callCount: 0,
    inDoubt: [],
  }),
  apply(state, event) {
    if (event.type === 'session/created') {
      state.driver = event.data.driver
      state.profile = event.data.profile
      state.isSealed = event.data.sealed
    }
    if (event.type === 'session/configured') {
      state.profile = configured(state.profile, event.data)
      for (const choice of ['tier', 'model'] as const) {
        if (event.data[choice] !== undefined) delete state.turn?.restore?.[choice]
      }
    }
    if (event.type === 'session/titled') state.isTitled = true
    if (event.type === 'session/rewound') carryOver(state, event.data, event.seq)
    applyToTurn(state, event)
    applyToCalls(state, event)
    applyToFamily(state, event)
  },
}

export function statusAfter(now: Readonly<Status>, events: readonly SessionEvent[]): Status {
  // The queue may be long and the calls large, and no event changes an entry of either.
  const then = { ...structuredClone({ ...now, queue: [], calls: [] }), queue: [...now.queue], calls: [...now.calls] }
  for (const event of events) status.apply(then, event)
  return then
}

export function stateOf({ turn, queue, calls, busy, relayed }: Readonly<Status>): SessionState {
  if (relayed.length > 0 || (!turn?.cancelled && calls.some(pendingApproval))) return 'waiting'
  return turn || queue.length > 0 || Object.keys(busy).length > 0 ? 'working' : 'idle'
}

/** The inputs that the turn's next step takes. A prompt with a lower ceiling than the turn's waits for a turn of its own. */
export function steering({ queue, profile: { ceiling = 'danger-full-access' } }: Readonly<Status>): number[] {
  return queue
    .filter(({ steer, profile }) => steer && lowerTier(ceiling, profile?.ceiling ?? undefined) === ceiling)
    .map(({ input }) => input)
}

export function configured(profile: Profile, change: ProfileChange): Profile {
  const chosen = Object.entries(change).filter(([, value]) => value !== undefined)
  const kept = [...new Map([...Object.entries(profile), ...chosen])].filter(([, value]) => value !== null)
  return { ...Object.fromEntries(kept), cwd: profile.cwd }
}

function carryOver(state: Status, { profile, callCount, doubts }: SessionEvents['session/rewound'], seq: number): void {
  Object.assign(state, { profile, callCount })
  if (state.turn) state.turn.restore = undefined
  const digests = new Set([...state.inDoubt.map(({ digest }) => digest), ...doubts])
  state.inDoubt = [...digests].map((digest) => ({ digest, seq }))
}

function applyToTurn(state: Status, { type, data, seq }: SessionEvent): void {
  const take = (inputs: (number | undefined)[] = []): void => {
    state.queue = state.queue.filter(({ input }) => !inputs.includes(input))
  }
  switch (type) {
    case 'input/queued': {
      const { text, images, ...queued } = data
      state.hasInput = true
      state.queue.push({ ...queued, input: seq })
      break
    }
    case 'turn/start':
      startTurn(state, state.queue.find(({ input }) => input === data.input) ?? data)
      take([data.input])
      break
    case 'step/start':
      take(data.inputs)
      state.turn?.inputs.push(...(data.inputs ?? []))
      break
    case 'turn/cancel':
      take(data.all ? state.queue.map(({ input }) => input) : [data.input])
      if (state.turn?.inputs.includes(data.input ?? state.turn.input)) state.turn.cancelled = true
      break
    case 'turn/end':
      state.profile = configured(state.profile, state.turn?.restore ?? {})
      state.turn = undefined
      state.lastOutcome = data.outcome
  }
}

function startTurn(state: Status, { input, claim, sender, automatic, model, profile = {} }: QueuedInput): void {
  // Full access that came with a prompt ends with its turn.
  const restore: ProfileChange = profile.tier === 'danger-full-access' ? { tier: state.profile.tier ?? null } : {}
  if (model) {
    restore.model = state.profile.model ?? null
    profile = { ...profile, model }
  }
  state.turn = { input, inputs: [input], claim, sender, cancelled: false, restore }
  // A prompt that no person wrote carries on the work of the one before, under its ceiling.
  state.profile = configured(state.profile, automatic ? profile : { ...profile, ceiling: profile.ceiling ?? null })
  // Whoever wrote this input had been told of the earlier doubts, so it is their answer.
  if (!automatic) state.inDoubt = state.inDoubt.filter((doubt) => doubt.seq > input)
}

function applyToCalls(state: Status, { type, data, seq }: SessionEvent): void {
  const update = (id: string, change: Partial<OpenCall>): void => {
    state.calls = state.calls.map((call) => (call.id === id ? { ...call, ...change } : call))
  }
  switch (type) {
    case 'tool/call':
      state.calls.push(data)
      state.callCount++
      break
    case 'approval/asked':
      update(data.call, { approval: data, decision: undefined })
      break
    case 'approval/decided':
      update(data.call, { decision: data })
      break
    case 'tool/start':
      update(data.id, { started: { readOnly: data.readOnly }, parkedOn: undefined })
      break
    case 'tool/parked':
      update(data.id, { started: undefined, parkedOn: data.on, untilSteered: data.untilSteered })
      break
    case 'tool/result': {
      const call = state.calls.find(({ id }) => id === data.id)
      if (call && data.error === OUTCOME_UNKNOWN) state.inDoubt.push({ digest: digestOfCall(call), seq })
      state.calls = state.calls.filter((open) => open !== call)
    }
  }
}

function applyToFamily(state: Status, { type, data }: SessionEvent): void {
  if (type === 'session/created') Object.assign(state, { name: data.name, lineage: data.lineage ?? [] })
  if (type === 'session/forked') Object.assign(state, { name: undefined, lineage: [] })
  if (type === 'session/rewound') Object.assign(state, { busy: {}, relayed: [] })
  if (type === 'child/progress' && data.state === 'idle') delete state.busy[data.session]
  else if (type === 'child/progress') state.busy[data.session] = data.name
  if (type === 'approval/asked' && data.from) state.relayed.push(data)
  if (type === 'approval/decided') state.relayed = state.relayed.filter(({ call }) => call !== data.call)
}
