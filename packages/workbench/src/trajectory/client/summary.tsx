import { format, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Totals } from '../overview'
import { whole } from './words'

export function Summary({ totals }: { totals: Totals }): ReactNode {
  const { turns, undoneTurns, steps, model, tools, person, firstTokenMs, usage, unpriced, reportsCache } = totals
  const [input, output, waited] = [format.count(usage.input), format.count(usage.output), format.duration(person)]
  const figures: [label: string, value: string, note?: string | false][] = [
    [
      t('Turns', '轮数'),
      whole(turns),
      undoneTurns > 0 && t(`${undoneTurns} more undone`, `另有 ${undoneTurns} 轮已回退`),
    ],
    [t('Steps', '步数'), whole(steps)],
    [t('Model time', '模型耗时'), format.duration(model)],
    [t('Tool time', '工具耗时'), format.duration(tools), person > 0 && t(`${waited} waiting`, `另等待 ${waited}`)],
    firstTokenMs === undefined
      ? [t('First token', '首字延迟'), '–']
      : [t('First token', '首字延迟'), format.duration(firstTokenMs), t('median', '中位数')],
    [
      t('Tokens', 'Tokens'),
      format.count(usage.input + usage.output),
      t(`${input} in, ${output} out`, `输入 ${input}，输出 ${output}`),
    ],
    reportsCache
      ? [t('Cache hits', '缓存命中'), format.percent(usage.cacheRead / usage.input)]
      : [t('Cache hits', '缓存命中'), '–', t('not reported', '未报告')],
    usage.cost === undefined
      ? [t('Cost', '费用'), '–', steps > 0 && t('prices unknown', '价格未知')]
      : [
          t('Cost', '费用'),
          format.cost(usage.cost),
          unpriced > 0 && t(`and ${unpriced} unpriced`, `另有 ${unpriced} 次价格未知`),
        ],
  ]
  return (
    <dl className="trajectory-summary">
      {figures.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <strong>{value}</strong> {note}
          </dd>
        </div>
      ))}
    </dl>
  )
}
