import { type Tone, t } from 'cinch/client'
import type { CheckOutcome } from '../../checks/types'
import type { Project } from '../../projects/types'
import type { Scope, TaskName, TaskStatus } from '../../reviews/types'
import type { RunSummary } from '..'

interface Look {
  label: string
  tone: Tone
}

export const PROJECT_STATUS: Record<Project['status'], Look> = {
  pending: { label: t('Pending', '等待中'), tone: 'plain' },
  watching: { label: t('Watching', '监控中'), tone: 'accent' },
  error: { label: t('Error', '出错'), tone: 'danger' },
}

export const TASKS: Record<TaskName, string> = {
  prepare: t('Prepare', '准备'),
  project_review: t('Project review', '项目审查'),
  test_probe: t('Tests', '测试'),
  static_scan: t('Static scan', '静态扫描'),
  case_handling: t('Case handling', '案例处理'),
  summary: t('Summary', '总结'),
}

export const TASK_STATUS: Record<TaskStatus, Look> = {
  pending: { label: t('Pending', '等待中'), tone: 'plain' },
  running: { label: t('Running', '进行中'), tone: 'info' },
  complete: { label: t('Complete', '已完成'), tone: 'success' },
  skipped: { label: t('Skipped', '已跳过'), tone: 'warning' },
  error: { label: t('Failed', '失败'), tone: 'danger' },
}

export const OUTCOMES: Record<CheckOutcome, Look> = {
  passed: { label: t('Passed', '通过'), tone: 'success' },
  failed: { label: t('Failed', '失败'), tone: 'danger' },
  timed_out: { label: t('Timed out', '超时'), tone: 'danger' },
  not_run: { label: t('Did not run', '未运行'), tone: 'warning' },
}

export const MODES: Record<Scope['mode'], string> = { full: t('Full', '完整'), fast: t('Fast', '快速') }

export const COMPONENTS: Record<keyof Scope['components'], string> = {
  tests: TASKS.test_probe,
  static: TASKS.static_scan,
  git: t('Git history', 'Git 历史'),
}

export function lookOf({ status, verdict }: Pick<RunSummary, 'status' | 'verdict'>): Look {
  if (status === 'running') return TASK_STATUS.running
  if (status === 'cancelled') return { label: t('Cancelled', '已取消'), tone: 'plain' }
  if (verdict === 'passed' || verdict === 'failed') return OUTCOMES[verdict]
  return { label: t('Incomplete', '不完整'), tone: 'warning' }
}
