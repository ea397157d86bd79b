import { choicesOf, quoted, type SettingFlags, withHost } from '@cinch/cli'
import { CinchError, type Host, type Rows, resolveFrom } from '@cinch/core'
import type { Actor } from '../case/types'
import { placeOf } from '../intake/repository'

export interface Flags extends SettingFlags {
  json?: boolean
  workspace?: string
}

export const LOCAL: Actor = { id: 'local' }

/** What the commands add to the preset. */
export const CASE_ROWS: Rows = {
  checks: true,
  cases: true,
  'case-intake': true,
  reviews: true,
  projects: true,
  'code-map': true,
}

const LATEST_CASES = 500

export function withDesk(flags: Flags, work: (host: Host) => Promise<void>): Promise<void> {
  return withHost({ ...choicesOf(flags), defaults: CASE_ROWS, watch: false }, work)
}

/** `typed` may be the start of an id. */
export function withCase(typed: string, flags: Flags, work: (host: Host, id: string) => Promise<void>): Promise<void> {
  return withDesk(flags, async (host) => {
    const start = typed.trim().toLowerCase()
    const fitting = start
      ? (await latestCases(host)).filter(({ id }) => [start, `case-${start}`].some((one) => id.startsWith(one)))
      : []
    if (fitting.length > 1)
      throw new CinchError('BAD_INPUT', `Several cases start with "${typed}". Type more of the id.`)
    const { case_id } = await host.ctx.cases.get(fitting[0]?.id ?? typed)
    await work(host, case_id)
  })
}

export function withProject(flags: Flags, work: (host: Host, path: string) => Promise<void>): Promise<void> {
  return withDesk(flags, async (host) => {
    const path = await repositoryOf(flags)
    if (await host.ctx.projects.find(path)) return work(host, path)
    throw new CinchError('NOT_FOUND', `Register this project first: cinch cases projects add ${quoted(path)}`)
  })
}

export async function repositoryOf({ workspace = '.' }: Flags): Promise<string> {
  return (await placeOf(resolveFrom('.', workspace), async () => true)).repository_ref
}

export function offerCases(): Promise<{ value: string; about?: string }[]> {
  return withHost({ only: ['store', 'sessions'] }, async (host) =>
    (await latestCases(host)).map(({ id, title }) => ({ value: id, about: title })),
  )
}

function latestCases({ ctx }: Host) {
  return ctx.sessions.list({ kind: 'case', limit: LATEST_CASES })
}
