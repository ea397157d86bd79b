import { type Context, t } from 'cinch/client'
import {
  Blocks,
  BookOpen,
  Brain,
  KeyRound,
  Plug,
  ScrollText,
  Settings,
  ShieldCheck,
  SlidersHorizontal,
  Users,
} from 'lucide-react'
import { lazy } from 'react'

export const inject = ['slots']

const FOR_ADMINS = [
  { id: 'rules', title: t('Rules', '规则'), icon: ShieldCheck, component: lazy(() => import('./client/rules')) },
  { id: 'memory', title: t('Memory', '记忆'), icon: Brain, component: lazy(() => import('./client/memory')) },
  { id: 'skills', title: t('Skills', '技能'), icon: BookOpen, component: lazy(() => import('./client/skills')) },
  { id: 'mcp', title: 'MCP', icon: Plug, component: lazy(() => import('./client/mcp')) },
  { id: 'plugins', title: t('Plugins', '插件'), icon: Blocks, component: lazy(() => import('./client/plugins')) },
  { id: 'tokens', title: t('Tokens', '令牌'), icon: KeyRound, component: lazy(() => import('./client/tokens')) },
  { id: 'users', title: t('Users', '用户'), icon: Users, component: lazy(() => import('./client/users')) },
  { id: 'log', title: t('Server log', '服务器日志'), icon: ScrollText, component: lazy(() => import('./client/log')) },
]

export function apply({ slots }: Context): void {
  const [page, general] = [lazy(() => import('./client/page')), lazy(() => import('./client/general'))]
  slots.register('page', { id: 'settings', title: t('Settings', '设置'), icon: Settings, order: 100, component: page })
  slots.register('settings', {
    id: 'general',
    title: t('General', '通用'),
    icon: SlidersHorizontal,
    order: -100,
    component: general,
  })
  for (const [index, section] of FOR_ADMINS.entries())
    slots.register('settings', { ...section, admin: true, order: -80 + index * 10 })
}
