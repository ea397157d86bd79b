import type { Todo } from '@cinch/core'
import { Markdown, revealed, type ToolProps, t } from 'cinch/client'
import {
  BookOpen,
  Bot,
  Brain,
  Globe,
  ListChecks,
  ListTodo,
  MessageCircleQuestion,
  Plug,
  Terminal,
  Wrench,
} from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import { tellingLine } from '../../telling'
import { firstLine, plain } from '../text'
import { progressOf, TodoItems } from '../todos'
import { argument, successOf } from './call'
import { change, read, search } from './files'
import { type Look, Result, ToolFrame } from './frame'

function bash(props: ToolProps): Look {
  const { command, ...options } = props.call.data.args
  const look = { icon: Terminal, title: t('Run', '运行'), subject: argument(props, 'command') }
  if (typeof command !== 'string') return look
  const text = props.result?.data.text ?? ''
  const exit = [...text.matchAll(/\[(?:No output\. )?Exit code (\d+)\.\]/g)].at(-1)
  const line = tellingLine(plain(text.slice(0, exit?.index)), Boolean(exit && exit[1] !== '0'))
  return {
    ...look,
    gist: text && (
      <>
        {exit && <span>{t(`Exit code ${exit[1]}`, `退出码 ${exit[1]}`)}</span>} <code>{line}</code>
      </>
    ),
    body: (
      <>
        <pre>{revealed(command)}</pre>
        {Object.keys(options).length > 0 && <pre className="muted">{revealed(JSON.stringify(options))}</pre>}
        <Result {...props} />
      </>
    ),
  }
}

function todo(props: ToolProps): Look {
  const look = { icon: ListTodo, title: t('To-do list', '待办清单') }
  const { items } = props.call.data.args as { items?: Todo[] }
  if (successOf(props) === undefined || !Array.isArray(items)) return look
  return { ...look, gist: progressOf(items), body: <TodoItems items={items} /> }
}

/** A question or a plan. The answer has a row of its own. */
function said(icon: Look['icon'], title: string, name: string): (props: ToolProps) => Look {
  return (props) => {
    const text = argument(props, name)
    if (props.result?.data.error) return { icon, title }
    const body = (
      <div className="chat-prose">
        <Markdown text={text} />
      </div>
    )
    return { icon, title, gist: props.result && firstLine(text).replace(/^#+ |\*\*/g, ''), body }
  }
}

function about(icon: Look['icon'], title: string, name: string): (props: ToolProps) => Look {
  return (props) => ({ icon, title, subject: argument(props, name) })
}

const LOOKS: Record<string, (props: ToolProps) => Look> = {
  bash,
  read,
  edit: change,
  write: change,
  glob: search,
  grep: search,
  todo,
  ask_user: said(MessageCircleQuestion, t('Question', '提问'), 'question'),
  propose_plan: said(ListChecks, t('Plan', '计划'), 'plan'),
  web_fetch: about(Globe, t('Fetch', '获取网页'), 'url'),
  web_search: about(Globe, t('Search the web', '搜索网络'), 'query'),
  skill: about(BookOpen, t('Skill', '技能'), 'name'),
  recall: about(Brain, t('Recall', '检索历史'), 'query'),
  remember: about(Brain, t('Remember', '记住'), 'text'),
}

export const TOOL_ROWS: Record<string, ComponentType<ToolProps>> = Object.fromEntries(
  Object.entries(LOOKS).map(([tool, lookOf]) => [
    tool,
    (props: ToolProps) => <ToolFrame {...props} look={lookOf(props)} />,
  ]),
)

/** For a tool that has no entry. */
export function AnyTool(props: ToolProps): ReactNode {
  const { name, args } = props.call.data
  if (/^(outside|runtime)_/.test(name)) return <ToolFrame {...props} look={outsideLook(props)} />
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? []
  const subject = Object.keys(args).length > 0 ? JSON.stringify(args) : ''
  const look = server ? { icon: Plug, title: `${server} · ${tool}` } : { icon: Wrench, title: name }
  return <ToolFrame {...props} look={{ ...look, subject }} />
}

/** An outside agent's start, a call of its own, or something that it asks of Cinch. */
function outsideLook({ call: { data } }: ToolProps): Look {
  const { title, file_path, command } = data.args
  const isStart = data.name.startsWith('runtime__')
  return {
    icon: Bot,
    title: isStart ? t('Start outside agent', '启动外部智能体') : t('Outside agent', '外部智能体'),
    subject: String(title ?? file_path ?? command ?? ''),
  }
}
