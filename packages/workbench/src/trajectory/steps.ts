import type { Effort, SessionEvent, SessionEvents, Usage } from '@cinch/core'

export interface Miss {
  cause: 'epoch' | 'rewind' | 'fork' | 'model' | 'effort' | 'pause' | 'shrank' | 'unexplained'
  /** The epoch's logged reason. */
  reason?: string
  pauseMs: number
  /** Tokens that the previous request had too, and the cache did not serve. */
  tokens: number
}

/** One request to the model. */
export interface Step {
  number: number
  seq: number
  time: number
  /** On the timeline's clock. */
  at: number
  contextWindow?: number
  effort?: Effort
  isCompacted?: boolean
  /** The reply or the failure. */
  end?: { seq: number; time: number }
  model?: string
  firstTokenMs?: number
  usage?: Usage
  /** The session's known cost up to and with this step. */
  costSoFar?: number
  miss?: Miss
}

/** The shortest life of a cached prefix among the providers. */
const CACHE_LIFE_MS = 5 * 60_000
/** Providers cache in blocks, and no prefix shorter than this. */
const SLACK_TOKENS = 1024
const SLACK_SHARE = 0.1

export class Steps {
  readonly all: Step[] = []
  /** The models that have reported a cache figure. Any other's zeros say nothing. */
  readonly #caching = new Set<string | undefined>()
  #counted?: Step
  #change?: Pick<Miss, 'cause' | 'reason'>
  #isCompacted = false

  get reportsCache(): boolean {
    return this.#caching.size > 0
  }

  missOf({ model, miss }: Step): Miss | undefined {
    return this.#caching.has(model) ? miss : undefined
  }

  add({ type, data, seq, time }: SessionEvent, at: number, cost?: number): void {
    const step = this.all.at(-1)
    if (type === 'prompt/epoch') this.#change = { cause: 'epoch', reason: data.reason }
    if (type === 'session/rewound') this.#change = { cause: 'rewind' }
    if (type === 'session/forked') this.#change = { cause: 'fork' }
    if (type === 'context/pruned' || type === 'context/summarized') this.#isCompacted = true
    if (type === 'step/start') {
      const [{ contextWindow, effort }, isCompacted] = [data, this.#isCompacted]
      this.all.push({ number: this.all.length + 1, seq, time, at, contextWindow, effort, isCompacted })
      this.#isCompacted = false
    }
    if (step && (type === 'model/reply' || type === 'model/failed')) step.end = { seq, time }
    if (step && type === 'model/reply') this.#count(step, data, cost)
  }

  #count(step: Step, { model, usage, firstTokenMs }: SessionEvents['model/reply'], costSoFar?: number): void {
    Object.assign(step, { model, usage, firstTokenMs, costSoFar })
    if (usage?.cacheRead || usage?.cacheWrite) this.#caching.add(model)
    if (!usage) return
    const last = this.#counted
    const shared = Math.min(usage.input, last?.usage?.input ?? Infinity)
    const tokens = shared - usage.cacheRead
    const pauseMs = step.time - (last?.end?.time ?? step.time)
    if (tokens > Math.max(SLACK_TOKENS, shared * SLACK_SHARE))
      step.miss = { ...(this.#change ?? { cause: causeOf(step, last, pauseMs) }), pauseMs, tokens }
    this.#counted = step
    this.#change = undefined
  }
}

/** For a miss that no event accounts for. */
function causeOf(step: Step, last: Step | undefined, pauseMs: number): Miss['cause'] {
  if (step.model !== last?.model) return 'model'
  if (step.effort !== last?.effort) return 'effort'
  if (pauseMs > CACHE_LIFE_MS) return 'pause'
  return (step.usage?.input ?? 0) < (last?.usage?.input ?? 0) ? 'shrank' : 'unexplained'
}
