import './rows.css'
import { Badge, type EventProps, hrefOf, type Icon, revealed, type ToolProps, t } from 'cinch/client'
import {
  CircleCheck,
  Hand,
  Hourglass,
  ListChecks,
  ListPlus,
  Mail,
  Shuffle,
  TriangleAlert,
  Undo2,
  UserMinus,
  UserPlus,
  Wrench,
} from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import { AgentPill } from '../../roster/client/avatar'
import type { Reason } from '../state'

interface RowProps {
  icon: Icon
  children: ReactNode
  text?: ReactNode
}

function Row({ icon: Icon, children, text }: RowProps): ReactNode {
  return (
    <div className="team-row">
      <Icon size={14} />
      <p>{children}</p>
      {text && <div>{typeof text === 'string' ? revealed(text) : text}</div>}
    </div>
  )
}

function Who({ name }: { name: string }): ReactNode {
  return (
    <AgentPill name={name}>{{ lead: t('lead', '负责人'), all: t('all', '所有人') }[name] ?? revealed(name)}</AgentPill>
  )
}

/** The arguments are the model's, and may have any shape. */
type Look = (args: Record<string, string | undefined>, props: ToolProps) => { subject?: ReactNode; text?: string }

function toolRow(icon: Icon, title: string, look: Look = () => ({})): ComponentType<ToolProps> {
  return (props) => {
    const { call, result } = props
    const texts = Object.entries(call.data.args).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    )
    const { subject, text } = look(Object.fromEntries(texts), props)
    const error = result?.data.error
    const failure = error && error !== 'CANCELLED' && <code lang="en">{revealed(result.data.text)}</code>
    return (
      <Row icon={icon} text={failure || text}>
        <strong>{title}</strong>
        {subject}
        {error && <Badge tone="danger">{failure ? t('Failed', '失败') : t('Stopped', '已停止')}</Badge>}
      </Row>
    )
  }
}

const code = (text?: string): ReactNode => text && <code>{revealed(text)}</code>
const who = (name?: string): ReactNode => name && <Who name={name} />

export const TOOL_ROWS: Record<string, ComponentType<ToolProps>> = {
  load_tools: toolRow(Wrench, t('Turn on tools', '启用工具'), ({ name }) => ({ subject: code(name) })),
  team_add: toolRow(UserPlus, t('Add a teammate', '添加队友'), ({ name, role }) => ({
    subject: who(name),
    text: role,
  })),
  team_stop: toolRow(UserMinus, t('Stop a teammate', '停止队友'), ({ name }) => ({ subject: who(name) })),
  team_send: toolRow(Mail, t('Message to', '发消息给'), ({ to, text }) => ({ subject: who(to), text })),
  team_status: toolRow(ListChecks, t('Look at the board', '查看看板'), ({ task }) => ({ subject: code(task) })),
  team_wait: toolRow(Hourglass, t('Wait for the team', '等待团队')),
  task_add: toolRow(ListPlus, t('Add tasks', '添加任务'), (_, { start, session }) => ({
    subject: start && <a href={hrefOf({ page: 'board', session })}>{code(start.data.summary)}</a>,
  })),
  task_change: toolRow(Shuffle, t('Change a task', '调整任务'), (_, { start }) => ({
    subject: code(start?.data.summary),
  })),
  task_claim: toolRow(Hand, t('Claim a task', '领取任务'), (_, { result }) => {
    const { task, title } = (result?.data.meta ?? {}) as { task?: string; title?: string }
    return { subject: code(task), text: title ?? (result && t('Nothing was ready.', '没有可领取的任务。')) }
  }),
  task_done: toolRow(CircleCheck, t('Hand in the task', '提交任务'), ({ result }) => ({ text: result })),
}

/** What the lead sends has its call's row. */
export function Message({ event: { data } }: EventProps<'team/message'>): ReactNode {
  return (
    data.from !== 'lead' && (
      <Row icon={Mail} text={data.text}>
        <Who name={data.from} /> →{' '}
        {data.to.map((name) => (
          <Who key={name} name={name} />
        ))}
      </Row>
    )
  )
}

export function Done({ event: { data } }: EventProps<'task/done'>): ReactNode {
  return (
    <Row icon={CircleCheck} text={data.result}>
      <Who name={data.member} /> {t('finished', '完成了')} <code>{data.id}</code>
    </Row>
  )
}

const REASONS: Partial<Record<Reason, string>> = {
  done: t('Went idle', '未完成就停下了'),
  cancelled: t('Cancelled', '已取消'),
  stopped: t('Stopped', '已停止'),
  failed: t('Failed', '失败'),
  refused: t('Refused', '模型拒绝'),
}

export function Returned({ event: { data } }: EventProps<'task/returned'>): ReactNode {
  return (
    <Row icon={Undo2}>
      <Who name={data.member} /> {t('gave back', '退回了')} <code>{data.id}</code>
      <Badge tone="warning">{REASONS[data.reason] ?? t('Hit a limit', '达到上限')}</Badge>
    </Row>
  )
}

export function Stuck({ session }: EventProps<'team/stuck'>): ReactNode {
  return (
    <Row icon={TriangleAlert}>
      <a href={hrefOf({ page: 'board', session })}>
        {t('Tasks remain, and nobody is working', '还有任务未完成，但没有队友在工作')}
      </a>
    </Row>
  )
}
