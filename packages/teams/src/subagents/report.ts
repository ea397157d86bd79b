import {
  addUsage,
  headOf,
  type Kernel,
  noUsage,
  type Projection,
  replyText,
  type SessionLog,
  type TurnOutcome,
  type Usage,
  usageOf,
} from '@cinch/core'
import type { WorktreeDiff } from '@cinch/tools'

const MAX_ANSWER = 200_000

/** How a child's latest turn ended. Only the outcome `done` is a success. */
export interface Report {
  outcome: TurnOutcome
  /** Why it ended, unless it is done. */
  message?: string
  answer: string
  /** Of that turn, with its own children's. */
  usage: Usage
}

type Latest = Partial<Report> & Pick<Report, 'answer' | 'usage'> & { isCut?: boolean }

const latestTurn: Projection<{ turn: Latest }> = {
  name: 'latest-turn',
  version: 1,
  init: () => ({ turn: { answer: '', usage: noUsage() } }),
  apply(state, event) {
    const { type, data } = event
    // If that input is withdrawn, the last turn's answer must not pass for its own.
    if (type === 'turn/start' || (type === 'input/queued' && state.turn.outcome)) state.turn = latestTurn.init().turn
    const { turn } = state
    addUsage(turn.usage, usageOf(event))
    if (type === 'turn/end') Object.assign(turn, data)
    if (type !== 'model/reply') return
    const text = replyText(data.parts)
    const hasCalls = data.parts.some((part) => part.type === 'call')
    // A reply that reached the output limit goes on in the next one.
    turn.answer = hasCalls ? '' : headOf((turn.isCut ? turn.answer : '') + text, MAX_ANSWER)
    turn.isCut = data.stop === 'length' || data.stop === 'pause'
  },
}

/** The unmerged work in the child's worktree, if it has one. A worktree with none is removed. */
export async function workOf(kernel: Kernel, child: SessionLog): Promise<WorktreeDiff | undefined> {
  const parent = await kernel.need('sessions').find(child.status.lineage.at(-1) ?? '')
  if (parent?.cwd === child.status.profile.cwd) return undefined
  const worktrees = kernel.need('worktrees')
  const diff = await worktrees.diff(child.id)
  if (diff.files.length === 0) await worktrees.release(child.id)
  return diff
}

/** The child's latest report, or nothing while it has work: then `parkOn` it. */
export async function reportOf(kernel: Kernel, id: string): Promise<Report | undefined> {
  const child = await kernel.need('sessions').get(id)
  const { turn, queue, busy } = child.status
  if (turn || queue.length > 0 || Object.keys(busy).length > 0) return undefined
  return reportSoFar(child)
}

export async function reportSoFar(child: SessionLog): Promise<Report> {
  const { outcome = 'cancelled', message, answer, usage } = (await child.view(latestTurn)).turn
  return { outcome, message, answer, usage: { ...usage } }
}
