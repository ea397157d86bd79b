import { commitFinal, type Draft, endTurn, type Kernel, type Move, type Status, type Work } from '@cinch/core'
import { collect, wake } from './members'
import { type Channel, MOST } from './state'
import { summarize } from './summary'

/** A turn lasts from a person's message until no member has anything to do, and later messages join it. */
export function next(kernel: Kernel, status: Readonly<Status>, state: Readonly<Channel>, maxHops: number): Move {
  const { turn, queue, busy } = status
  const inputs = queue.map(({ input }) => input)
  if (!turn) return inputs[0] ? start(inputs[0]) : { type: 'wait' }
  // A move takes time, and messages go on arriving.
  const now = structuredClone(state)
  // Even after a stop, so that no finished reply is lost.
  const finished = state.runs.find(({ session }) => !busy[session])
  if (finished) return commitFound(() => collect(kernel, now, finished, maxHops))
  if (turn.cancelled) return commitFinal(...stopped(state), ...endTurn(status, 'cancelled'))
  if (inputs.length > 0) return commitFinal({ type: 'step/start', data: { attempt: 1, inputs } })

  const due = state.waiting.find(({ agent }) => !state.runs.some((run) => run.agent === agent))
  if (!due) return state.runs.length > 0 ? { type: 'wait' } : commitFinal(...endTurn(status, 'done'))
  if (Object.keys(busy).length >= kernel.need('roster').limits.maxRunning) return { type: 'wait' }
  return state.uncovered > MOST && !state.isUnsummarized
    ? commitFound(({ log, signal }) => summarize(kernel, log, now, signal))
    : commitFound(({ log }) => wake(kernel, log, now, due))
}

/** Several people's messages share a turn, so each wake carries its own ceiling and the channel has none. */
function start(input: number): Move {
  return commitFinal({ type: 'turn/start', data: { input } }, { type: 'session/configured', data: { ceiling: null } })
}

function stopped({ runs, waiting, taken }: Readonly<Channel>): Draft[] {
  const agents = [...new Set([...runs, ...waiting.filter(({ origin }) => origin <= taken)].map(({ agent }) => agent))]
  return agents.length > 0 ? [{ type: 'channel/notice', data: { code: 'stopped', agents } }] : []
}

/** A crash makes `find` run again, so it must change nothing itself. */
function commitFound(find: (work: Work) => Promise<Draft[]>): Move {
  async function run(work: Work): Promise<void> {
    const drafts = await find(work)
    if (!work.signal.aborted) await work.commit(drafts)
  }
  return { type: 'run', run }
}
