import './first-run.css'
import { Button, type Context, Empty, format, Menu, navigate, type Place, t, useCall, useMe } from 'cinch/client'
import { ChevronDown, Compass, FlaskConical, GitCompare, KeyRound } from 'lucide-react'
import { lazy, type ReactNode } from 'react'
import type { Readiness } from '../index'
import { DemoButton } from './demo'

const Setup = lazy(() => import('./setup'))

const STARTERS = [
  {
    icon: Compass,
    label: t('Explain this project', '介绍这个项目'),
    prompt: t('Explain what this project does and how its code is laid out.', '介绍这个项目的用途和代码结构。'),
  },
  {
    icon: FlaskConical,
    label: t('Fix failing tests', '修复失败的测试'),
    prompt: t('Run the tests. If any fail, find the cause and fix it.', '运行测试。如果有失败的，找出原因并修复。'),
  },
  {
    icon: GitCompare,
    label: t('Review my changes', '审查我的改动'),
    prompt: t('Review my uncommitted changes, and point out any bugs.', '审查我尚未提交的改动，指出其中的缺陷。'),
  },
]

export function Welcome({ ctx, ...place }: Place & { ctx: Context }): ReactNode {
  const [{ isAdmin }, { data, reload }] = [useMe(), useCall<Readiness>('first-run/readiness')]
  function connected(): void {
    reload()
    ctx.emit('models/changed')
  }
  if (!data) return null
  if (data.problem && isAdmin) return <Setup {...data} onConnected={connected} />
  if (data.problem) {
    return (
      <Empty icon={KeyRound} title={t('No model is connected yet', '还没有连接模型')}>
        {t('Ask an admin to connect one, and then reload this page.', '请联系管理员连接模型，然后刷新此页面。')}
      </Empty>
    )
  }
  return (
    <div className="first-run-greeting">
      <h2>
        {t('What shall we do in ', '想在 ')}
        <Folder {...place} />
        {t('?', ' 里做些什么？')}
      </h2>
      <div className="first-run-actions">
        {STARTERS.map(({ icon, label, prompt }) => (
          <Button key={label} icon={icon} onClick={() => ctx.emit('composer/fill', place, prompt)}>
            {label}
          </Button>
        ))}
        {isAdmin && <DemoButton tone="quiet" />}
      </div>
    </div>
  )
}

function Folder({ session, cwd }: Place): ReactNode {
  const folders = [...new Set([...useMe().workspaces, cwd])]
  if (session || folders.length === 1)
    return (
      <span className="first-run-folder" title={cwd}>
        {format.workspace(cwd)}
      </span>
    )
  const items = folders.map((folder) => ({
    label: format.baseName(folder),
    hint: folder,
    checked: folder === cwd,
    run: () => navigate({ page: 'chat', cwd: folder }),
  }))
  return (
    <Menu items={items}>
      <button type="button" className="first-run-folder" title={t('Switch workspace', '切换工作区')}>
        {format.workspace(cwd)}
        <ChevronDown size={16} />
      </button>
    </Menu>
  )
}
