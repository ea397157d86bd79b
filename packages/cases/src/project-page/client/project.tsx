import {
  Await,
  ask,
  connection,
  hrefOf,
  IconButton,
  Notice,
  navigate,
  Segments,
  t,
  useRoute,
  useWatch,
} from 'cinch/client'
import { ArrowLeft, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Project } from '../../projects/types'
import type { Overview } from '..'
import { Activity, Events } from './activity'
import { Assistant } from './assistant'
import { routeOf, StatusBadge } from './parts'
import { Reviews } from './reviews'

const VIEWS = [
  { value: 'review', label: t('Review', '审查') },
  { value: 'activity', label: t('Activity', '动态') },
  { value: 'assistant', label: t('Assistant', '助手') },
]

export function ProjectPage({ path }: { path: string }): ReactNode {
  const [route, overview] = [useRoute(), useWatch<Overview>('projects/watch-overview', { project: path })]
  const view = VIEWS.find(({ value }) => value === route.view)?.value ?? 'review'
  return (
    <>
      <a className="projects-back row small" href={hrefOf({ page: 'projects' })}>
        <ArrowLeft size={14} />
        {t('All projects', '全部项目')}
      </a>
      <Await from={overview}>
        {({ stats, events, runs }) => (
          <>
            <Head {...stats.project} />
            <div className="projects-bar">
              <Segments
                label={t('View', '视图')}
                value={view}
                options={VIEWS}
                onChange={(chosen) => navigate({ ...route, view: chosen })}
              />
              <div className="projects-bar">
                <a href={hrefOf({ page: 'cases', repository: stats.project.workspace })}>
                  {t(`Cases (${stats.cases.open} open)`, `案件（${stats.cases.open} 个未关闭）`)}
                </a>
                <a href={hrefOf({ page: 'code-map', project: stats.project.workspace })}>{t('Code map', '代码地图')}</a>
              </div>
            </div>
            {view === 'review' && <Reviews project={path} runs={runs} />}
            {view === 'activity' && <Activity stats={stats} runs={runs} />}
            {view === 'activity' && <Events events={events} />}
            {/* Hidden and not removed, so that it keeps its history. */}
            <div hidden={view !== 'assistant'}>
              <Assistant project={path} />
            </div>
          </>
        )}
      </Await>
    </>
  )
}

function Head(project: Project): ReactNode {
  const { name, workspace, branch, head, dirty_count: dirty, status, error } = project
  const facts = [workspace, branch, head?.slice(0, 8), dirty > 0 && t(`${dirty} uncommitted`, `${dirty} 个未提交`)]
  return (
    <div>
      <div className="row">
        <h2 className="clip">{name}</h2>
        <StatusBadge status={status} />
        <span className="grow" />
        <IconButton icon={Trash2} label={t('Remove the project', '移除项目')} onClick={() => remove(project)} />
      </div>
      <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
      {error && <Notice tone="danger">{error}</Notice>}
    </div>
  )
}

function remove({ name, workspace }: Project): void {
  ask({
    title: t(`Remove “${name}”?`, `移除“${name}”？`),
    body: t(
      'Cinch stops watching it and forgets its events. Its files, cases and reviews stay.',
      'Cinch 将停止监控并删除其事件记录。文件、案件和审查都会保留。',
    ),
    action: t('Remove', '移除'),
    danger: true,
    async run() {
      await connection.request('DELETE', routeOf(workspace))
      navigate({ page: 'projects' })
    },
  })
}
