import { estimateTokens, type Message, tokensIn } from '@cinch/core'
import { type Pressure, recentStart } from './pressure'
import { fitRequests, requestsIn } from './requests'
import type { Job } from './summarize'

/** Shares of the window. */
const REQUESTS = 0.15
const SUMMARY = 0.1
const LARGEST_STEP = 0.4
const STRETCH = 0.5
const MAX_SUMMARY_TOKENS = 6000

export interface Plan {
  /** The messages before this one are replaced. */
  cut: number
  /** Those of them that the last summary does not cover. */
  messages: Message[]
  requests: string[]
  /** The tokens that it would free. */
  gain: number
}

/** With `isAtWork`, the history's last request is the task at hand, which stays whatever its size, as does its last step. */
export function planFor({ state, room, window }: Pressure, keepRecent: number, isAtWork: boolean): Plan {
  const start = recentStart(state.messages, keepRecent * room)
  const recent = state.messages.slice(start)
  const cut = !isAtWork && tokensIn(recent) > LARGEST_STEP * room ? state.messages.length : start
  const messages = state.messages.slice(state.summary ? 1 : 0, cut)
  const earlier = state.summary?.requests ?? []
  const holdsCurrent = isAtWork && requestsIn(recent).length === 0
  const requests = fitRequests([...earlier, ...requestsIn(messages)], REQUESTS * window, holdsCurrent)
  // Notes, such as instruction files, are sent again after a summary, so removing them frees nothing.
  const staying = estimateTokens([...requests, ...Object.values(state.topics)].join(''))
  const gain = cut === 0 ? 0 : tokensIn(messages) + estimateTokens(earlier.join('')) - staying
  return { cut, messages, requests, gain }
}

export function sizesFor(room: number, window: number): Pick<Job, 'stretchTokens' | 'summaryTokens'> {
  return {
    stretchTokens: Math.max(2000, STRETCH * room),
    summaryTokens: Math.min(MAX_SUMMARY_TOKENS, Math.max(500, SUMMARY * window)),
  }
}
