import { headOf, type Projection, type SessionEvent } from '@cinch/core'
import { MAX_MESSAGE_LENGTH, postOf, type Settings, type Topic, type Wake } from './events'
import { findMentions } from './mentions'

/** Past this many messages that no summary covers, all but the last `KEPT` are summarised. */
export const MOST = 30
export const KEPT = 10

/** The session in which a member works. It lasts until the next summary, so it cannot collect the whole history. */
export interface Seat {
  agent: string
  session: string
  seen: number
  /** A digest of the agent's definition and the pinned context, which the session got at its start. */
  version: string
}

export interface Run extends Wake {
  session: string
}

export interface Channel extends Settings {
  topic?: Topic
  summary: { upTo: number; text: string }
  /** How many messages the summary does not cover. */
  uncovered: number
  /** The ids of the last `MOST` of those. */
  recent: number[]
  /** A summary has failed, and is not tried again before a person's next message. */
  isUnsummarized: boolean
  seats: Seat[]
  /** The mentions that no agent has taken up yet. */
  waiting: Wake[]
  runs: Run[]
  /** The wakes that agents have caused, by `origin`. */
  hops: Record<number, number>
  /** The last message that a turn has taken. */
  taken: number
}

export const channel: Projection<Channel> = {
  name: 'channel',
  version: 1,
  init: () => ({
    members: [],
    context: '',
    summary: { upTo: 0, text: '' },
    uncovered: 0,
    recent: [],
    isUnsummarized: false,
    seats: [],
    waiting: [],
    runs: [],
    hops: {},
    taken: 0,
  }),
  apply(state, event) {
    if (event.type === 'channel/configured') Object.assign(state, event.data)
    applyToHistory(state, event)
    applyToWork(state, event)
  },
}

/** In a thread, whatever the person writes is for its one agent. */
function addressed({ members, topic }: Readonly<Channel>, text: string): string[] {
  return topic ? members : mentionedIn(text, members)
}

export function mentionedIn(text: string, members: readonly string[]): string[] {
  return [...new Set(findMentions(headOf(text, 5 * MAX_MESSAGE_LENGTH), members).map(({ name }) => name))]
}

function applyToHistory(state: Channel, event: SessionEvent): void {
  const { type, data, seq } = event
  const post = postOf(event)
  if (post && post.kind !== 'notice') {
    state.uncovered++
    state.recent = [...state.recent, seq].slice(-MOST)
  }
  if (type === 'channel/woke') {
    const { messages, ...seat } = data
    state.seats = [...state.seats.filter(({ agent }) => agent !== seat.agent), seat]
  }
  if (type === 'input/queued') state.isUnsummarized = false
  // After a rewind they would remember what was undone, and in a fork they would be the original's children.
  if (type === 'channel/summarized' || type === 'session/rewound') state.seats = []
  if (type !== 'channel/summarized') return
  state.isUnsummarized = data.text === undefined
  if (data.text === undefined) return
  state.summary = { upTo: data.upTo, text: data.text }
  state.recent = state.recent.filter((id) => id > data.upTo)
  state.uncovered -= data.added
}

function applyToWork(state: Channel, { type, data, seq }: SessionEvent): void {
  const drop = (isGone: (wake: Wake) => unknown): void => {
    state.waiting = state.waiting.filter((wake) => !isGone(wake))
  }
  switch (type) {
    case 'input/queued': {
      // An agent wakes others only by its reply, which the hop budget counts.
      if (data.from) break
      const terms = { message: seq, origin: seq, sender: data.sender, ceiling: data.profile?.ceiling ?? undefined }
      state.waiting.push(...addressed(state, data.text).map((agent) => ({ ...terms, agent })))
      break
    }
    case 'channel/configured':
      drop(({ agent }) => !state.members.includes(agent))
      break
    case 'channel/woke': {
      const isTaken = ({ agent, message }: Wake): boolean => agent === data.agent && data.messages.includes(message)
      const last = state.waiting.findLast(isTaken)
      if (last) state.runs.push({ ...last, session: data.session })
      drop(isTaken)
      break
    }
    case 'channel/replied': {
      const { session, ...run } = endRun(state, data.agent) as Run
      state.waiting.push(...data.wakes.map((agent) => ({ ...run, agent, message: seq })))
      state.hops[run.origin] = (state.hops[run.origin] ?? 0) + data.wakes.length
      break
    }
    case 'channel/notice':
      // One that could not even start has no run, and would be tried for ever.
      if (data.code === 'failed' && !endRun(state, data.agent)) drop(({ agent }) => agent === data.agent)
      break
    case 'turn/start':
      state.taken = data.input
      break
    case 'step/start':
      state.taken = data.inputs?.at(-1) ?? state.taken
      break
    case 'turn/cancel':
      drop(({ origin }) => origin > state.taken && (data.all || origin === data.input))
      break
    case 'session/rewound':
      drop(({ origin }) => data.withdrawn.includes(origin))
      break
    case 'turn/end':
      drop(({ origin }) => origin <= state.taken)
      Object.assign(state, { runs: [], hops: {} })
  }
}

function endRun(state: Channel, agent: string): Run | undefined {
  const run = state.runs.find((run) => run.agent === agent)
  state.runs = state.runs.filter((other) => other !== run)
  return run
}
