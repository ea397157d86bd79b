import { BarChart, t, useWatch } from 'cinch/client'
import { FilePen, GitCommitHorizontal, MessageSquare } from 'lucide-react'
import type { ReactNode } from 'react'
import { STAGES } from '../../case-page/client/words'
import type { Activity as Day, ProjectEvent, Stats } from '../../projects/types'
import type { ReviewRun } from '../../reviews/types'
import type { RunSummary } from '..'
import { Panel, Shares, Time } from './parts'
import { resultsOf } from './results'

const SERIES = {
  file_changes: t('File changes', '文件改动'),
  commits: t('Commits', '提交'),
  cases: t('Cases', '案件'),
  reviews: t('Reviews', '审查'),
}
type Series = keyof typeof SERIES

const dayName = new Intl.DateTimeFormat(t('en', 'zh-CN'), { month: 'short', day: 'numeric', timeZone: 'UTC' })

export function Activity({ stats: { activity, cases }, runs }: { stats: Stats; runs: RunSummary[] }): ReactNode {
  const states = Object.entries(STAGES)
    .map(([stage, { name }]): [string, number] => [name, cases.by_status[stage] ?? 0])
    .filter(([, count]) => count > 0)
  const ended = runs.find(({ verdict }) => verdict)
  return (
    <Panel
      title={t('Activity', '动态')}
      aside={<span className="muted small">{t('By day, in UTC', '按天统计（UTC）')}</span>}
    >
      <div className="projects-columns projects-charts">
        {(Object.keys(SERIES) as Series[]).map((series) => (
          <Daily key={series} series={series} days={activity} />
        ))}
        <Shares title={t('Cases by state', '各状态的案件数')} rows={states} />
        {ended && <Languages {...ended} />}
      </div>
    </Panel>
  )
}

function Daily({ series, days }: { series: Series; days: Day[] }): ReactNode {
  const total = days.reduce((sum, day) => sum + day[series], 0).toLocaleString('en')
  return (
    <BarChart
      title={SERIES[series]}
      note={t(`${total} in ${days.length} days`, `${days.length} 天内共 ${total}`)}
      names={SERIES}
      bars={days.map((day) => ({ name: dayName.format(Date.parse(day.day)), parts: [[series, day[series]]] }))}
      hasAxis
    />
  )
}

function Languages({ workspace, run_id }: RunSummary): ReactNode {
  const { data } = useWatch<ReviewRun>('projects/watch-review', { project: workspace, run: run_id })
  const languages = data && resultsOf(data).prepare?.languages
  const title = t('Files by language, at the last review', '各语言的文件数（上次审查时）')
  return languages && <Shares title={title} rows={languages.map(({ language, files }) => [language, files])} />
}

export function Events({ events }: { events: ProjectEvent[] }): ReactNode {
  return (
    <Panel title={t('Recent events', '最近的事件')}>
      {events.length === 0 && <p className="muted">{t('Nothing has changed yet.', '还没有任何变化。')}</p>}
      <ul className="projects-rows">
        {events.map((event) => (
          <Event key={event.event_id} {...event} />
        ))}
      </ul>
    </Panel>
  )
}

function Event({ source, event_type, note, files, file_count, commit, at }: ProjectEvent): ReactNode {
  const names = files.join(', ')
  const [Icon, title, detail] =
    source === 'api'
      ? [MessageSquare, note || event_type, `${t('Reported over the API', '通过 API 上报')} · ${event_type} ${names}`]
      : commit
        ? [GitCommitHorizontal, commit.subject, `${commit.sha.slice(0, 8)} · ${commit.author}`]
        : [FilePen, t(`Files changed: ${file_count}`, `${file_count} 个文件有改动`), names]
  return (
    <li className="row">
      <Icon size={16} />
      <div className="grow">
        <p>{title}</p>
        <p className="clip muted small" title={detail}>
          {detail}
        </p>
      </div>
      <Time at={at} />
    </li>
  )
}
