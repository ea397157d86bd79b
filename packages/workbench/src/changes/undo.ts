import { join } from 'node:path'
import { CinchError, codeOf, type Kernel, type RewindOptions, type Session, type SessionLog } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { changeOf } from './review'
import { sightOf } from './sight'
import { turnAt } from './turns'

interface Revert {
  turn: number
  path: string
  /** Takes the file's revert back. */
  undo: boolean
  force: boolean
}

export type Rewound = { warnings: string[] } | { refused: 'EDITED_SINCE' | 'ONLY_COPY'; paths: string[] }

/** It holds the session's lease, so a prompt that arrives meanwhile waits. */
export async function revert(kernel: Kernel, principal: Principal, log: SessionLog, asked: Revert): Promise<void> {
  const lease = await log.store.acquire(log.id)
  try {
    await log.refresh()
    if (!lease || log.status.turn) throw new CinchError('SESSION_BUSY', 'A turn is open. Stop it, then revert.')
    await revertHeld(kernel, principal, log, asked, lease.fence)
  } finally {
    await lease?.release()
  }
}

async function revertHeld(
  kernel: Kernel,
  { isAdmin }: Principal,
  log: SessionLog,
  asked: Revert,
  fence: number,
): Promise<void> {
  const { path, undo: isUndo, force } = asked
  const turn = await turnAt(log, asked.turn)
  await changeOf(kernel, log, turn, path)
  const { fs } = await sightOf(kernel, log)
  if (!isAdmin && fs.refusal(join(fs.cwd, path), 'write')) {
    throw new CinchError('FORBIDDEN', `${path} is protected, so only an admin can revert it.`)
  }
  const earlier = turn.reverts.find((revert) => revert.path === path)
  const [from, to] = isUndo ? [earlier?.tree, earlier?.before] : [turn.after, turn.before]
  // A second revert would replace the first one's way back.
  if (!from || !to || (earlier && !isUndo)) throw new CinchError('STALE', `That has been done to ${path} already.`)
  if (!isUndo && !force && turn.unsure.includes(path)) {
    throw new CinchError('EDITED_SINCE', `Someone else may have changed ${path} during that turn. Force discards that.`)
  }
  const trees = await kernel.need('checkpoints').revert(log, { path, from, to, force })
  const [file, prompt] = [JSON.stringify(path), JSON.stringify(turn.prompt)]
  const text = isUndo
    ? `The user took back their revert of ${file}. Read it again before you rely on it.`
    : `The user reverted ${file} to how it was before the request ${prompt}. Do not redo that change unless asked.`
  await log.commit(
    [
      { type: 'checkpoint/reverted', data: { turn: turn.seq, path, isUndo, ...trees } },
      { type: 'prompt/note', data: { text } },
    ],
    { fence, sync: true },
  )
}

/** A refusal that force gets past is an answer, with the files at stake. */
export async function rewind(kernel: Kernel, session: Session, options: RewindOptions): Promise<Rewound> {
  const { mayName } = await sightOf(kernel, session.log)
  try {
    return { warnings: (await session.rewind({ ...options, mayName })).warnings }
  } catch (error) {
    const refused = codeOf(error)
    if (refused !== 'EDITED_SINCE' && refused !== 'ONLY_COPY') throw error
    return { refused, paths: (error as { paths: string[] }).paths.filter(mayName) }
  }
}
