import type { Draft, SessionEvents } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import type { Projection } from '../sessions/projection'
import type { OpenCall, Status } from '../sessions/status'
import type { Work } from './work'

export type Move =
  /** With `isFinal`, no listener is asked whether the turn should go on in place of ending. */
  | { type: 'commit'; events: Draft[]; isFinal?: boolean }
  /** Starts a step and asks the model. `inputs` are the queued ones that join it. */
  | { type: 'model'; attempt: number; inputs?: number[]; notBefore?: number }
  /** Takes some of the calls, from the first on, through the pipeline. */
  | { type: 'tools'; calls: readonly OpenCall[] }
  /** Work of the driver's own, such as talking to another program. It is asked again once `run` ends. */
  | { type: 'run'; run(work: Work): Promise<void>; spends?: boolean }
  /** Nothing can happen before someone adds an event. The lease is given up. */
  | { type: 'wait' }

/** Decides what a session does. It remembers nothing, so a restart needs no repair: it is just asked again. */
export interface Driver<State = unknown> {
  name: string
  projection: Projection<State>
  /** Pure, and called only while nothing is under way for the session. */
  next(status: Readonly<Status>, state: Readonly<State>): Move
}

export type Amendment = Draft[] | undefined | Promise<Draft[] | undefined>

declare module 'cordis' {
  interface Events {
    /** Before each request. Events that a listener returns are committed, and the driver is asked again. */
    'step/prepare'(session: SessionLog, signal: AbortSignal): Amendment
    /** Before a `run` move that `spends` on a model, in the same way. */
    'run/prepare'(session: SessionLog, signal: AbortSignal): Amendment
    /** Before a turn ends as done, in the same way. An `input/queued` with `steer` keeps the turn going. */
    'turn/finish'(session: SessionLog, signal: AbortSignal): Amendment
    /** Before a turn ends as failed, in the same way. A shorter history earns the request another try. */
    'turn/failing'(session: SessionLog, signal: AbortSignal): Amendment
    /** As a turn ends, however it went. Returned events are committed with its `turn/end`. */
    'turn/closing'(session: SessionLog): Amendment
    /** The same, for events that depend on a relative's log: the function is called at each try of that commit. */
    'turn/settle'(session: SessionLog, end: SessionEvents['turn/end']): Promise<(() => Draft[]) | undefined>
    /** Before the history is shortened. A `CinchError` from a listener stops that. */
    'context/compacting'(session: SessionLog, cause: { trigger: 'manual' | 'auto'; instructions?: string }): unknown
    /** Text that a summary is to keep word for word. */
    'context/keep'(session: SessionLog): string | undefined | Promise<string | undefined>
    /** The host is about to unload its rows, and waits for the listeners. */
    'host/stop'(): void | Promise<void>
  }
}
