import type { UsageReport } from '@cinch/core'
import { format, t } from 'cinch/client'
import type { ReactNode } from 'react'

const NEARLY_FULL = 0.8
const UNKNOWN = '–'

/** `window` is the model's, for as long as there is no session to report on. */
export function Figures({ usage, window = 0 }: { usage?: UsageReport; window?: number }): ReactNode {
  const { used, window: size } = usage?.context ?? { used: 0, window }
  const share = size ? Math.min(1, used / size) : 0
  const { input = 0, output = 0, cost } = usage?.session ?? {}
  const [read, written] = [format.count(input), format.count(output)]
  return (
    <p className="composer-figures">
      <span
        data-tone={share >= NEARLY_FULL ? 'warning' : 'accent'}
        title={`${format.count(used)} / ${format.count(size)} tokens`}
      >
        <svg viewBox="0 0 14 14" width={14} height={14} aria-hidden="true">
          <circle cx={7} cy={7} r={5.5} />
          <circle cx={7} cy={7} r={5.5} pathLength={1} strokeDasharray={`${share} 1`} />
        </svg>
        {t('Context', '上下文')} {size ? `${format.percent(share)} / ${format.count(size)}` : UNKNOWN}
      </span>
      <span title={t("The share of input that came from the provider's cache", '输入中命中提供商缓存的比例')}>
        {t('Cache', '缓存命中')} {usage && input ? format.percent(usage.cacheHitRate) : UNKNOWN}
      </span>
      <span title={t(`${read} tokens in, ${written} out`, `输入 ${read} tokens，输出 ${written} tokens`)}>
        {t('Cost', '费用')} {cost === undefined ? (input ? t('unknown', '未知') : UNKNOWN) : format.cost(cost)}
      </span>
    </p>
  )
}
