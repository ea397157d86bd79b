import './graph.css'
import { format, hrefOf, Notice, t } from 'cinch/client'
import { Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ReviewRun, Task, TaskStatus } from '../../reviews/types'
import { lookOf, TASK_STATUS, TASKS } from './words'

const ICONS: Record<TaskStatus, LucideIcon> = {
  pending: Circle,
  running: LoaderCircle,
  complete: CircleCheck,
  skipped: CircleMinus,
  error: CircleX,
}

export function Graph({ run }: { run: ReviewRun }): ReactNode {
  const stages = [...new Set(run.tasks.map(({ after }) => after.join()))]
  const explained = run.tasks.filter(({ reason }) => reason)
  return (
    <>
      <ol className="review-graph" aria-label={t('Tasks', '任务')}>
        {stages.map((stage) => (
          <li key={stage}>
            {run.tasks
              .filter(({ after }) => after.join() === stage)
              .map((task) => (
                <Node key={task.name} task={task} run={run} />
              ))}
          </li>
        ))}
      </ol>
      {explained.map(({ name, reason }) => (
        <p key={name} className="muted small">
          <strong>{TASKS[name]}</strong> · {reason}
        </p>
      ))}
      {run.case_id && (
        <Notice tone="warning">
          {t('The failing tests have a case.', '失败的测试已有对应案例。')}
          <a href={hrefOf({ page: 'cases', case: run.case_id })}>{t('Open the case', '打开案例')}</a>
        </Notice>
      )}
    </>
  )
}

function Node({ task: { name, status, started_at, finished_at }, run }: { task: Task; run: ReviewRun }): ReactNode {
  // A graph that ended in a green tick would read as a pass, so the last node gives the verdict.
  const isVerdict = name === 'summary' && status === 'complete'
  const { label, tone } = isVerdict ? lookOf(run) : TASK_STATUS[status]
  const Icon = ICONS[tone === 'danger' ? 'error' : tone === 'warning' ? 'skipped' : status]
  const ms = started_at && finished_at ? Date.parse(finished_at) - Date.parse(started_at) : 0
  return (
    <div className="review-task" data-tone={tone} data-status={status}>
      <Icon size={16} className={status === 'running' ? 'spinner' : undefined} />
      <strong>{TASKS[name]}</strong>
      <span className="small">
        {label} {ms >= 1000 && `· ${format.duration(ms)}`}
      </span>
    </div>
  )
}
