import { t } from 'cinch/client'
import { type Label, OUTCOMES } from '../../case-page/client/words'
import type { Project } from '../../projects/types'
import type { Scope, TaskName, TaskStatus } from '../../reviews/types'
import type { RunSummary } from '..'

export const PROJECT_STATUS: Record<Project['status'], Label> = {
  pending: { name: t('Pending', '等待中'), tone: 'plain' },
  watching: { name: t('Watching', '监控中'), tone: 'accent' },
  error: { name: t('Error', '出错'), tone: 'danger' },
}

export const TASKS: Record<TaskName, string> = {
  prepare: t('Prepare', '准备'),
  project_review: t('Project review', '项目审查'),
  test_probe: t('Tests', '测试'),
  static_scan: t('Static scan', '静态扫描'),
  case_handling: t('Case handling', '案件处理'),
  summary: t('Summary', '总结'),
}

export const TASK_STATUS: Record<TaskStatus, Label> = {
  pending: { name: t('Pending', '等待中'), tone: 'plain' },
  running: { name: t('Running', '进行中'), tone: 'info' },
  complete: { name: t('Complete', '已完成'), tone: 'success' },
  skipped: { name: t('Skipped', '已跳过'), tone: 'warning' },
  error: { name: t('Failed', '失败'), tone: 'danger' },
}

export const MODES: Record<Scope['mode'], string> = { full: t('Full', '完整'), fast: t('Fast', '快速') }

export const COMPONENTS: Record<keyof Scope['components'], string> = {
  tests: TASKS.test_probe,
  static: TASKS.static_scan,
  git: t('Git history', 'Git 历史'),
}

export function lookOf({ status, verdict }: Pick<RunSummary, 'status' | 'verdict'>): Label {
  if (status === 'running') return TASK_STATUS.running
  if (status === 'cancelled') return { name: t('Cancelled', '已取消'), tone: 'plain' }
  if (verdict === 'passed' || verdict === 'failed') return OUTCOMES[verdict]
  return { name: t('Incomplete', '不完整'), tone: 'warning' }
}
