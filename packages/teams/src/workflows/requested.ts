import {
  type Draft,
  endTurn,
  noUsage,
  type Projection,
  type Reply,
  replyEvents,
  type SessionEvents,
  type SessionLog,
} from '@cinch/core'

type Requested = SessionEvents['workflow/requested']

/** A front end may never send the prompt. */
const MAX_UNSENT = 20

interface State {
  unsent: Requested[]
  /** By the `seq` of the prompt. */
  queued: Record<number, Requested>
  turn?: Requested & { result?: SessionEvents['tool/result'] }
}

const requests: Projection<State> = {
  name: 'workflow-requests',
  version: 1,
  init: () => ({ unsent: [], queued: {} }),
  apply(state, { type, data, seq }) {
    if (type === 'workflow/requested') state.unsent = [...state.unsent, data].slice(-MAX_UNSENT)
    if (type === 'input/queued' && !data.automatic) {
      const at = state.unsent.findIndex(({ line }) => line === data.text)
      if (at >= 0) state.queued[seq] = state.unsent.splice(at, 1)[0] as Requested
    }
    if (type === 'turn/start') state.turn = state.queued[data.input]
    if (type === 'turn/start' || type === 'turn/cancel') delete state.queued[data.input ?? 0]
    if (type === 'tool/result' && state.turn) state.turn = { ...state.turn, result: data }
    if (type === 'turn/end') state.turn = undefined
  },
}

/** Whether a person's slash command, and no model, chose what the turn runs. */
export async function isRequested(log: SessionLog): Promise<boolean> {
  return (await log.view(requests)).turn !== undefined
}

/**
 * In the turn of a slash command, this and `answerInPlaceOfModel` take the model's two steps for it. So no model
 * decides whether the workflow runs or how it went, and later turns find both in the history.
 */
export async function callInPlaceOfModel(log: SessionLog): Promise<Draft[] | undefined> {
  const { turn } = await log.view(requests)
  if (!turn || turn.result) return undefined
  return step(log, { type: 'call', name: 'workflow', json: JSON.stringify({ name: turn.name, args: turn.args }) })
}

export async function answerInPlaceOfModel(log: SessionLog): Promise<Draft[] | undefined> {
  const result = (await log.view(requests)).turn?.result
  if (!result) return undefined
  if (!result.error) return [...step(log, { type: 'text', text: result.text }), ...endTurn(log.status, 'done')]
  return endTurn(log.status, result.error === 'BUDGET' ? 'budget' : 'failed', result.text)
}

function step({ status }: SessionLog, part: Reply['parts'][number]): Draft[] {
  const reply: Reply = { parts: [part], stop: 'end', usage: noUsage() }
  return [{ type: 'step/start', data: { attempt: 1 } }, ...replyEvents(reply, 'workflow', status.callCount)]
}
