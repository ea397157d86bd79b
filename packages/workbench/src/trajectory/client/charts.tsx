import { Empty, format, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Column, Overview } from '../overview'
import { select } from './hooks'
import { reasonFor, stepName, whole } from './words'

/** A few steps should not make a few fat bars. */
const FEWEST_PLACES = 16

const SERIES = {
  prompt: t('Prompt', '提示词'),
  window: t('Window', '窗口'),
  compaction: t('Compaction', '压缩'),
  cached: t('Cached', '已缓存'),
  uncached: t('Uncached', '未缓存'),
  output: t('Output', '输出'),
  cost: t('Running cost', '累计费用'),
}
type Series = keyof typeof SERIES

export function Charts({ overview }: { overview: Overview }): ReactNode {
  if (overview.columns.length === 0)
    return <Empty title={t('No step here reported its tokens', '此范围内没有步骤报告 tokens 用量')} />
  return (
    <div className="trajectory-charts">
      <ContextChart columns={overview.columns} />
      <CostChart columns={overview.columns} />
      <Misses {...overview} />
    </div>
  )
}

function ContextChart({ columns }: { columns: Column[] }): ReactNode {
  const peak = Math.max(...columns.map((column) => column.peak))
  const top = Math.max(1, peak, ...columns.map(({ contextWindow = 0 }) => contextWindow))
  return (
    <Chart
      title={t('Context', '上下文')}
      note={t(
        `peak ${format.count(peak)} of ${format.count(top)}`,
        `峰值 ${format.count(peak)}，窗口 ${format.count(top)}`,
      )}
      columns={columns}
      top={top}
      legend={['prompt', 'window', 'compaction']}
      stackOf={(column) => [['prompt', column.peak]]}
    >
      <path
        data-series="window"
        d={lineOf(
          columns.map(({ contextWindow }) => contextWindow),
          top,
        )}
      />
      <path
        data-series="compaction"
        d={columns.map(({ isCompacted }, x) => (isCompacted ? `M${x} 0v100` : '')).join('')}
      />
    </Chart>
  )
}

function CostChart({ columns }: { columns: Column[] }): ReactNode {
  const costs = columns.map(({ costSoFar }) => costSoFar)
  const cost = costs.findLast((amount) => amount !== undefined)
  return (
    <Chart
      title={t('Tokens and cost', 'Tokens 与费用')}
      note={
        cost === undefined
          ? t('prices unknown', '价格未知')
          : t(`${format.cost(cost)} so far`, `累计 ${format.cost(cost)}`)
      }
      columns={columns}
      top={Math.max(1, ...columns.map(({ usage }) => usage.input + usage.output))}
      legend={['cached', 'uncached', 'output', ...(cost ? (['cost'] as const) : [])]}
      stackOf={({ usage }) => [
        ['cached', usage.cacheRead],
        ['uncached', usage.input - usage.cacheRead],
        ['output', usage.output],
      ]}
    >
      {cost ? <path data-series="cost" d={lineOf(costs, cost)} /> : null}
    </Chart>
  )
}

/** Level across each column. */
function lineOf(values: (number | undefined)[], top: number): string {
  const levels = values.flatMap((value, x) => (value === undefined ? [] : `${x} ${100 - (100 * value) / top}h1`))
  return levels.length > 0 ? `M${levels.join('L')}` : ''
}

interface ChartProps {
  title: string
  note: string
  columns: Column[]
  top: number
  legend: Series[]
  stackOf(column: Column): [Series, number][]
  children: ReactNode
}

function Chart({ title, note, columns, top, legend, stackOf, children }: ChartProps): ReactNode {
  const describe = (column: Column): string =>
    [
      stepName(column.first === column.last ? column.first : `${column.first}–${column.last}`),
      ...stackOf(column).map(([series, tokens]) => `${SERIES[series]} ${whole(tokens)}`),
      ...(column.isCompacted ? [SERIES.compaction] : []),
    ].join(' · ')
  return (
    <figure className="trajectory-chart">
      <figcaption>
        <strong>{title}</strong> {note}
      </figcaption>
      <div className="trajectory-plot">
        <span>{format.count(top)}</span>
        <svg viewBox={`0 0 ${Math.max(FEWEST_PLACES, columns.length)} 100`} preserveAspectRatio="none" aria-hidden>
          {columns.map((column, x) => (
            <g key={column.first} onPointerUp={() => select(column.seq)}>
              <title>{describe(column)}</title>
              <rect x={x} width={1} height={100} />
              <Stack x={x} parts={stackOf(column)} top={top} />
            </g>
          ))}
          {children}
        </svg>
      </div>
      <ol className="unseen">
        {columns.map((column) => (
          <li key={column.first}>{describe(column)}</li>
        ))}
      </ol>
      <p className="trajectory-legend" aria-hidden>
        {legend.map((series) => (
          <span key={series} data-series={series}>
            {SERIES[series]}
          </span>
        ))}
      </p>
    </figure>
  )
}

function Stack({ x, parts, top }: { x: number; parts: [Series, number][]; top: number }): ReactNode {
  let y = 100
  return parts.map(([series, tokens]) => {
    const height = (100 * Math.max(0, tokens)) / top
    y -= height
    return <rect key={series} data-series={series} x={x + 0.12} width={0.76} y={y} height={height} />
  })
}

function Misses({ misses, missCount, totals }: Overview): ReactNode {
  const none = totals.reportsCache
    ? t('None here.', '此范围内没有。')
    : t(
        'The provider has reported no cached tokens, so no step counts as a miss.',
        '提供商没有报告缓存用量，因此不计为未命中。',
      )
  return (
    <figure className="trajectory-chart">
      <figcaption>
        <strong>{t('Cache misses', '缓存未命中')}</strong> {missCount > 0 && whole(missCount)}
        {missCount > misses.length && t(`, the last ${misses.length} shown`, `，仅显示最近 ${misses.length} 次`)}
      </figcaption>
      <div className="trajectory-misses">
        {misses.length === 0 && <p>{none}</p>}
        {misses.map((miss) => (
          <button key={miss.seq} type="button" onClick={() => select(miss.seq)}>
            <span>{stepName(miss.step)}</span>
            <span className="grow">{reasonFor(miss)}</span>
            <span>{format.count(miss.tokens)} tokens</span>
          </button>
        ))}
      </div>
    </figure>
  )
}
