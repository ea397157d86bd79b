import { randomInt } from 'node:crypto'
import {
  codeOf,
  type Draft,
  type Json,
  type Kernel,
  messageOf,
  type SessionEvent,
  type SessionLog,
  stopChildren,
  type ToolOutput,
} from '@cinch/core'
import { defused } from '@cinch/core/pages'
import { freeSlots, waitingFor } from '../subagents/delegate'
import { type Run, runs } from './journal'
import { replay } from './script/replay'
import type { Failure, Outcome, Request } from './script/types'
import { MAX_VALUE, outcomeOf, startStep } from './steps'
import type { Config } from './workflows'

const FIXED_LIMITS = { maxNotes: 1000, maxValue: MAX_VALUE, stackKb: 256 }

export interface Call {
  kernel: Kernel
  log: SessionLog
  id: string
  signal: AbortSignal
  config: Config
}

interface Source {
  name?: string
  args?: Record<string, unknown>
  read(): Promise<string>
}

/** The run as the log has it, moved on by the events that this call of the tool will commit. */
class Progress {
  readonly events: Draft[] = []

  constructor(
    private readonly id: string,
    private readonly state: Record<string, Run>,
  ) {}

  get run(): Run {
    return this.state[this.id] as Run
  }

  add(...drafts: Draft[]): void {
    this.events.push(...drafts)
    for (const draft of drafts) if (!draft.to) runs.apply(this.state, draft as SessionEvent)
  }
}

/**
 * Takes a run as far as it can go now. Nothing is committed before it returns, and then everything at once, so after
 * a crash it is simply called again.
 */
export async function advance(call: Call, { name, args = {}, read }: Source): Promise<ToolOutput> {
  const { kernel, log, id } = call
  const progress = new Progress(id, structuredClone(await log.view(runs)))
  if (!progress.run) {
    const start = { script: await read(), args: args as Json, seed: randomInt(2 ** 31), time: Date.now() }
    progress.add({ type: 'workflow/started', data: { id, name, ...start } })
  }
  await settleFinished(call, progress)
  if (!progress.run.ending) {
    const ending = await play(call, progress).catch((error) => {
      // A host that stops has not failed the run.
      call.signal.throwIfAborted()
      return { error: failureOf(error) }
    })
    if (ending) await end(call, progress, ending)
  }

  const { events, run } = progress
  const parkOn = run.running.map(({ session }) => session)
  if (run.ending && parkOn.length === 0) return { events, ...resultOf(run.ending) }
  // With no step running, every slot was another's. If one has come free since, `id` names nobody busy: no wait.
  return { events, text: '', parkOn: parkOn.length > 0 ? parkOn : ((await waitingFor(kernel, log)) ?? [id]) }
}

/** In the order in which they finished. From here on, the journal is that order. */
async function settleFinished({ kernel, id }: Call, progress: Progress): Promise<void> {
  const outcomes = progress.run.running.map(async (step) => {
    const outcome = await outcomeOf(kernel, step).catch((error) => ({ error: failureOf(error) }))
    const time = (await kernel.need('sessions').find(step.session))?.updatedAt ?? Date.now()
    return outcome ? [{ id, step: step.step, time, ...outcome }] : []
  })
  const finished = (await Promise.all(outcomes)).flat().sort((a, b) => a.time - b.time)
  for (const data of finished) progress.add({ type: 'workflow/settled', data })
}

/** Resolves to the script's ending, or to nothing when it has to wait. */
async function play(call: Call, progress: Progress): Promise<Outcome | undefined> {
  const { id, config, signal } = call
  const { run } = progress
  // The script never hears of it, since a loop that caught it would go on starting agents.
  const overBudget = run.journal.find(({ error }) => error?.code === 'BUDGET')
  if (overBudget) return { error: overBudget.error }

  for (;;) {
    const { script, args, seed, time, journal } = run
    const standing = await replay({ script, args, seed, time, journal }, { ...FIXED_LIMITS, ...config }, signal)
    for (const note of standing.notes.slice(run.notes)) progress.add({ type: 'tool/progress', data: { id, ...note } })
    if (standing.ending) return standing.ending
    const heard = journal.length
    await startSteps(call, progress, standing.open)
    // A step that could not start is news for the script.
    if (journal.length === heard) return undefined
  }
}

async function startSteps(call: Call, progress: Progress, open: Request[]): Promise<void> {
  const { kernel, log, id } = call
  const { running } = progress.run
  const uncommitted = progress.events.filter(({ type }) => type === 'workflow/step').length
  const waiting = open.filter(({ step }) => !running.some((other) => other.step === step))
  for (const request of waiting.slice(0, Math.max(0, (await freeSlots(kernel, log)) - uncommitted))) {
    try {
      const { drafts, ...step } = await startStep(call, request)
      progress.add(...drafts, { type: 'workflow/step', data: { id, ...step } })
    } catch (error) {
      const data = { id, step: request.step, time: Date.now(), error: failureOf(error) }
      progress.add({ type: 'workflow/settled', data })
    }
  }
}

async function end({ kernel, id }: Call, progress: Progress, ending: Outcome): Promise<void> {
  const sessions = kernel.need('sessions')
  for (const { session } of progress.run.running) {
    const below = (await sessions.find(session)) ? stopChildren((await sessions.get(session)).status) : []
    progress.add({ to: session, type: 'turn/cancel', data: { all: true } }, ...below)
  }
  progress.add({ type: 'workflow/ended', data: { id, ...ending } })
}

/** It may quote agents, whose words must not pass for a note from Cinch. */
function resultOf({ value, error }: Outcome): Pick<ToolOutput, 'text' | 'error'> {
  if (error) return { error: error.code, text: defused(`${error.code}: ${error.message}`) }
  const result = value ?? 'Done.'
  return { text: defused(typeof result === 'string' ? result : JSON.stringify(result, null, 2)) }
}

function failureOf(error: unknown): Failure {
  return { code: codeOf(error) ?? 'WORKFLOW_FAILED', message: messageOf(error) }
}
