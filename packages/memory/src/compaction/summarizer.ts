import { setTimeout as sleep } from 'node:timers/promises'
import {
  CinchError,
  type Context,
  count,
  type Draft,
  type Kernel,
  MAX_RETRY_WAIT_MS,
  ModelError,
  messageOf,
  noUsage,
  type SessionLog,
  type Usage,
  z,
} from '@cinch/core'
import { withoutTags } from './excerpt'
import { type Plan, planFor, sizesFor } from './plan'
import { betweenTurns, failure, failures, isOverflowing, objection, type Pressure, pressureOn } from './pressure'
import type { Job } from './summarize'

export interface Summarizer {
  /** Merges `messages` into the `previous` summary, for a feature that keeps a conversation of its own. */
  summarize(log: SessionLog, job: Pick<Job, 'messages' | 'previous' | 'focus' | 'signal' | 'usage'>): Promise<string>
}

declare module 'cordis' {
  interface Context {
    summarizer: Summarizer
  }
}

export const inject = ['commands']
export const needs = ['models', 'llm']

export const Config = z.strictObject({
  threshold: z.number().min(0.1).max(1).default(0.8).describe('The share of the window at which it starts'),
  enough: z.number().min(0.1).max(1).default(0.6).describe('The share to which pruning must have brought it'),
  keepRecent: z.number().min(0).max(0.5).default(0.2).describe('The share of the window that stays word for word'),
  model: z.string().optional().describe("The model that writes summaries, in place of the session's"),
  retryDelayMs: z.int().min(0).default(1000).describe('The wait before another try at a summary'),
})
type Config = z.infer<typeof Config>

const MAX_TRIES = 3
/** A share of the window. */
const LEAST_GAIN = 0.05

/** Stage two of compaction: a model's notes take the place of the older part of the history. */
export function apply(ctx: Context, config: Config): void {
  const { kernel, host } = ctx

  async function compact(log: SessionLog, signal: AbortSignal, isForced: boolean): Promise<Draft[] | undefined> {
    const pressure = await pressureOn(kernel, log)
    const { used, window, state } = pressure
    const limit = state.compacted ? config.enough : config.threshold
    if (state.compacted === 'summarized' || (!isForced && used < limit * window)) return undefined
    const tried = await log.view(failures)
    const plan = planFor(pressure, config.keepRecent, state.due.inputs.length === 0)
    if (tried.isFinal || plan.gain <= LEAST_GAIN * pressure.room) return undefined
    // One compaction asks its hooks once, however many stages and tries it takes.
    const refusal = state.compacted || tried.count > 0 ? undefined : await objection(kernel, log, 'auto')
    if (refusal) return failure(refusal, true)
    const usage = noUsage()
    try {
      return await summaryEvents(kernel, log, config, { pressure, plan, attempt: tried.count + 1, signal, usage })
    } catch (error) {
      signal.throwIfAborted()
      const { retryable, retryAfterMs = config.retryDelayMs } = error instanceof ModelError ? error.details : {}
      const mayPass =
        (retryable && retryAfterMs <= MAX_RETRY_WAIT_MS) || (error instanceof ModelError && error.code === 'OVERFLOW')
      const isFinal = !mayPass || tried.count + 1 >= MAX_TRIES
      if (!isFinal) await sleep(retryAfterMs, undefined, { signal })
      return failure(messageOf(error), isFinal, usage)
    }
  }

  // A replay's model is a recording, which needs no room.
  if (!host.isReplay) {
    ctx.on('step/prepare', (log, signal) => compact(log, signal, false))
    ctx.on('turn/failing', async (log, signal) => ((await isOverflowing(log)) ? compact(log, signal, true) : undefined))
  }

  ctx.provide('summarizer', {
    async summarize({ id, status }, job) {
      const model = await kernel.need('models').resolve(config.model ?? status.profile.model)
      const { summarize } = await import('./summarize')
      const sizes = sizesFor(model.contextWindow, model.contextWindow)
      return summarize(kernel, { ...job, ...sizes, session: id, model, attempt: 1 })
    },
  } satisfies Summarizer)

  const stopping = new AbortController()
  ctx.on('host/stop', () => stopping.abort())
  ctx.commands.register({
    name: 'compact',
    hint: '[what to keep]',
    description: 'Replace the conversation so far with a summary',
    async run(focus, { log }, cancel = stopping.signal) {
      const before = (await pressureOn(kernel, log)).used
      let isDone = false
      await betweenTurns(log, async () => {
        const pressure = await pressureOn(kernel, log)
        const plan = planFor(pressure, 0, false)
        if (plan.messages.length < 2 && plan.gain <= LEAST_GAIN * pressure.room) return []
        const refusal = await objection(kernel, log, 'manual', focus)
        if (refusal) throw new CinchError('BLOCKED', refusal)
        isDone = true
        const signal = AbortSignal.any([stopping.signal, cancel])
        return summaryEvents(kernel, log, config, { pressure, plan, focus, attempt: 1, signal, usage: noUsage() })
      })
      const after = (await pressureOn(kernel, log)).used
      return {
        text: isDone
          ? `Compacted from ${count(before, 'token')} to about ${count(after, 'token')}.`
          : 'There is nothing to compact yet.',
      }
    },
  })
}

interface Attempt {
  pressure: Pressure
  plan: Plan
  focus?: string
  attempt: number
  signal: AbortSignal
  usage: Usage
}

async function summaryEvents(
  kernel: Kernel,
  log: SessionLog,
  config: Config,
  { pressure, plan: { cut, messages, requests }, ...rest }: Attempt,
): Promise<Draft[]> {
  const { state, room, window } = pressure
  const model = config.model
    ? await kernel.need('models').resolve(config.model)
    : { ...pressure.model, contextWindow: window }
  const { summarize } = await import('./summarize')
  const summary = await summarize(kernel, {
    ...rest,
    session: log.id,
    model,
    messages,
    previous: state.summary?.summary,
    ...sizesFor(Math.min(room, model.contextWindow) / rest.attempt, window),
  })

  const kept = await Promise.all(kernel.listeners('context/keep').map((listener) => listener(log)))
  const text = [
    '<system-note>\nThe conversation up to here was replaced with these notes, to save room. `recall` searches all that was said, so use it for any detail that they lack. Read a file again before you rely on its text.',
    ...[summary, ...kept].flatMap((text) => (text ? withoutTags(text) : [])),
    `The user's requests follow, word for word, the oldest first.\n</system-note>`,
    ...requests.map((request) => `<request>\n${request}\n</request>`),
  ].join('\n\n')
  return [{ type: 'context/summarized', data: { replaces: cut, text, summary, requests, usage: rest.usage } }]
}
