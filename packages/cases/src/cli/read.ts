import { sayJson } from '@cinch/cli'
import { minute } from '@cinch/core'
import { current } from '../case/state'
import type { Stage } from '../case/transitions'
import { readArtifact } from '../evidence/artifacts'
import { type Flags, repositoryOf, withCase, withDesk } from './desk'
import { report } from './follow'
import { listing } from './print'

export function list(flags: Flags & { all?: boolean; status?: Stage; limit: number }): Promise<void> {
  const { all, status, limit } = flags
  return withDesk(flags, async ({ ctx }) => {
    const cases = await ctx.cases.list({ status, limit, repository_ref: all ? undefined : await repositoryOf(flags) })
    listing(cases, flags, 'There are no such cases. `cinch cases open` opens one.', (one) => [
      one.case_id,
      one.status,
      one.priority,
      minute(one.updated_at),
      ...(all ? [one.repository_ref] : []),
      one.title,
    ])
  })
}

export function show(id: string, flags: Flags): Promise<void> {
  return withCase(id, flags, async (host, id) => {
    const shown = await host.ctx.cases.get(id)
    if (!flags.json) return report(host, shown, flags)
    const { log, state } = await host.ctx.cases.read(id)
    const patch = current(state, state.patch)
    const details = {
      plan: state.runs.diagnosis?.output ?? null,
      patch: patch ? { ...patch, diff: String(await readArtifact(log, patch.diff)) } : null,
      checks: { before: state.checks.before?.run ?? null, after: current(state, state.checks.after)?.run ?? null },
      requests: log.status.relayed,
    }
    sayJson({ ...shown, ...details }, 2)
  })
}
