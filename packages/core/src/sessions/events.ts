import type { Json } from '../json'
import type { Effort, ImageRef, ReasoningPart, Stop, TextPart, ToolSchema, Usage } from '../llm/types'
import type { Tier } from '../sandbox/types'
import type { SessionState } from '../store/types'
import type { Question } from '../tools/verdict'
import type { TodoList } from './todos'

export const MODES = ['auto', 'ask', 'plan'] as const
export type Mode = (typeof MODES)[number]

/** A session's own choices. What it leaves out follows the host's settings. */
export interface Profile {
  cwd: string
  /** The token or account that started it. A session of the machine's own user has none. */
  owner?: string
  model?: string
  effort?: Effort
  tier?: Tier
  /** The highest tier of whoever wrote the latest prompt. It comes with that prompt, and no choice gets past it. */
  ceiling?: Tier
  mode?: Mode
  /** Someone answers this session's approvals. Otherwise the answer is no. */
  attended?: boolean
  /** Real paths of folders that are writable beside the workspace. */
  addDirs?: string[]
  /** Added to the system prompt. */
  instructions?: string
  /** The only tools that it has. A name may end in `*`. */
  tools?: string[]
  /** Tools that it lacks, whatever `tools` says. */
  without?: string[]
  /** The only skills that it is offered. */
  skills?: string[]
  /** The defined agent that it is, the name of its memory, and the real path of the folder or file that defines it. */
  agent?: { name: string; icon?: string; memory: string; definition?: string }
}

/** `null` gives a choice back to the host's settings. */
export type ProfileChange = { [Key in Exclude<keyof Profile, 'cwd' | 'owner'>]?: Profile[Key] | null }

export type TurnOutcome = 'done' | 'cancelled' | 'failed' | 'refused' | 'length' | 'step-limit' | 'looping' | 'budget'

export interface Call {
  id: string
  name: string
  args: Record<string, Json>
  /** Why the model's arguments could not be used. `args` is then empty, and the call never runs. */
  malformed?: string
}

export interface Approval {
  /** Leave to run a call, a question from the agent, or a plan to accept. */
  kind: 'permission' | 'question' | 'plan'
  call: string
  tool: string
  summary: string
  /** The real command, the diff or the source: what a person must see, in full. */
  detail?: string
  questions: Question[]
  /** The rules that the answer `always` saves. Without them, that answer is not offered. */
  always?: string[]
  /** Allowed, the call stays in the workspace and the tier, off the network, and leaves nothing for later sessions. */
  isConfined?: boolean
  /** Suggested answers to a question. */
  choices?: string[]
  /** The descendant that asks, with its own name for the call. */
  from?: { session: string; name: string; call: string }
  /** Of exactly what is approved. A call that no longer matches it is asked about again. */
  digest: string
}

export interface Decision {
  call: string
  digest: string
  decision: 'allow' | 'always' | 'deny'
  by: 'person' | 'nobody'
  /** The account that answered, where there are several. */
  who?: string
  note?: string
  /** The mode in which an accepted plan is carried out. */
  mode?: Exclude<Mode, 'plan'>
}

