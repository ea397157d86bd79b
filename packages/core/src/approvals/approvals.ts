import type { Context } from 'cordis'
import { z } from 'zod'
import { CinchError, SettingsError } from '../errors'
import { check } from '../host/inputs'
import type { Kernel } from '../kernel/kernel'
import type { Approval } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import { pendingApproval } from '../sessions/status'

export function apply(ctx: Context): void {
  ctx.provide('approvals', new Approvals(ctx.kernel))
}

declare module 'cordis' {
  interface Context {
    approvals: Approvals
  }
}

const Answer = z.strictObject({
  decision: z.enum(['allow', 'always', 'deny']),
  /** Passed on to the model: the reason for a refusal, or the answer to a question. */
  note: z.string().max(100_000).optional(),
  /** The mode in which an accepted plan is carried out. */
  mode: z.enum(['auto', 'ask']).optional(),
})

export type Answer = z.infer<typeof Answer>

/** People's decisions. An approval is two events, so every front end sees the same ones, before and after a restart. */
export class Approvals {
  constructor(private readonly kernel: Kernel) {}

  /** Its own, and at a root those of its descendants. */
  pending({ status: { turn, calls, relayed } }: SessionLog): Approval[] {
    return turn?.cancelled ? [] : [...calls.flatMap((call) => pendingApproval(call) ?? []), ...relayed]
  }

  /** The first answer is final, and it counts only for the exact request that was shown. */
  async decide(
    log: SessionLog,
    { call, digest }: Pick<Approval, 'call' | 'digest'>,
    answer: Answer,
    who?: string,
  ): Promise<void> {
    check(Answer, answer, 'answer')
    await log.refresh()
    const { from } = this.pending(log).find((pending) => pending.call === call) ?? {}
    if (from)
      return this.decide(await this.kernel.need('sessions').get(from.session), { call: from.call, digest }, answer, who)
    await log.commit(() => {
      const approval = this.pending(log).find((pending) => pending.call === call && pending.digest === digest)
      if (!approval) {
        throw new CinchError('NOT_PENDING', 'This request is no longer waiting: it was answered or cancelled.')
      }
      const problem = misfit(answer, approval)
      if (problem) throw new SettingsError('BAD_INPUT', problem)
      return [{ type: 'approval/decided', data: { ...answer, call, digest, by: 'person', who } }]
    })
  }
}

function misfit({ decision, note, mode }: Answer, { kind, always }: Approval): string | undefined {
  if (decision === 'always' && !always) return 'No rule can stand for this request. Answer "allow" or "deny".'
  if (kind === 'question' && decision === 'allow' && !note?.trim()) return 'Put the answer to a question in `note`.'
  return mode && kind !== 'plan' ? 'Only the answer to a plan takes a `mode`. Leave it out.' : undefined
}
