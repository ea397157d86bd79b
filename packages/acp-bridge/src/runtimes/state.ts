import type { Projection, SessionEvents } from '@cinch/core'

declare module '@cinch/core' {
  interface SessionEvents {
    /** On disk before the prompt is sent. The agent's `session` has the identity that `told` digests, and has cost `cost`. */
    'runtime/prompted': { session: string; told: string; cost: number }
  }
}

export const ACP = 'acp'
/** The tool that starts a runtime is named after it, so that a rule can name one. */
export const START = 'runtime__'

interface Prompt {
  text: string
  approved?: boolean
}

export interface State {
  queued: Record<number, Prompt>
  prompt?: Prompt
  isSent: boolean
  /** The turn's latest result. */
  result?: Pick<SessionEvents['tool/result'], 'id' | 'text' | 'error'>
  /** The agent's own session, the `seq` of its latest prompt, and what it has cost. */
  remote?: { session: string; told?: string; seq: number; cost: number }
  /** The command line of the latest request to start, and the one to which a person said yes. */
  asked?: string
  allowed?: string
}

export const runtimeState: Projection<State> = {
  name: ACP,
  version: 1,
  init: () => ({ queued: {}, isSent: false }),
  apply(state, { type, data, seq }) {
    const { remote } = state
    switch (type) {
      case 'input/queued':
        state.queued[seq] = { text: data.text, approved: data.approved }
        break
      case 'turn/start':
        Object.assign(state, { prompt: state.queued[data.input], isSent: false, result: undefined })
        delete state.queued[data.input]
        break
      case 'turn/cancel':
        if (data.all) state.queued = {}
        delete state.queued[data.input ?? 0]
        break
      case 'approval/asked':
        state.asked = data.tool.startsWith(START) ? data.detail : undefined
        break
      case 'approval/decided':
        if (state.asked && data.decision !== 'deny') state.allowed = state.asked
        break
      case 'tool/result':
        state.result = { id: data.id, text: data.text, error: data.error }
        break
      case 'runtime/prompted':
        state.remote = { ...data, seq }
        state.isSent = true
        break
      case 'model/reply':
        if (remote) remote.cost += data.usage?.cost ?? 0
        break
      case 'turn/end':
        // The prompt that held the identity may never have arrived.
        if (remote && data.outcome === 'failed') remote.told = undefined
    }
  },
}
