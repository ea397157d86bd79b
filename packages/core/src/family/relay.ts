import type { Draft, SessionEvent } from '../sessions/events'
import { pendingApproval, type Status, stateOf } from '../sessions/status'
import { oneLine } from '../text'
import { addUsage, noUsage, usageOf } from '../usage/spending'

/** What a child's ancestors are told of `events`, in the same commit. */
export function relayed(session: string, before: Readonly<Status>, after: Status, events: SessionEvent[]): Draft[] {
  const { lineage, name = session } = after
  const own = events.filter(({ type }) => type !== 'child/progress')
  const [state, usage] = [stateOf(after), noUsage()]
  for (const event of own) addUsage(usage, usageOf(event))
  const [isSpent, doing] = [own.some(usageOf), doingIn(own)]
  const outcome = own.findLast((event) => event.type === 'turn/end')?.data.outcome
  if (state === stateOf(before) && !isSpent && !doing && !outcome) return []
  const data = { session, name, state, doing, outcome, usage: isSpent ? usage : undefined }
  return [
    ...requestsIn(own, before, { session, name }).map((draft) => ({ ...draft, to: lineage[0] })),
    ...lineage.map((to): Draft => ({ to, type: 'child/progress', data })),
  ]
}

function doingIn(events: SessionEvent[]): string | undefined {
  const call = events.find((event) => event.type === 'tool/call')?.data
  const subject = Object.values(call?.args ?? {}).find((value) => typeof value === 'string')
  return call && oneLine(`${call.name} ${subject ?? ''}`, 120)
}

/** A child's request shows at its root as an approval like any other, so every front end can answer it. */
function requestsIn(
  events: SessionEvent[],
  before: Readonly<Status>,
  from: { session: string; name: string },
): Draft[] {
  const atRoot = (call: string): string => `${from.session}/${call}`
  const pending = before.calls.flatMap((call) => pendingApproval(call) ?? [])
  return events.flatMap(({ type, data }): Draft[] => {
    if (type === 'approval/asked')
      return [{ type, data: { ...data, call: atRoot(data.call), from: { ...from, call: data.call } } }]
    if (type === 'approval/decided') return [{ type, data: { ...data, call: atRoot(data.call) } }]
    const dropped = type === 'tool/result' && pending.find(({ call }) => call === data.id)
    if (!dropped) return []
    const { call, digest } = dropped
    return [{ type: 'approval/decided', data: { call: atRoot(call), digest, decision: 'deny', by: 'nobody' } }]
  })
}
