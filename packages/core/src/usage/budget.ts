import type { Context } from 'cordis'
import { z } from 'zod'
import { endTurn } from '../agents/ending'
import type { Kernel } from '../kernel/kernel'
import type { Draft } from '../sessions/events'
import type { SessionLog } from '../sessions/log'
import { count } from '../text'
import { type Spending, spending } from './spending'

const limit = (what: string) => z.number().positive().optional().describe(what)

export const Config = z.strictObject({
  turnTokens: limit('Input and output tokens in one turn'),
  sessionTokens: limit('Input and output tokens in a session'),
  turnCost: limit('US dollars in one turn'),
  sessionCost: limit('US dollars in a session'),
})

type Limits = z.infer<typeof Config>

/** Checked before each request, so the turn ends with every call answered, and at most one request past the limit. */
export function apply(ctx: Context, limits: Limits): void {
  if (Object.keys(limits).length === 0) return
  const { kernel } = ctx
  const check = async (log: SessionLog): Promise<Draft[] | undefined> => {
    const problem = overrun(await chargedTo(kernel, log), limits)
    return problem ? endTurn(log.status, 'budget', problem) : undefined
  }
  ctx.on('step/prepare', check)
  ctx.on('run/prepare', check)
}

/** A child spends from its root's budget. Only where a person prompts a child, as in a thread, is the turn's its own. */
async function chargedTo(kernel: Kernel, log: SessionLog): Promise<Spending> {
  const spentBy = async (id: string) => (await kernel.need('sessions').get(id)).view(spending)
  const [above, own] = [await Promise.all(log.status.lineage.map(spentBy)), await log.view(spending)]
  const [root = own] = above
  const payer = [...above, own].findLast(({ isPrompted }) => isPrompted) ?? root
  return { ...payer, session: root.session, unknown: own.unknown ?? (payer.hasUnpriced ? 'cost' : undefined) }
}

function overrun(spent: Readonly<Spending>, limits: Limits): string | undefined {
  for (const scope of ['session', 'turn'] as const) {
    const { input, output, cost = 0 } = scope === 'turn' ? spent.prompt : spent.session
    const [tokens, dollars] = [limits[`${scope}Tokens`], limits[`${scope}Cost`]]
    const stop = (amount: string, key: string): string =>
      `Stopped at the ${scope}'s budget of ${amount}. ${scope === 'turn' ? 'Continue the session' : 'Start a new session'}, or raise budget.config.${key}.`
    if (tokens && input + output >= tokens) return stop(count(tokens, 'token'), `${scope}Tokens`)
    if (dollars && cost >= dollars) return stop(`$${dollars}`, `${scope}Cost`)
  }
  // A budget that cannot be counted must not pass for one that holds.
  if (spent.unknown === 'tokens')
    return 'Stopped: the server reports no usage, so the budget cannot be kept. Remove the budget.'
  if (spent.unknown === 'cost' && (limits.turnCost || limits.sessionCost)) {
    return "Stopped: a model's price is unknown, so the cost budget cannot be kept. Set its `price`, or use a token budget."
  }
  return undefined
}
