import { format, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Bar, Overview, Range } from '../overview'
import { select } from './hooks'
import { LANES, turnName, UNDONE } from './words'

interface TimelineProps {
  overview: Overview
  /** The events whose bars stand out. */
  marked: (number | undefined)[]
  onZoom(range: Range): void
}

/** The bars are no tab stops: the keyboard has the zoom buttons, and the list for the same events. */
export function Timeline({ overview: { bars, range }, marked, onZoom }: TimelineProps): ReactNode {
  const width = range.to - range.from
  const share = (at: number): number => Math.min(100, Math.max(0, (100 * (at - range.from)) / width))
  function choose({ lane, count, seq, from, to }: Bar): void {
    if (lane === 'turn' || (count > 1 && to > from)) onZoom({ from, to: Math.max(to, from + 1) })
    select(seq)
  }
  return (
    <figure className="trajectory-timeline" aria-label={t('Timeline', '时间线')}>
      {Object.entries(LANES).map(([lane, name]) => {
        const own = bars.filter((bar) => bar.lane === lane)
        const tracks = Math.max(0, ...own.map(({ track }) => track)) + 1
        return (
          <div key={lane} className="trajectory-lane" data-kind={lane}>
            <span>{name}</span>
            <div style={{ gridTemplateRows: `repeat(${tracks}, var(--track))` }}>
              {own.map((bar) => (
                <button
                  key={bar.seq}
                  type="button"
                  tabIndex={-1}
                  title={describe(bar)}
                  aria-label={describe(bar)}
                  aria-current={marked.includes(bar.seq)}
                  data-failed={bar.failed}
                  data-undone={bar.isUndone}
                  data-open={bar.isOpen}
                  style={{
                    gridRow: bar.track + 1,
                    left: `${share(bar.from)}%`,
                    width: `${share(bar.to) - share(bar.from)}%`,
                  }}
                  onClick={() => choose(bar)}
                >
                  <span>{captionOf(bar)}</span>
                </button>
              ))}
            </div>
          </div>
        )
      })}
      <figcaption>
        <span>{format.duration(range.from)}</span>
        <span>{t('Idle time is left out, and long waits are shortened', '已略去空闲时间，长时间等待已缩短')}</span>
        <span>{format.duration(range.to)}</span>
      </figcaption>
    </figure>
  )
}

function captionOf({ lane, turn, label, ms, count }: Bar): string {
  if (count > 1) return ''
  if (lane === 'turn') return turnName(turn)
  return lane === 'tools' || ms === undefined ? label : format.duration(ms)
}

function describe({ lane, turn, label, ms, count, failed, isUndone }: Bar): string {
  const name = lane === 'turn' ? turnName(turn) : LANES[lane]
  if (count > 1) return `${name} · ${t(`${count} here. Click to zoom in`, `此处有 ${count} 项，点击放大`)}`
  return [name, label, ms && format.duration(ms), failed && t('Failed', '失败'), isUndone && UNDONE]
    .filter(Boolean)
    .join(' · ')
}
