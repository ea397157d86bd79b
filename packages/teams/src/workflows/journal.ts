import type { Json, Projection } from '@cinch/core'
import type { Outcome, Request, ScriptInput, Settled } from './script/types'

export interface Step extends Pick<Request, 'step' | 'kind'> {
  label: string
  /** The child that does it. */
  session: string
}

/** Each event's `id` is that of the `workflow` call. */
declare module '@cinch/core' {
  interface SessionEvents {
    /** A person's slash command. The turn whose prompt is `line` runs it, and asks no model. */
    'workflow/requested': { line: string; name: string; args: Record<string, Json> }
    'workflow/started': { id: string; name?: string } & Omit<ScriptInput, 'journal'>
    'workflow/step': { id: string } & Step
    'workflow/settled': { id: string } & Settled
    /** The call's result follows once the steps that still ran have stopped. */
    'workflow/ended': { id: string } & Outcome
  }
}

export interface Run extends ScriptInput {
  running: Step[]
  /** How many of the script's notes are in the log. */
  notes: number
  ending?: Outcome
}

/** The workflows that are under way, by call. */
export const runs: Projection<Record<string, Run>> = {
  name: 'workflows',
  version: 1,
  init: () => ({}),
  apply(state, { type, data }) {
    if (type === 'workflow/started') {
      const { id, name, ...input } = data
      state[id] = { ...input, journal: [], running: [], notes: 0 }
    }
    if (type === 'tool/result') delete state[data.id]
    const run = state[(data as { id?: string } | null)?.id ?? '']
    if (!run) return
    if (type === 'tool/progress') run.notes++
    if (type === 'workflow/step') run.running.push(data)
    if (type === 'workflow/ended') run.ending = data
    if (type === 'workflow/settled') {
      run.journal.push(data)
      run.running = run.running.filter(({ step }) => step !== data.step)
    }
  },
}
