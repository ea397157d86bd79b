import './graph.css'
import { format, hrefOf, Notice, type Tone, t } from 'cinch/client'
import { Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { translated } from '../../case-page/client/reasons'
import type { Label } from '../../case-page/client/words'
import type { ReviewRun, Task } from '../../reviews/types'
import { lookOf, TASK_STATUS, TASKS } from './words'

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  info: LoaderCircle,
  success: CircleCheck,
  warning: CircleMinus,
  danger: CircleX,
}

export function Graph({ run }: { run: ReviewRun }): ReactNode {
  const stages = [...new Set(run.tasks.map(({ after }) => after.join()))]
  const explained = run.tasks.filter(
    ({ reason, status }) => reason && status !== 'complete' && run.status !== 'cancelled',
  )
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
          <strong>{TASKS[name]}</strong> · {reason && translated(reason)}
        </p>
      ))}
      {run.case_id && (
        <Notice tone="warning">
          {t('The failing tests have a case.', '失败的测试已有对应案件。')}
          <a href={hrefOf({ page: 'cases', case: run.case_id })}>{t('Open the case', '打开案件')}</a>
        </Notice>
      )}
    </>
  )
}

function labelOf(task: Task, run: ReviewRun): Label {
  if (task.status !== 'complete') return TASK_STATUS[task.status]
  // A graph that ended in a green tick would read as a pass, so the last node gives the verdict.
  if (task.name === 'summary') return lookOf(run)
  const hadNoModel = task.name === 'project_review' && task.result?.llm.status === 'unavailable'
  return hadNoModel ? { name: t('No model', '没有模型'), tone: 'plain' } : TASK_STATUS.complete
}

function Node({ task, run }: { task: Task; run: ReviewRun }): ReactNode {
  const { name, status, started_at, finished_at } = task
  const { name: label, tone } = labelOf(task, run)
  const Icon = ICONS[tone] ?? Circle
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
