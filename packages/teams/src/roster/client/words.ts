import type { Tier } from '@cinch/core'
import { t } from 'cinch/client'
import type { Agent } from '../../agents/types'

export const SOURCES: Record<Agent['source'], string> = {
  shipped: t('Built in', '内置'),
  project: t('Project', '项目'),
  claude: 'Claude Code',
  user: t('Your own', '自建'),
}

export const TIERS: Record<Tier, string> = {
  'read-only': t('Read only', '只读'),
  'workspace-write': t('Workspace write', '工作区可写'),
  'danger-full-access': t('Full access', '完全访问'),
}

export const LABELS = {
  name: t('Name', '名称'),
  description: t('Description', '简介'),
  identity: t('Identity', '身份'),
  soul: t('Soul', '性格'),
  model: t('Model', '模型'),
  tools: t('Tools', '工具'),
  without: t('Tools that it lacks', '禁用的工具'),
  skills: t('Skills', '技能'),
  runtime: t('Runtime', '运行时'),
  tier: t('Highest tier', '最高沙箱级别'),
}

export const INHERITED = t("Its parent's", '与上级相同')

const BUILT_IN = new Map([
  ['explorer', '查找代码的位置并解释其原理。只读。'],
  ['planner', '研究任务，给出实施步骤。只读。'],
  ['reviewer', '审查改动，找出缺陷和缺失的测试。只读。'],
  ['builder', '完成一项改动并加以检查。'],
  ['tester', '编写能发现真实缺陷的测试。'],
])

/** Only Cinch's own agents and templates have a translation. */
export function descriptionOf({ name, description = '', source = 'shipped' }: Partial<Agent>): string {
  return t(description, (source === 'shipped' && BUILT_IN.get(name ?? '')) || description)
}
