import type { z } from 'zod'
import type { Amendment } from '../agents/driver'
import type { Json } from '../json'
import type { Boundary, Fs, Workspace } from '../sandbox/types'
import type { Approval, Decision, Draft, Mode, Profile } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import type { Projection } from '../sessions/projection'
import type { Verdict } from './verdict'

/** What a call touches. It drives policy, parallelism and recovery: a call that only reads is safe to repeat. */
export interface Access {
  reads?: string[]
  writes?: string[]
  /** The shell command that it runs, or `true` for effects that cannot be named. */
  exec?: string | boolean
  /** The one host that the tool itself contacts, or `true` for the whole network. */
  net?: string | boolean
  /** It changes the session's own state, such as a job or the to-do list: no permission needed, but order matters. */
  session?: boolean
}

export interface ToolContext extends Workspace {
  session: string
  callId: string
  signal: AbortSignal
  boundary: Boundary
  /** What the person said, for a tool that `asks`. */
  answer?: Decision
  /** For a tool that comes upon files which `access` did not name, as a search does. */
  screen(): Promise<Screen>
  /**
   * Streams the start of the result. Watchers see it live, memory stays flat however much is printed, and it is
   * kept when the call then fails or is cancelled. Await it, for back-pressure.
   */
  print(text: string): Promise<void>
  /** Shown to watchers, and no part of the result. */
  progress(text: string): void
  /** The session's state as a fold of its log. Tools keep no state of their own. */
  view<State>(projection: Projection<State>): Promise<Readonly<State>>
}

/** What the policy would say to a read of this resolved path. */
export type Screen = (path: string) => 'allow' | 'ask' | 'deny'

export type PreviewContext = Pick<ToolContext, 'fs' | 'view'>

export interface ToolOutput {
  text: string
  images?: { mediaType: string; data: Uint8Array }[]
  /** Marks the result as a failure, with this code. */
  error?: string
  /** Committed together with the result. */
  events?: Draft[]
  /** In place of a result: the call waits, holding nothing, and `run` is called again once any of these descendants is idle. */
  parkOn?: string[]
  /** With `parkOn`: `run` is also called again once an input steers the turn, and must then give a result. */
  untilSteered?: boolean
  /** For front ends. The model never sees it. */
  meta?: Json
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string
  description: string
  input: Input
  /** A ready JSON Schema, which the model sees in place of `input`'s. */
  parameters?: Record<string, unknown>
  /** Whether the session's next request describes the tool. It can be called either way. */
  listed?(session: SessionLog): boolean | Promise<boolean>
  /** Without it, a call counts as touching everything. */
  access?(args: z.output<Input>): Access
  /** A few words for people, such as the command or the path. */
  summary?(args: z.output<Input>): string
  /**
   * What a person must see before they approve the call, such as a diff or a whole source. It is part of what is
   * approved: if it has changed by the time that the call runs, they are asked again. A throw fails the call.
   */
  preview?(args: z.output<Input>, context: PreviewContext): Promise<string | undefined> | string | undefined
  /** Puts the call to a person, and waits as an approval does. `run` then gets their `answer`, even if it is no. */
  asks?(args: z.output<Input>, call: CheckedCall): Pick<Approval, 'kind' | 'choices'> & { reason: string }
  /** The tool bounds its own output, so none of it spills to a file. */
  paged?: boolean
  run(args: z.output<Input>, context: ToolContext): Promise<string | ToolOutput> | string | ToolOutput
}

/** A call before validation. */
export interface ProposedCall {
  readonly session: string
  readonly id: string
  readonly name: string
  args: Record<string, Json>
}

/** A valid call, with its paths resolved so that a link cannot disguise a file. */
export interface CheckedCall {
  readonly session: string
  readonly id: string
  readonly name: string
  readonly args: unknown
  readonly access: Readonly<Required<Access>>
  readonly profile: Readonly<Profile>
  readonly boundary: Boundary
  readonly fs: Fs
}

export interface Policy {
  /** The session's own choices, over the configured defaults. */
  boundary(profile: Readonly<Profile>): Boundary
  mode(profile: Readonly<Profile>): Mode
  /** Tightens `verdict`, and returns the boundary within which the call runs if it goes ahead. */
  judge(call: CheckedCall, verdict: Verdict): Promise<Boundary>
  screen(call: CheckedCall): Promise<Screen>
  /** Saves the rules to which a person said "always", for this workspace. */
  remember(cwd: string, rules: readonly string[]): Promise<void>
  /** What `remember` has saved, for a policy that can show it and take it back. */
  remembered?(cwd: string): string[]
  forget?(cwd: string, rule: string): void
}

declare module 'cordis' {
  interface Context {
    policy: Policy
  }
  interface Events {
    /** A call names no tool. It waits for listeners, which may yet register one, or throw to say why not. */
    'tool/missing'(name: string, session: SessionLog): void | Promise<void>
    /** Tools that only this session has. Asked at every move, so return the same objects. A registered tool wins a clash. */
    'tools/list'(session: SessionLog): readonly Tool[] | Promise<readonly Tool[]>
    /** Returns the files as a tool's body and preview are to see them. Whatever wraps `fs` must keep its bounds. */
    'tool/fs'(call: CheckedCall, fs: Fs, signal: AbortSignal): Fs | Promise<Fs>
    /** Rewrites `call.args`, or vetoes the call by throwing. */
    'tool/prepare'(call: ProposedCall, session: SessionLog): void | Promise<void>
    /** Tightens the verdict. A throw denies. */
    'tool/check'(call: CheckedCall, verdict: Verdict): void | Promise<void>
    /** The call is about to start. Returned events are committed with its `tool/start`, and a throw fails the turn. */
    'tool/before'(call: CheckedCall, session: SessionLog, signal: AbortSignal): Amendment
    /** Wraps the tool's body. */
    'tool/run'(call: CheckedCall, next: () => Promise<ToolOutput>): Promise<ToolOutput>
  }
}
