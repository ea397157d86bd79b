import { resolve } from 'node:path'
import { messageOf, SettingsError } from '../errors'
import type { Call, Decision, Profile, SessionEvent, SessionEvents } from '../sessions/events'
import { openExport } from '../sessions/export'
import { status } from '../sessions/status'
import { Timeline } from '../sessions/timeline'
import { requireLocal } from '../settings/place'

type Event<Type> = Extract<SessionEvent, { type: Type }>

export interface RecordedCall extends Call {
  hasStarted?: boolean
  decision?: Decision
  result?: Event<'tool/result'>
}

/** One request to the model, and what came of it. */
export interface RecordedStep {
  /** What a person added to the turn ahead of it. */
  steering: SessionEvents['input/queued'][]
  answer: Event<'model/reply' | 'model/failed'>
  profile: Profile
  calls: RecordedCall[]
}

export interface RecordedTurn {
  seq: number
  input: SessionEvents['input/queued']
  profile: Profile
  steps: RecordedStep[]
  end?: Event<'turn/end'>
  /** Its checkpoints. */
  taken?: string
  left?: Event<'checkpoint/left'>
}

export interface Recording {
  cwd: string
  /** Those that stand. A turn that was rewound left nothing that a later one could depend on. */
  turns: RecordedTurn[]
  blobs: Map<string, Buffer>
}

export async function readRecording(file: string): Promise<Recording> {
  const { header, lines } = await openExport(file)
  const bad = (problem: string): SettingsError =>
    new SettingsError('BAD_EXPORT', `${file} cannot be replayed: ${problem}. \`cinch sessions export ID\` writes one.`)
  if (!header) throw bad("it does not start with an export's header")
  const events: SessionEvent[] = []
  const blobs = new Map<string, Buffer>()
  for await (const { number, event } of lines) {
    if (!event) throw bad(`line ${number} is not an event`)
    for (const [hash, text] of Object.entries(event.blobs ?? {})) blobs.set(hash, Buffer.from(text, 'base64'))
    events.push({ ...event, session: header.session } as SessionEvent)
  }
  const [created] = events
  if (created?.type !== 'session/created') throw bad('its first event is missing')
  if (!events.some(({ seq }) => seq === header.head.seq)) throw bad('its tail was cut')
  if (!events.some(({ type }) => type === 'turn/start')) throw bad('it has no turn')
  if (events.some(({ type }) => type === 'child/progress')) {
    const reason = 'it handed work to other agents, and an export does not hold their sessions'
    throw new SettingsError('BAD_EXPORT', `${file} cannot be replayed: ${reason}. Replay a session with no children.`)
  }
  requireLocal(String(created.data.profile?.cwd), 'A replay', 'Replay a local session.')
  try {
    const rewinds = events.filter((event) => event.type === 'session/rewound')
    const timeline = new Timeline(rewinds, Infinity)
    return {
      cwd: resolve(created.data.profile.cwd),
      turns: turnsOf(events.filter(({ seq }) => timeline.has(seq))),
      blobs,
    }
  } catch (error) {
    throw bad(`an event is malformed (${messageOf(error)})`)
  }
}

function turnsOf(events: SessionEvent[]): RecordedTurn[] {
  const turns: RecordedTurn[] = []
  const inputs = new Map<number, SessionEvents['input/queued']>()
  const state = status.init()
  let steering: RecordedStep['steering'] = []
  for (const event of events) {
    const { type, data, seq } = event
    status.apply(state, event)
    if (type === 'input/queued') inputs.set(seq, data)
    if (type === 'turn/start') {
      turns.push({ seq, input: inputs.get(data.input) ?? { text: '' }, profile: state.profile, steps: [] })
      steering = []
    }
    // An input with no claim came from a plugin, which has to bring it again.
    if (type === 'step/start')
      steering.push(...(data.inputs ?? []).flatMap((input) => inputs.get(input) ?? []).filter(({ claim }) => claim))
    const turn = turns.at(-1)
    if (!turn) continue
    if (event.type === 'model/reply' || event.type === 'model/failed') {
      turn.steps.push({ steering: steering.splice(0), answer: event, profile: state.profile, calls: [] })
    }
    // A recording needs no room, so a request that compaction cured is left out.
    const last = turn.steps.at(-1)
    const isCured = (type === 'context/pruned' || type === 'context/summarized') && !turn.end
    if (isCured && last?.answer.type === 'model/failed' && last.answer.data.code === 'OVERFLOW') {
      steering = turn.steps.pop()?.steering ?? []
    }
    addToTurn(turn, event)
  }
  return turns
}

function addToTurn(turn: RecordedTurn, event: SessionEvent): void {
  const calls = turn.steps.at(-1)?.calls ?? []
  const update = (id: string, change: Partial<RecordedCall>): unknown =>
    Object.assign(calls.find((call) => call.id === id) ?? {}, change)
  if (event.type === 'tool/call') calls.push({ ...event.data })
  if (event.type === 'tool/start') update(event.data.id, { hasStarted: true })
  if (event.type === 'approval/decided') update(event.data.call, { decision: event.data })
  if (event.type === 'tool/result') update(event.data.id, { result: event })
  if (event.type === 'checkpoint/taken') turn.taken = event.data.tree
  if (event.type === 'checkpoint/left') turn.left = event
  if (event.type === 'turn/end') turn.end = event
}

/** A cancel or a crash came first, so there is no telling how far the call should get. */
export function wasCut({ result }: RecordedCall): boolean {
  return !result || ['CANCELLED', 'OUTCOME_UNKNOWN'].includes(result.data.error ?? '')
}
