import { type Host, type HostOptions, minute, type SessionEvent, SettingsError } from '@cinch/core'
import { withHost } from '../host'
import { flush, note, say, sayJson } from '../terminal'
import { type Line, Transcript, textOf } from '../transcript'

export const STORAGE = { only: ['store', 'sessions'] }
/** With the rows that keep files for a session. */
export const STORAGE_AND_FILES = { only: [...STORAGE.only, 'sandbox', 'checkpoints'] }
const SCREENFUL = 50

export interface WorkspaceFlag {
  workspace?: string
}

/** The sandbox is what finds a remote workspace. */
export function storageAt({ workspace }: WorkspaceFlag, rows = STORAGE): HostOptions {
  return workspace ? { ...STORAGE_AND_FILES, cwd: workspace } : rows
}

export function list({
  all,
  json,
  ...flags
}: { all?: boolean; limit?: number; json?: boolean } & WorkspaceFlag): Promise<void> {
  const limit = flags.limit ?? (json ? Number.MAX_SAFE_INTEGER : SCREENFUL)
  return withHost(storageAt(flags), async (host) => {
    const sessions = await host.listSessions({ all, limit })
    if (json) {
      const listed = sessions.map(({ id, title, cwd, updatedAt }) => ({
        id,
        title,
        cwd,
        updatedAt: new Date(updatedAt),
      }))
      return sayJson(listed, 2)
    }
    const width = sessions.reduce((widest, { id }) => Math.max(widest, id.length), 0)
    for (const { id, title, cwd, updatedAt } of sessions) {
      // Swedish dates are the ISO ones, in local time.
      say([id.padEnd(width), minute(updatedAt), ...(all ? [cwd] : []), title].join('  '))
    }
    if (sessions.length === 0)
      note(all ? 'There are no sessions yet.' : 'This workspace has no sessions. --all lists the others.')
    if (sessions.length === limit && !flags.limit) note(`These are the latest ${limit}. --limit shows more.`, 'dim')
  })
}

export function show(id: string | undefined, { json, ...flags }: { json?: boolean } & WorkspaceFlag): Promise<void> {
  return withHost(storageAt(flags), async (host) => {
    const log = await host.ctx.sessions.get(id ?? (await latestSession(host)))
    const transcript = new Transcript()
    for await (const event of json ? log.read() : log.timeline()) {
      if (json) sayJson(event)
      else for (const [text, style] of [...transcript.linesOf(event), ...dialogueOf(event)]) say(text, style)
      if (process.stdout.writableNeedDrain) await flush()
    }
    if (log.status.turn && !json) note('Its last turn is unfinished.', 'yellow')
  })
}

export async function latestSession(host: Host): Promise<string> {
  // The user's own come first: a bot's chat is often later, and its token would see what is typed there.
  const [own] = await host.ctx.sessions.list({ cwd: host.workspace, owner: null, kind: null, limit: 1 })
  if (own) return own.id
  for (const { id, owner } of await host.listSessions()) {
    // A record of a bot's tool calls is no conversation to go on with.
    if (!(await (await host.getSession(id)).isDrivable())) continue
    note(`You have no session here, so this is the latest of ${owner}, who sees whatever is added to it.`, 'yellow')
    return id
  }
  throw new SettingsError(
    'NO_SESSION',
    `There is no session in ${host.workspace} yet. Start one with \`cinch run PROMPT\`.`,
  )
}

function dialogueOf({ type, data }: SessionEvent): Line[] {
  if (type === 'input/queued') return [[data.text.trim().replace(/^/gm, '> '), 'green']]
  if (type === 'model/reply' && data.parts.every((part) => part.type !== 'call')) return [[textOf(data)]]
  if (type !== 'turn/end') return []
  return data.outcome === 'done' ? [['']] : [[`[${data.outcome}] ${data.message ?? ''}\n`, 'yellow']]
}

export function remove(ids: string[]): Promise<void> {
  return withHost(STORAGE_AND_FILES, async ({ ctx }) => {
    // A mistyped id stops the command before anything is deleted.
    for (const id of ids) await ctx.sessions.get(id)
    for (const id of new Set(ids)) {
      await ctx.sessions.remove(id, { evenSealed: true })
      say(`Deleted ${id}`)
    }
  })
}
