import './chart.css'
import type { ReactNode } from 'react'
import { format } from '../api/format'

/** A few values should not make a few fat bars. */
const FEWEST_PLACES = 16

export interface Bar<Series> {
  name: string
  /** From the bottom up. */
  parts: [Series, number][]
  remark?: string
  onSelect?(): void
}

interface BarChartProps<Series extends string> {
  title: string
  note?: string
  /** The name of each series. Its colour is the `--ink` that a style gives to `[data-series=SERIES]`. */
  names: Record<Series, string>
  legend?: Series[]
  bars: Bar<Series>[]
  /** The value at the top edge. The default is the highest bar's. */
  top?: number
  /** Names the first and the last bar below them. */
  hasAxis?: boolean
  /** SVG, drawn over the bars. A bar's place is 1 wide and 100 high. */
  children?: ReactNode
}

/** Stacked bars. A screen reader gets their values as a list. */
export function BarChart<Series extends string>(props: BarChartProps<Series>): ReactNode {
  const { title, note, names, legend, bars, hasAxis, children } = props
  const top = props.top ?? Math.max(1, ...bars.map(({ parts }) => parts.reduce((sum, [, value]) => sum + value, 0)))
  const describe = ({ name, parts, remark }: Bar<Series>): string =>
    [name, ...parts.map(([series, value]) => `${names[series]} ${value.toLocaleString('en')}`), remark]
      .filter(Boolean)
      .join(' · ')
  return (
    <figure className="chart">
      <figcaption>
        <strong>{title}</strong> {note}
      </figcaption>
      <div className="chart-plot">
        <span aria-hidden>{format.count(top)}</span>
        <svg viewBox={`0 0 ${Math.max(FEWEST_PLACES, bars.length)} 100`} preserveAspectRatio="none" aria-hidden>
          {bars.map((bar, x) => (
            <g key={bar.name} data-selectable={Boolean(bar.onSelect)} onPointerUp={bar.onSelect}>
              <title>{describe(bar)}</title>
              <rect x={x} width={1} height={100} />
              <Stack x={x} parts={bar.parts} top={top} />
            </g>
          ))}
          {children}
        </svg>
        {hasAxis && (
          <p aria-hidden>
            <span>{bars[0]?.name}</span>
            <span>{bars.at(-1)?.name}</span>
          </p>
        )}
      </div>
      <ol className="unseen">
        {bars.map((bar) => (
          <li key={bar.name}>{describe(bar)}</li>
        ))}
      </ol>
      {legend && (
        <p className="chart-legend" aria-hidden>
          {legend.map((series) => (
            <span key={series} data-series={series}>
              {names[series]}
            </span>
          ))}
        </p>
      )}
    </figure>
  )
}

function Stack({ x, parts, top }: { x: number; parts: [string, number][]; top: number }): ReactNode {
  let y = 100
  return parts.map(([series, value]) => {
    const height = (100 * Math.max(0, value)) / top
    y -= height
    return <rect key={series} data-series={series} x={x + 0.12} width={0.76} y={y} height={height} />
  })
}
