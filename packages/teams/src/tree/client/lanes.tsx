import { format, t, useTicks } from 'cinch/client'
import type { ReactNode } from 'react'
import { tintOf } from '../../roster/client/avatar'
import type { Member } from '../family'
import type { Stint } from '../work'
import { nameOf } from './state'

const KINDS: Record<Stint['kind'], string> = {
  working: t('Working', '工作中'),
  delegating: t('Waiting for agents', '等待智能体'),
  asking: t('Waiting for a person', '等待人工'),
}
/** The most of the axis that a stretch takes in which nobody worked. */
const LONGEST_LULL_MS = 3000

/** Who worked when. */
export function Lanes({ members }: { members: Member[] }): ReactNode {
  useTicks(
    1000,
    members.some(({ state }) => state !== 'idle'),
  )
  const now = Date.now()
  const stints = members.flatMap((member) => member.stints)
  const axis = axisOf(stints, now)
  return (
    <figure className="tree-lanes">
      {members.map((member) => (
        <div key={member.id} className="agent-tint" style={tintOf(member.name ?? nameOf(member))}>
          <span className="clip">{nameOf(member)}</span>
          <div role="img" aria-label={`${KINDS.working} ${format.duration(workedBy(member, now))}`}>
            {member.stints.map(({ kind, from, to = now }, at) => (
              <i
                key={at}
                data-kind={kind}
                title={`${KINDS[kind]} · ${format.time(from)} · ${format.duration(Math.max(0, to - from))}`}
                style={{ left: `${axis(from)}%`, width: `${axis(to) - axis(from)}%` }}
              />
            ))}
          </div>
          <span aria-hidden>{format.duration(workedBy(member, now))}</span>
        </div>
      ))}
      <figcaption>
        {Object.entries(KINDS).map(([kind, label]) => (
          <span key={kind}>
            <i data-kind={kind} /> {label}
          </span>
        ))}
      </figcaption>
    </figure>
  )
}

function workedBy({ stints }: Member, now: number): number {
  return stints.reduce((sum, { kind, from, to = now }) => sum + (kind === 'working' ? Math.max(0, to - from) : 0), 0)
}

/** From a time to a percentage. Lulls are shortened, or a night's pause would leave no room for the work. */
function axisOf(stints: Stint[], now: number): (time: number) => number {
  const edges = stints.flatMap(({ kind, from, to = now }) => {
    const workers = Number(kind === 'working')
    return [
      { time: from, workers },
      { time: to, workers: -workers },
    ]
  })
  const places = new Map<number, number>()
  let [length, atWork, last] = [0, 0, Infinity]
  for (const { time, workers } of edges.sort((a, b) => a.time - b.time)) {
    length += Math.max(0, Math.min(time - last, atWork > 0 ? Infinity : LONGEST_LULL_MS))
    places.set(time, length)
    atWork += workers
    last = time
  }
  return (time) => (100 * (places.get(time) ?? 0)) / (length || 1)
}
