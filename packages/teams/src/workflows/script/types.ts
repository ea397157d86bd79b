import type { Json } from '@cinch/core'

export interface Failure {
  code: string
  message: string
}

export type Outcome = { value?: Json; error?: Failure }

/** How a step ended. Steps are numbered from 1, in the order in which the script asks for them. */
export interface Settled extends Outcome {
  step: number
  time: number
}

/** All that a script can observe, so that the same input always takes it to the same place. */
export interface ScriptInput {
  script: string
  args: Json
  seed: number
  time: number
  /** In the order in which the script hears of them. */
  journal: Settled[]
}

export interface ScriptLimits {
  maxSteps: number
  maxNotes: number
  /** Characters of JSON in the arguments of one step, or in the result. */
  maxValue: number
  memoryMb: number
  stackKb: number
  cpuSeconds: number
}

export interface Request {
  step: number
  kind: 'agent' | 'check'
  /** The prompt or the command. */
  text: string
  options?: unknown
}

/** Where a script stands at the end of its journal. */
export interface Standing {
  /** The steps that it waits for. */
  open: Request[]
  notes: { text: string; isPhase: boolean }[]
  ending?: Outcome
}
