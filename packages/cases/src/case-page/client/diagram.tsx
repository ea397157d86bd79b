import './diagram.css'
import { t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Stage } from '../../case/transitions'
import type { Screen } from '../screen'
import { STAGES } from './words'

const [WIDTH, HEIGHT, COLUMN, ROW] = [124, 26, 168, 42]

const CELLS: Record<Stage, [column: number, row: number]> = {
  RECEIVED: [0, 0],
  TRIAGED: [0, 1],
  DIAGNOSED: [0, 2],
  PLAN_APPROVAL: [0, 3],
  REPAIRING: [0, 4],
  VERIFYING: [0, 5],
  RELEASE_APPROVAL: [0, 6],
  RELEASED: [0, 7],
  ROLLED_BACK: [0, 8],
  ESCALATED: [1, 3],
  PATCH_REJECTED: [1, 5],
  CLOSED: [1, 7],
}

function cornerOf(stage: Stage): [x: number, y: number] {
  return [CELLS[stage][0] * COLUMN, CELLS[stage][1] * ROW]
}

function curve(from: Stage, to: Stage): string {
  const [[x1, y1], [x2, y2], middle] = [cornerOf(from), cornerOf(to), HEIGHT / 2]
  const [gap, side] = [(WIDTH + COLUMN) / 2, x1 + WIDTH]
  if (x1 < x2) return `M${WIDTH} ${y1 + middle}C${gap} ${y1 + middle} ${gap} ${y2 + middle} ${x2} ${y2 + middle}`
  if (x1 > x2) return `M${x1 + 20} ${y1 < y2 ? y1 + HEIGHT : y1}V${y2 + middle}H${WIDTH}`
  if (y2 - y1 > 2 * ROW) return `M${side} ${y1 + middle}h16V${y2 + middle}H${side}`
  return `M${x1 + WIDTH / 2} ${y1 + HEIGHT}V${y2}`
}

export function Diagram({ case: { status }, moves, path }: Screen): ReactNode {
  const visited: Stage[] = ['RECEIVED', ...path.map(({ to }) => to)]
  const stages = Object.keys(CELLS) as Stage[]
  const label = `${t('States so far: ', '已经历的状态：')}${visited.map((stage) => STAGES[stage].name).join(' → ')}`
  return (
    <svg className="cases-diagram" viewBox="-2 -2 314 366" role="img" aria-label={label}>
      <marker id="cases-arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="4" markerHeight="4" orient="auto">
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {stages.flatMap((from) => moves[from].map((to) => <path key={from + to} d={curve(from, to)} />))}
      {path.map(({ from, to }, index) => (
        <path key={index} d={curve(from, to)} data-taken markerEnd="url(#cases-arrow)" />
      ))}
      {stages.map((stage) => (
        <g
          key={stage}
          transform={`translate(${cornerOf(stage)})`}
          data-tone={STAGES[stage].tone}
          data-state={stage === status ? 'here' : visited.includes(stage) ? 'visited' : 'ahead'}
        >
          <rect width={WIDTH} height={HEIGHT} rx={stage.endsWith('_APPROVAL') ? 3 : 13} />
          <text x={WIDTH / 2} y={HEIGHT / 2}>
            {STAGES[stage].name}
          </text>
        </g>
      ))}
    </svg>
  )
}
