import type { SessionEvent } from '@cinch/core'
import { type CaseState, caseState } from '../case/state'
import { EFFECTS, type GateAction, mayMove, needsGrant, type Stage } from '../case/transitions'
import type { Resolution } from '../case/types'

/** A grant is checked a moment before its decision is stamped. */
const CLOCK_SLACK_MS = 1000

const PASSES: GateAction[] = ['approve_plan', 'approve_release', 'approve_rollback']

/** Goes through a case's events, and says of each which rule it breaks. */
export class GateCheck {
  readonly #state: CaseState = caseState.init()
  #decided?: Resolution

  add(event: SessionEvent): string | undefined {
    const problem = this.#judge(event)
    if (event.type === 'case/decided') this.#decided = event.data
    if (event.type === 'case/moved') this.#decided = undefined
    caseState.apply(this.#state, event)
    return problem
  }

  #judge({ type, data, seq, time }: SessionEvent): string | undefined {
    const { status, repository_ref } = this.#state
    if (seq === 1 && (type !== 'session/created' || data.kind !== 'case')) return 'does not start a case'
    if (type === 'case/opened' && repository_ref) return 'opens the case again'
    if (type === 'case/patched' && status !== 'REPAIRING') return `changes the patch in ${status}`
    if (type === 'case/landing' && status !== (data.kind === 'release' ? 'RELEASED' : 'ROLLED_BACK'))
      return `lands a ${data.kind} in ${status}`
    if (type === 'case/decided') return this.#judgeDecision(data, time)
    return type === 'case/moved' ? this.#judgeMove(data.from, data.to) : undefined
  }

  #judgeDecision({ action, grant_id }: Resolution, time: number): string | undefined {
    if (!needsGrant(action)) return undefined
    const { grants, base_commit, patch } = this.#state
    const grant = grants.find((known) => known.grant_id === grant_id && known.action === action)
    if (!grant) return `records ${action} with no unspent grant for it`
    if (Date.parse(grant.expires_at) + CLOCK_SLACK_MS < time) return `records ${action} on an expired grant`
    const target = action.endsWith('_plan') ? base_commit : patch?.patch_ref
    return grant.target_ref === target ? undefined : `records ${action} on a grant for another target`
  }

  #judgeMove(from: Stage, to: Stage): string | undefined {
    const { status, planApproval } = this.#state
    if (from !== status || !mayMove(from, to)) return `moves the case from ${from} to ${to} while it is in ${status}`
    const needed = PASSES.find((action) => EFFECTS[action].to === to && EFFECTS[action].from.includes(from))
    if (needed && this.#decided?.action !== needed) return `passes a gate with no grant for ${needed}`
    return to === 'REPAIRING' && !planApproval ? 'starts a repair with no approved plan' : undefined
  }
}
