import type { Kernel } from '../kernel/kernel'
import type { Usage } from '../llm/types'
import { history } from '../prompt/history'
import type { SessionEvent } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import type { Projection } from '../sessions/projection'
import { count } from '../text'
import { tokensUsed, windowOf } from './context'

export function noUsage(): Usage {
  return { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 }
}

/** What an event cost. A plugin that asks a model is counted by giving its own event a `usage`. */
export function usageOf({ data }: SessionEvent): Usage | undefined {
  return (data as { usage?: Usage } | null)?.usage
}

export function addUsage(total: Usage, usage: Usage | undefined): void {
  for (const key of ['input', 'cacheRead', 'cacheWrite', 'output', 'cost'] as const) {
    if (usage?.[key] !== undefined) total[key] = (total[key] ?? 0) + usage[key]
  }
}

export interface Spending {
  /** The open turn, or else the latest. */
  turn: Usage
  session: Usage
  /** What a turn's budget covers: a prompt's turn, and those that other agents' messages began after it. */
  prompt: Usage
  /** Such messages, by `seq`, until a turn starts with them or a later input. */
  messages: number[]
  /** A person has sent it a prompt. */
  isPrompted?: boolean
  /** Since that prompt, a descendant has used a model with no price. */
  hasUnpriced?: boolean
  /** What this turn's latest reply did not report. */
  unknown?: 'tokens' | 'cost'
}

export const spending: Projection<Spending> = {
  name: 'spending',
  version: 2,
  init: () => ({ turn: noUsage(), session: noUsage(), prompt: noUsage(), messages: [] }),
  apply(state, event) {
    const usage = usageOf(event)
    if (event.type === 'input/queued' && event.data.from) state.messages.push(event.seq)
    if (event.type === 'input/queued' && !event.data.automatic) state.isPrompted = true
    if (event.type === 'child/progress' && usage?.output && usage.cost === undefined) state.hasUnpriced = true
    if (event.type === 'turn/start') startTurn(state, event.data.input)
    if (event.type === 'model/reply') state.unknown = usage ? (usage.cost === undefined ? 'cost' : undefined) : 'tokens'
    for (const total of [state.turn, state.prompt, state.session]) addUsage(total, usage)
  },
}

function startTurn(state: Spending, input: number): void {
  if (!state.messages.includes(input)) Object.assign(state, { prompt: noUsage(), hasUnpriced: false })
  Object.assign(state, { turn: noUsage(), unknown: undefined, messages: state.messages.filter((seq) => seq > input) })
}

/** The figures that every front end shows. */
export interface UsageReport extends Pick<Spending, 'turn' | 'session'> {
  context: { used: number; window: number }
  /** The share of the session's prompt tokens that came from the provider's cache. */
  cacheHitRate: number
}

export async function reportUsage(kernel: Kernel, log: SessionLog): Promise<UsageReport> {
  const [state, { turn, session }] = [await log.view(history), await log.view(spending)]
  const model = await kernel.need('models').resolve(log.status.profile.model)
  const context = { used: tokensUsed(state), window: windowOf(state, model) }
  return { context, turn: { ...turn }, session: { ...session }, cacheHitRate: session.cacheRead / (session.input || 1) }
}

export function describeUsage({ input, output, cacheRead, cost }: Usage): string {
  const cached = `${Math.round((100 * cacheRead) / (input || 1))}% of input cached`
  return `${count(input + output, 'token')} (${cached}) · ${cost === undefined ? 'cost unknown' : `$${cost.toFixed(4)}`}`
}

export function describeContext({ used, window }: UsageReport['context']): string {
  return `context ${Math.round((100 * used) / window)}% of ${count(window, 'token')}`
}
