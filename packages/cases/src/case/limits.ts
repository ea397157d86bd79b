import { type Context, count, endTurn, isInside, isRecord, type Projection, type SessionLog } from '@cinch/core'
import { isRole } from './roles'
import type { Limits } from './types'

const steps: Projection<{ count: number }> = {
  name: 'role-steps',
  version: 1,
  init: () => ({ count: 0 }),
  apply(state, { type }) {
    if (type === 'model/reply') state.count++
  },
}

/** What a role's profile cannot say. These are refusals, so no answer of a person lifts them either. */
export function limitRoles(ctx: Context, { maxRoleSteps }: Limits): void {
  const isRoleSession = ({ status }: SessionLog): boolean => Boolean(status.isSealed) && isRole(status.name)

  ctx.on('step/prepare', async (log) => {
    if (!isRoleSession(log) || (await log.view(steps)).count < maxRoleSteps) return undefined
    if (await ctx.kernel.need('reports').of(log)) return undefined
    return endTurn(log.status, 'step-limit', `It used its ${count(maxRoleSteps, 'step')}. Raise maxRoleSteps of cases.`)
  })

  ctx.on('tool/check', async ({ session, access, args, boundary, fs }, verdict) => {
    if (!isRoleSession(await ctx.kernel.need('sessions').get(session))) return
    const own = [boundary.origin?.checkout ?? boundary.cwd, fs.tempDir]
    // Installed dependencies are links into the user's checkout.
    const readable = [...own, boundary.origin?.project ?? boundary.cwd]
    const outside = (paths: readonly string[], roots: string[]): string[] =>
      paths.filter((path) => !roots.some((root) => isInside(path, root)))
    const [stray] = [...outside(access.reads, readable), ...outside(access.writes, own)]
    if (stray) verdict.deny(`${stray} is outside this copy of the repository.`)
    if (access.net) verdict.deny('A role of a case has no network.')
    if (isRecord(args) && args.background) verdict.deny('A role of a case starts nothing that outlives its call.')
  })
}