/** The durable events. A feature adds its own with `declare module`. */
export interface SessionEvents {
  /**
   * A child has a `name` and a `lineage`: its ancestors, from the root to its parent. A session with a `kind` is listed
   * by its own feature, and not among the ordinary ones. A `sealed` one is evidence, as are its descendants: only its
   * feature adds to it, and nobody prompts, configures, rewinds or forks it.
   */
  'session/created': {
    driver: string
    profile: Profile
    kind?: string
    name?: string
    lineage?: string[]
    sealed?: boolean
  }
  'session/configured': ProfileChange
  'session/titled': { title: string }
  /** A problem that does not stop the session. It is for the person, and the model never sees it. */
  'session/notice': { text: string }
  /** The session is again as it was at `to`, less the `withdrawn` inputs. The last three fields outlast a rewind. */
  'session/rewound': {
    to: number
    withdrawn: number[]
    /** How many turns it undid. */
    turns: number
    isUndo: boolean
    profile: Profile
    callCount: number
    doubts: string[]
  }
  'session/forked': { from: string }
  /** The files before a turn's first change, or why they were not saved. */
  'checkpoint/taken': { tree?: string; problem?: string }
  /** The files as that turn left them. Someone else may have changed the `unsure` ones. */
  'checkpoint/left': { tree?: string; problem?: string; unsure?: string[] }
  /** A person reverted one file of the turn that starts at `turn`, or took that back. The trees are before and after. */
  'checkpoint/reverted': { turn: number; path: string; before: string; tree: string; isUndo: boolean }
  /** It gets a turn of its own. Its `seq` names it. */
  'input/queued': {
    text: string
    images?: ImageRef[]
    /** Joins the running turn at its next step. */
    steer?: boolean
    /** Applied when its turn starts, so that it cannot change the turn ahead of it. */
    profile?: ProfileChange
    /** For its turn alone. */
    model?: string
    /** Names the lease of the host that waits for it. */
    claim?: string
    /** No person wrote it. */
    automatic?: boolean
    /** The relative that sent it. A root has no name. */
    from?: { session: string; name?: string }
    /** An admin or the service token itself asked this agent by name, so an outside runtime starts with no further question. */
    approved?: boolean
    /** Who sent it to the server, which therefore finishes its turn after a restart. */
    sender?: string
  }
  /** No model may be shown this prompt, which no step has taken yet. `dropInput` makes the event. */
  'input/dropped': { input: number }
  'turn/start': { input: number }
  /** With `input`, only that input's turn is meant, and one that still waits is withdrawn. `all` empties the queue too. */
  'turn/cancel': { input?: number; all?: boolean }
  'turn/end': { outcome: TurnOutcome; message?: string }
  'prompt/epoch': { model: string; system: string; tools: ToolSchema[]; reason: string }
  /** Joins the history at the next step. A note on a `topic` is written again only when its text changes. */
  'prompt/note': { text: string; topic?: string }
  /** What the model sees of these results from now on. The log keeps them whole. */
  'context/pruned': { results: { id: string; text: string }[] }
  /** `text` stands for the first `replaces` messages. The next summary starts from `summary` and `requests`. */
  'context/summarized': { replaces: number; text: string; summary: string; requests: string[]; usage?: Usage }
  /** A try at compaction came to nothing. After a `final` one, the turn makes no more. */
  'context/failed': { message: string; final?: boolean; usage?: Usage }
  /** One that `continues` is an outside agent's next reply to the same prompt, so earlier calls may still be open. */
  'step/start': { attempt: number; inputs?: number[]; contextWindow?: number; effort?: Effort; continues?: boolean }
  /** Each call's name and arguments are in the `tool/call` that is committed with it. */
  'model/reply': {
    model: string
    parts: (TextPart | ReasoningPart | { type: 'call'; id: string; native?: Json })[]
    stop: Stop
    detail?: string
    usage?: Usage
    /** From the request to the first text or reasoning. A reply of calls alone has none. */
    firstTokenMs?: number
  }
  'model/failed': { code: string; message: string; retryable: boolean; retryAfterMs?: number; contextWindow?: number }
  'tool/call': Call
  'tool/start': { id: string; summary: string; readOnly: boolean; notes?: string[] }
  /** The call enters the pipeline again once any of these descendants is idle. */
  'tool/parked': { id: string; on: string[]; untilSteered?: boolean }
  /** How a long call is getting on, for people. A phase heads the lines after it. The model never sees it. */
  'tool/progress': { id: string; text: string; isPhase?: boolean }
  'tool/result': { id: string; text: string; images?: ImageRef[]; error?: string; meta?: Json }
  'approval/asked': Approval
  'approval/decided': Decision
  /** Committed with each step of a descendant, whose `usage` thereby counts here too. */
  'child/progress': {
    session: string
    name: string
    state: SessionState
    doing?: string
    outcome?: TurnOutcome
    usage?: Usage
  }
  'todo/replaced': TodoList
}

export type EventType = keyof SessionEvents

type Typed = { [Type in EventType]: { type: Type; data: SessionEvents[Type]; key?: string } }[EventType]

/**
 * An event before it commits. A `key` makes the commit idempotent within its session. With `to` it goes to that
 * session's log, in the same commit as the rest.
 */
export type Draft = Typed & { to?: string }

export type SessionEvent = Typed & { session: string; seq: number; version: number; time: number; hash: string }

/** Streaming text, never stored. The next `model/reply`, `model/failed` or `tool/result` supersedes it. */
export interface Delta {
  type: 'delta'
  session: string
  kind: 'text' | 'reasoning' | 'reset' | 'output'
  text: string
  /** For `output`, the call that printed it. */
  call?: string
}

declare module 'cordis' {
  interface Events {
    'session/event'(event: SessionEvent): void
    /** Deltas arrive in batches, one for each turn of the event loop at most. */
    'session/delta'(delta: Delta): void
    /** The session is deleted, so whatever a plugin keeps for it must go too. */
    'session/removed'(session: string): void | Promise<void>
  }
}
