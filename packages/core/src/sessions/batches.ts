import { CinchError } from '../errors'
import { relayed } from '../family/relay'
import type { Secrets } from '../host/secrets'
import type { Batch } from '../store/types'
import { oneLine } from '../text'
import { chain, eventOf } from './chain'
import type { Draft, SessionEvent } from './events'
import type { SessionLog } from './log'
import { type Status, stateOf, statusAfter } from './status'

const TITLE_LENGTH = 80
const CHANGES_STATE = /^(input\/queued|turn\/(cancel|end)|approval\/|child\/)/

export interface Planned extends Batch {
  events: SessionEvent[]
}

/**
 * One batch for each session that `drafts` go to, and for each ancestor that must hear of them. In their place, it
 * returns the id of a session that it needs and that is not among `logs`.
 */
export function planBatches(
  from: string,
  drafts: readonly Draft[],
  logs: ReadonlyMap<string, SessionLog>,
  secrets: Secrets,
): Planned[] | string {
  const batches: Planned[] = []
  const idOf = ({ to = from }: Draft): string => to
  for (let left = drafts; left.length > 0; ) {
    const missing = left.map(idOf).find((id) => !logs.has(id))
    if (missing !== undefined) return missing
    const logOf = (draft: Draft): SessionLog => logs.get(idOf(draft)) as SessionLog
    const depthOf = (draft: Draft): number => lineageOf(draft, logOf(draft).status).length
    // The deepest first, since what it relays joins the batches of those above it.
    const log = logOf(left.reduce((deepest, draft) => (depthOf(draft) > depthOf(deepest) ? draft : deepest)))
    const own = left.filter((draft) => idOf(draft) === log.id)
    const { batch, relays } = plan(log, own, secrets)
    batches.push(batch)
    left = [...left.filter((draft) => idOf(draft) !== log.id), ...relays]
  }
  return batches
}

function lineageOf({ type, data }: Draft, status: Readonly<Status>): string[] {
  return (type === 'session/created' && data.lineage) || status.lineage
}

function plan(
  { id, head, status }: SessionLog,
  drafts: Draft[],
  secrets: Secrets,
): { batch: Planned; relays: Draft[] } {
  if (head.seq === 0 && drafts[0]?.type !== 'session/created') {
    throw new CinchError('NO_SESSION', `There is no session ${id}. It may have been deleted.`)
  }
  const rows = chain(id, head, drafts, secrets)
  const events = rows.map((row) => eventOf(id, row))
  const isChild = drafts.some((draft) => lineageOf(draft, status).length > 0)
  const isRewind = events.some(({ type }) => type === 'session/rewound')
  const matters = isChild || events.some(({ type }) => CHANGES_STATE.test(type))
  const after = matters && !isRewind ? statusAfter(status, events) : undefined
  const listing = { ...namesIn(events, status), state: isRewind ? 'idle' : after && stateOf(after) }
  const relays = isChild && after ? relayed(id, status, after, events) : []
  return { batch: { session: id, after: head, rows, listing, events }, relays }
}

function namesIn(events: SessionEvent[], { hasInput, isTitled }: Readonly<Status>): Batch['listing'] {
  const created = events.find((event) => event.type === 'session/created')?.data
  const input = hasInput || isTitled ? undefined : events.find((event) => event.type === 'input/queued')?.data
  const title = events.findLast((event) => event.type === 'session/titled')?.data.title ?? input?.text
  const { cwd, owner } = created?.profile ?? {}
  return {
    cwd,
    owner,
    kind: created?.kind,
    parent: created?.lineage?.at(-1),
    title: title && oneLine(title, TITLE_LENGTH),
  }
}
