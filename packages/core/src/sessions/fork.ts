import { SettingsError } from '../errors'
import type { Kernel } from '../kernel/kernel'
import type { Row } from '../store/types'
import { count } from '../text'
import { chain, EMPTY_HEAD, eventOf, hashOf, imagesOf } from './chain'
import type { Draft } from './events'
import type { SessionLog } from './log'
import { keptOf, queuedAt } from './rewind'
import { refuseIfSealed } from './sealed'
import { checkSessionId, newSessionId } from './sessions'
import { readRows } from './timeline'
import { outline } from './turns'
import { verifySession } from './verify'

export interface ForkOptions {
  /** The new session's id. The default is a random one. */
  id?: string
  /** The last turn to keep, from 1. The default keeps every finished turn. */
  at?: number
  /** Whose the copy is. The default is the machine's own user. */
  owner?: string
}

declare module 'cordis' {
  interface Events {
    /** The session is a new copy of another, so whatever a plugin keeps for its events must now outlive the original. */
    'session/copied'(session: SessionLog): void | Promise<void>
  }
}

/** Every event keeps its `seq`, because events name each other by it. One commit, so no crash leaves half a fork. */
export async function fork(kernel: Kernel, log: SessionLog, { id = newSessionId(), at, owner }: ForkOptions) {
  checkSessionId(id)
  refuseIfSealed(log)
  await log.refresh()
  // A new chain would make an altered event look sound.
  const { problem } = await verifySession(log.store, log.id)
  if (problem) throw new SettingsError('BROKEN_CHAIN', `Session ${log.id} is damaged. ${problem.message}`)
  const { title, kind, parent } = (await log.store.find(log.id)) ?? {}
  if (kind && parent) throw new SettingsError('USAGE', `A ${kind} cannot stand alone. Fork its parent, ${parent}.`)
  const to = await findEnd(log, at)
  const { rows, blobs } = await copy(log, id, to)
  const withdrawn = await queuedAt(log, to)
  const kept = keptOf(log.status)
  // Extra folders were opened to one owner, and must not come to another with a copy.
  if (owner !== kept.profile.owner) kept.profile.addDirs = undefined
  kept.profile.owner = owner
  const closing: Draft[] = [
    { type: 'session/rewound', data: { to, withdrawn, turns: 0, isUndo: false, ...kept } },
    { type: 'session/forked', data: { from: log.id } },
  ]
  rows.push(...chain(id, rows.at(-1) ?? EMPTY_HEAD, closing, kernel.host.secrets))

  const listing = { cwd: log.status.profile.cwd, owner, title, kind }
  if ((await log.store.commit([{ session: id, after: EMPTY_HEAD, rows, blobs, listing }])) !== 'committed') {
    throw new SettingsError('SESSION_EXISTS', `There is a session "${id}" already. Choose another id.`)
  }
  const forked = await kernel.need('sessions').get(id)
  await kernel.notify('session/copied', forked)
  return forked
}

/** An unfinished turn is left out: two sessions that both finished it would run its calls twice. */
async function findEnd(log: SessionLog, at: number | undefined): Promise<number> {
  const head = log.head.seq
  const { turns } = await outline(log)
  const finished = turns.filter(({ end }) => end !== undefined && end <= head)
  if (at === undefined) return Math.min(head, turns[finished.length]?.before ?? head)
  const end = finished[at - 1]?.end
  if (end) return end
  throw new SettingsError('NO_TURN', `Session ${log.id} has ${count(finished.length, 'finished turn')}, not ${at}.`)
}

async function copy(log: SessionLog, id: string, upTo: number): Promise<{ rows: Row[]; blobs: Map<string, Buffer> }> {
  const rows: Row[] = []
  const blobs = new Map<string, Buffer>()
  for await (const row of readRows(log.store, log.id, 0, upTo)) {
    rows.push({ ...row, hash: hashOf(id, rows.at(-1)?.hash ?? '', row) })
    for (const hash of imagesOf(eventOf(id, row).data)) {
      const bytes = await log.blob(hash)
      if (bytes) blobs.set(hash, bytes)
    }
  }
  return { rows, blobs }
}
