import './trajectory.css'
import { Await, IconButton, type Place, Segments, t, useFeed, useStore, useTicks } from 'cinch/client'
import { ChevronLeft, ChevronRight, Maximize2, ZoomIn, ZoomOut } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Detail } from '../detail'
import type { Overview, Range } from '../overview'
import { Charts } from './charts'
import { Events } from './events'
import { useHead, useLatest, useSelected } from './hooks'
import { Inspector } from './inspector'
import { Summary } from './summary'
import { Timeline } from './timeline'
import { Verdict } from './verdict'

const VIEWS = [
  { value: 'time', label: t('Timeline', '时间线') },
  { value: 'cost', label: t('Context and cost', '上下文与费用') },
]
const SHORTEST_RANGE_MS = 10

export default function Trajectory({ session = '' }: Place): ReactNode {
  const [head, selected] = [useHead(session), useSelected()]
  const ticks = useTicks(
    1000,
    useStore(useFeed(session), ({ info }) => info?.state === 'working'),
  )
  const [view, setView] = useState('time')
  const [range, setRange] = useState<Range>()
  const overview = useLatest<Overview>('trajectory/overview', { session, range }, `${head} ${ticks}`)
  const detail = useLatest<Detail>('trajectory/event', selected ? { session, seq: selected } : undefined, head)
  const spans = detail.data?.spans ?? []

  return (
    <div className="trajectory">
      {/* A damaged log cannot be summed up, and that is when the verdict matters most. */}
      {Boolean(overview.error) && (
        <div className="trajectory-toolbar">
          <Verdict session={session} head={head} />
        </div>
      )}
      <Await from={overview}>
        {(data) => (
          <>
            <Summary totals={data.totals} />
            <section className="trajectory-figures">
              <div className="trajectory-toolbar">
                <Segments label={t('View', '视图')} value={view} options={VIEWS} onChange={setView} />
                <Zoom overview={data} isWhole={!range} centre={spans[0]?.from} onChange={setRange} />
                <Verdict session={session} head={head} />
              </div>
              {view === 'time' ? (
                <Timeline overview={data} marked={[selected, ...spans.map(({ seq }) => seq)]} onZoom={setRange} />
              ) : (
                <Charts overview={data} />
              )}
            </section>
          </>
        )}
      </Await>
      <div className="trajectory-panes">
        <Events session={session} head={head} />
        {selected && <Inspector session={session} detail={detail} />}
      </div>
    </div>
  )
}

interface ZoomProps {
  overview: Overview
  isWhole: boolean
  /** Where the selected event is. */
  centre?: number
  onChange(range?: Range): void
}

function Zoom({ overview: { range, length, previous, next }, isWhole, centre = -1, onChange }: ZoomProps): ReactNode {
  function scale(factor: number): void {
    const width = Math.max(SHORTEST_RANGE_MS, (range.to - range.from) * factor)
    const middle = centre >= range.from && centre <= range.to ? centre : (range.from + range.to) / 2
    const from = Math.max(0, Math.min(middle - width / 2, length - width))
    onChange(width < length ? { from, to: from + width } : undefined)
  }
  const buttons = [
    { icon: ChevronLeft, label: t('Previous turn', '上一轮'), disabled: !previous, onClick: () => onChange(previous) },
    { icon: ChevronRight, label: t('Next turn', '下一轮'), disabled: !next, onClick: () => onChange(next) },
    { icon: ZoomIn, label: t('Zoom in', '放大'), onClick: () => scale(1 / 3) },
    { icon: ZoomOut, label: t('Zoom out', '缩小'), disabled: isWhole, onClick: () => scale(3) },
    { icon: Maximize2, label: t('Whole session', '整个会话'), disabled: isWhole, onClick: () => onChange() },
  ]
  return (
    <div className="trajectory-zoom">
      {buttons.map((button) => (
        <IconButton key={button.label} size="small" {...button} />
      ))}
    </div>
  )
}
