import { type Draft, digestOf, headOf, isOperator, type Kernel, type SessionLog } from '@cinch/core'
import { delegate } from '../subagents/delegate'
import { briefing } from './briefing'
import type { Wake } from './events'
import { type Channel, channel, mentionedIn, type Run } from './state'

/** More mentions of a busy agent than this wait for its next turn. */
const MAX_AT_ONCE = 10
const MAX_REPLY_LENGTH = 200_000

/** Hands the agent its mentions in the same commit that marks them as taken. */
export async function wake(kernel: Kernel, log: SessionLog, state: Channel, due: Wake): Promise<Draft[]> {
  try {
    return await handOver(kernel, log, state, due)
  } catch (error) {
    return [failure(due.agent, kernel.explain(error))]
  }
}

async function handOver(kernel: Kernel, log: SessionLog, state: Channel, due: Wake): Promise<Draft[]> {
  const { agent, sender, ceiling } = due
  const { lineage, profile } = log.status
  const sessions = kernel.need('sessions')
  const root = await sessions.get(lineage[0] ?? log.id)
  const [{ context }, { title = '' } = {}] = [await root.view(channel), await sessions.find(root.id)]
  const version = digestOf([await kernel.need('roster').get(agent, profile.cwd, profile.owner), context, state.members])
  const last = state.seats.find((seat) => seat.agent === agent && seat.version === version)
  const seat = last && (await sessions.find(last.session)) && last
  const { id: session, drafts } = seat
    ? { id: seat.session, drafts: [] }
    : await delegate(kernel, log, { key: `${agent} ${log.head.seq}`, name: agent, agent })

  // One turn has one person's rights.
  const messages = state.waiting
    .filter((wake) => wake.agent === agent && wake.sender === sender && wake.ceiling === ceiling)
    .slice(0, MAX_AT_ONCE)
    .map(({ message }) => message)
  const text = await briefing(log, state, { agent, title, context, messages, seat })
  const from = { session: log.id, name: `#${title}` }
  const approved = isOwnWish(due, profile.owner)
  const input = { text, from, sender, approved, automatic: true, profile: { ceiling: ceiling ?? null } }
  return [
    ...drafts,
    { to: session, type: 'input/queued', key: keyOf(messages.at(-1)), data: input },
    { type: 'channel/woke', data: { agent, messages, session, seen: state.recent.at(-1) ?? 0, version } },
  ]
}

/** Names a member's prompt by the last message that it answers. */
function keyOf(message?: number): string {
  return `mention ${message}`
}

/** Someone who signed in wrote the mention, and they or the operator chose the members. A runtime checks their tier. */
function isOwnWish({ message, origin, sender, ceiling }: Wake, owner?: string): boolean {
  return message === origin && ceiling !== undefined && (owner === sender || isOperator(owner))
}

/** Posts what a member's finished turn came to. The same event ends its run, so it is posted once. */
export async function collect(kernel: Kernel, state: Channel, run: Run, maxHops: number): Promise<Draft[]> {
  const { agent, session, origin } = run
  const input = await kernel.need('store').findKey(session, keyOf(run.message))
  if (!input) return [failure(agent, 'Its session was deleted.')]
  // Not its latest turn, which may answer a person who wrote to it there.
  const result = await (await kernel.need('cinch').getSession(session)).resultOf(input)
  const { outcome = 'cancelled', message, answer = '' } = result ?? {}
  const text = headOf(answer, MAX_REPLY_LENGTH)
  if (outcome === 'cancelled') return [failure(agent, 'It was stopped.', session)]
  if (outcome !== 'done' || !text.trim()) return [failure(agent, message ?? 'Its reply was empty.', session)]

  const mentioned = mentionedIn(text, state.members).filter((name) => name !== agent)
  const left = Math.max(0, maxHops - (state.hops[origin] ?? 0))
  const [wakes, agents] = [mentioned.slice(0, left), mentioned.slice(left)]
  const reply: Draft = { type: 'channel/replied', data: { agent, text, session, wakes } }
  return agents.length > 0 ? [reply, { type: 'channel/notice', data: { code: 'hops', agents } }] : [reply]
}

function failure(agent: string, detail: string, session?: string): Draft {
  return { type: 'channel/notice', data: { code: 'failed', agent, session, detail: headOf(detail, 2000) } }
}
