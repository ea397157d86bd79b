import type { SessionState, TurnOutcome, Usage } from '@cinch/core'
import { Badge, format, revealed, t } from 'cinch/client'
import type { ReactNode } from 'react'

export const OUTCOMES: Record<TurnOutcome, string> = {
  done: t('Done', '已完成'),
  cancelled: t('Stopped', '已停止'),
  failed: t('Failed', '失败'),
  refused: t('Refused', '被拒绝'),
  length: t('Reply too long', '回复过长'),
  'step-limit': t('Too many steps', '达到步数上限'),
  looping: t('Going in circles', '陷入循环'),
  budget: t('Over budget', '超出预算'),
}

export function State({ state, outcome }: { state: SessionState; outcome?: TurnOutcome }): ReactNode {
  if (state === 'waiting') return <Badge tone="warning">{t('Needs an answer', '等待答复')}</Badge>
  if (state === 'working') return <Badge tone="accent">{t('Working', '工作中')}</Badge>
  if (!outcome) return <Badge>{t('Idle', '空闲')}</Badge>
  const tone = outcome === 'done' ? 'success' : outcome === 'cancelled' ? 'plain' : 'danger'
  return <Badge tone={tone}>{OUTCOMES[outcome]}</Badge>
}

export function nameOf(member?: { name?: string }): string {
  if (!member) return t('Another agent', '其他智能体')
  return member.name ? revealed(member.name) : t('Main session', '主会话')
}

export function spent({ input, output, cost }: Pick<Usage, 'input' | 'output' | 'cost'>): string {
  const tokens = `${format.count(input + output)} tokens`
  return cost === undefined ? tokens : `${tokens} · ${format.cost(cost)}`
}
