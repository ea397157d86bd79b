import { format, type Tone, t } from 'cinch/client'
import type { Action, Stage } from '../../case/transitions'
import type { Job, Level } from '../../case/types'
import type { CheckOutcome } from '../../checks/types'

export interface Label {
  name: string
  tone: Tone
}

export const STAGES: Record<Stage, Label> = {
  RECEIVED: { name: t('Received', '已接收'), tone: 'info' },
  TRIAGED: { name: t('Triage', '分诊'), tone: 'info' },
  DIAGNOSED: { name: t('Diagnosis', '诊断'), tone: 'info' },
  PLAN_APPROVAL: { name: t('Plan approval', '计划审批'), tone: 'warning' },
  REPAIRING: { name: t('Repairing', '修复中'), tone: 'info' },
  VERIFYING: { name: t('Verifying', '验证中'), tone: 'info' },
  RELEASE_APPROVAL: { name: t('Release approval', '发布审批'), tone: 'warning' },
  RELEASED: { name: t('Released', '已发布'), tone: 'success' },
  PATCH_REJECTED: { name: t('Patch rejected', '补丁未通过'), tone: 'danger' },
  ESCALATED: { name: t('Escalated', '已转人工'), tone: 'danger' },
  ROLLED_BACK: { name: t('Rolled back', '已回滚'), tone: 'plain' },
  CLOSED: { name: t('Closed', '已关闭'), tone: 'plain' },
}

export const LEVELS: Record<Level, Label> = {
  low: { name: t('low', '低'), tone: 'plain' },
  medium: { name: t('medium', '中'), tone: 'plain' },
  high: { name: t('high', '高'), tone: 'warning' },
  critical: { name: t('critical', '严重'), tone: 'danger' },
}

export const OUTCOMES: Record<CheckOutcome, Label> = {
  passed: { name: t('Passed', '通过'), tone: 'success' },
  failed: { name: t('Failed', '失败'), tone: 'danger' },
  timed_out: { name: t('Timed out', '超时'), tone: 'danger' },
  not_run: { name: t('Did not run', '未运行'), tone: 'warning' },
}

export const JOBS: Record<Job['kind'], string> = {
  triage: t('Triage', '分诊'),
  diagnosis: t('Diagnosis', '诊断'),
  repair: t('Repair', '修复'),
  verification: t('Verification', '验证'),
  before: t('Checks before the patch', '补丁前的检查'),
  after: t('Checks after the patch', '补丁后的检查'),
}

export const ACTIONS: Record<Action, string> = {
  approve_plan: t('Approve the plan', '批准计划'),
  reject_plan: t('Reject the plan', '驳回计划'),
  approve_release: t('Approve the release', '批准发布'),
  reject_release: t('Reject the release', '驳回发布'),
  approve_rollback: t('Roll back', '回滚'),
  cancel: t('Cancel the case', '中止案件'),
  retry_repair: t('Retry the repair', '重试修复'),
  close_case: t('Close the case', '关闭案件'),
}

export const timeOf = (time: string | number): string => format.time(new Date(time).getTime())
