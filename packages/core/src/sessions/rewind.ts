import { mayHaveTakenEffect } from '../agents/ending'
import { CinchError, SettingsError } from '../errors'
import type { Kernel } from '../kernel/kernel'
import { count } from '../text'
import type { Draft } from './events'
import type { SessionLog } from './log'
import { refuseIfSealed } from './sealed'
import { configured, digestOfCall, type Status, status } from './status'
import { outline, type TurnSummary } from './turns'

export interface RewindOptions {
  /** How many turns to undo. The default is 1. */
  turns?: number
  /** Undoes the latest rewind instead. */
  undo?: boolean
  /** Overwrites files that were edited after those turns. */
  force?: boolean
  /** Whether a warning may name this file. By default it names any. */
  mayName?(path: string): boolean
}

export interface RewindResult {
  /** The turns that no longer stand. */
  undone: TurnSummary[]
  /** The files that were put back or deleted, relative to the workspace. */
  files: { path: string; change: 'restored' | 'deleted' }[]
  /** What was not undone, a sentence each. */
  warnings: string[]
}

/** A rewind that is about to be committed. Its session is held, so no turn can start. */
export interface Rewinding {
  log: SessionLog
  /** The events after this one are undone. */
  to: number
  isUndo: boolean
  force: boolean
  mayName?(path: string): boolean
  /** Puts events on disk now, for a listener that must be able to go on after a crash. */
  commit(drafts: Draft[]): Promise<unknown>
}

/** `events` are committed just after the rewind. */
export type Restored = Pick<RewindResult, 'files' | 'warnings'> & { events: Draft[] }

declare module 'cordis' {
  interface Events {
    /** Takes back what the turns did outside the log. A throw refuses the rewind. */
    'session/rewinding'(rewinding: Rewinding): Promise<Restored | undefined>
  }
}

export async function rewind(kernel: Kernel, log: SessionLog, options: RewindOptions): Promise<RewindResult> {
  refuseIfSealed(log)
  const lease = await log.store.acquire(log.id)
  try {
    await log.refresh()
    if (lease && !(await isAwaited(log))) return await rewindHeld(kernel, log, lease.fence, options)
    throw new CinchError('SESSION_BUSY', `Session ${log.id} is running. Stop it, then rewind it.`)
  } finally {
    await lease?.release()
  }
}

/** A turn that waits for an approval holds no lease, and yet someone expects it to go on. */
async function isAwaited({ status, claims }: SessionLog): Promise<boolean> {
  const owners = await Promise.all([status.turn, ...status.queue].map((open) => claims.ownerOf(open?.claim)))
  return Object.keys(status.busy).length > 0 || owners.some((owner) => owner !== 'nobody')
}

async function rewindHeld(kernel: Kernel, log: SessionLog, fence: number, options: RewindOptions) {
  const { undo: isUndo = false, force = false } = options
  const start = log.head.seq
  const { to, undone } = await findTarget(log, options)
  const withdrawn = isUndo ? [] : await queuedAt(log, to)
  const commit = (drafts: Parameters<SessionLog['commit']>[0]) => log.commit(drafts, { fence, sync: true })

  const restored: Restored[] = []
  for (const listener of await kernel.whenOpen(async () => kernel.listeners('session/rewinding'))) {
    const answer = await listener({ log, to, isUndo, force, mayName: options.mayName, commit })
    if (answer) restored.push(answer)
  }
  const warnings = [...restored.flatMap((answer) => answer.warnings), ...doubtsOf(log.status)]
  if (restored.length === 0 && undone.some((turn) => turn.hasEffects)) {
    warnings.push('Files were not restored, because the preset has no checkpoints row.')
  }
  await commit(() => [
    // Whoever queued a prompt meanwhile is waiting for its turn, and has to hear that there will be none.
    ...log.status.queue.flatMap(({ input }): Draft[] =>
      input > start ? [{ type: 'turn/cancel', data: { input } }] : [],
    ),
    { type: 'session/rewound', data: { to, withdrawn, turns: undone.length, isUndo, ...keptOf(log.status) } },
    ...restored.flatMap(({ events }) => events),
  ])
  return { undone, files: restored.flatMap(({ files }) => files), warnings }
}

async function findTarget(log: SessionLog, options: RewindOptions): Promise<{ to: number; undone: TurnSummary[] }> {
  const { turns, lastRewind } = await outline(log)
  if (options.undo) {
    if (options.turns !== undefined) throw new SettingsError('USAGE', 'Give a number of turns or an undo, not both.')
    if (!lastRewind) throw new CinchError('NO_REWIND', `Session ${log.id} has no rewind to undo.`)
    return { to: lastRewind - 1, undone: turns.filter(({ before }) => before >= lastRewind) }
  }
  const { turns: wanted = 1 } = options
  const first = Number.isInteger(wanted) && wanted > 0 ? turns.at(-wanted) : undefined
  if (first) return { to: first.before, undone: turns.slice(-wanted) }
  const advice = turns.length > 0 ? `Rewind 1 to ${turns.length}.` : 'There is nothing to rewind.'
  throw new SettingsError('NO_TURN', `Session ${log.id} has ${count(turns.length, 'turn')}. ${advice}`)
}

/** The inputs that were waiting at `seq`. They would start their turns again if they were not withdrawn. */
export async function queuedAt(log: SessionLog, seq: number): Promise<number[]> {
  const then = status.init()
  for await (const event of log.timeline({ upTo: seq })) status.apply(then, event)
  return then.queue.map(({ input }) => input)
}

/** What going back must not take back: the person's choices, the call ids that are used, and what may have happened. */
export function keptOf({ profile, turn, callCount, inDoubt, calls }: Readonly<Status>) {
  const doubts = [...inDoubt.map(({ digest }) => digest), ...calls.filter(mayHaveTakenEffect).map(digestOfCall)]
  return { profile: configured(profile, turn?.restore ?? {}), callCount, doubts }
}

function doubtsOf({ calls, inDoubt }: Readonly<Status>): string[] {
  if (inDoubt.length === 0 && !calls.some(mayHaveTakenEffect)) return []
  return [
    "A call was interrupted, and whatever it did beyond the workspace's files is unknown. Check before you go on.",
  ]
}
