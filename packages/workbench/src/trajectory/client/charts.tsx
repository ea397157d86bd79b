import { type Bar, BarChart, Empty, format, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Column, Overview } from '../overview'
import { select } from './hooks'
import { reasonFor, stepName, whole } from './words'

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

function Chart({ columns, stackOf, ...rest }: ChartProps): ReactNode {
  const barOf = (column: Column): Bar<Series> => ({
    name: stepName(column.first === column.last ? column.first : `${column.first}–${column.last}`),
    parts: stackOf(column),
    remark: column.isCompacted ? SERIES.compaction : undefined,
    onSelect: () => select(column.seq),
  })
  return <BarChart names={SERIES} bars={columns.map(barOf)} {...rest} />
}

function Misses({ misses, missCount, totals }: Overview): ReactNode {
  const none = totals.reportsCache
    ? t('None here.', '此范围内没有。')
    : t(
        'The provider has reported no cached tokens, so no step counts as a miss.',
        '提供商没有报告缓存用量，因此不计为未命中。',
      )
  return (
    <figure className="chart">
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
