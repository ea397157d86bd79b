import './run.css'
import { Badge, Code, hrefOf, revealed, Spinner, type ToolProps, t, useSession } from 'cinch/client'
import { Bot, SquareTerminal, Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Step } from '../journal'
import type { Settled } from '../script/types'

const ENDINGS: Record<string, string> = {
  BUDGET: t('Out of budget', '预算已用完'),
  CANCELLED: t('Stopped', '已停止'),
  CHECK_FAILED: t('Did not pass', '未通过'),
  DENIED: t('Denied', '已拒绝'),
  OUTCOME_UNKNOWN: t('Outcome unknown', '结果未知'),
}

export default function Run({ call, result, session }: ToolProps): ReactNode {
  const { id, args } = call.data
  // A rewind never reuses a call's id.
  const events = useSession(session, 'events').filter(({ data }) => (data as { id?: string } | null)?.id === id)
  const script = events.find((event) => event.type === 'workflow/started')?.data.script ?? args.script
  const settled = new Map(events.flatMap(({ type, data }) => (type === 'workflow/settled' ? [[data.step, data]] : [])))
  const lines = events.flatMap(({ type, data, seq }) => {
    if (type === 'workflow/step')
      return <StepLine key={seq} step={data} settled={settled.get(data.step)} isOver={Boolean(result)} />
    if (type !== 'tool/progress') return []
    return (
      <li key={seq} className={data.isPhase ? 'workflow-phase' : 'workflow-log'}>
        {revealed(data.text)}
      </li>
    )
  })
  return (
    <div className="workflow">
      <div className="workflow-head">
        <Workflow size={14} />
        <strong>{t('Workflow', '工作流')}</strong>
        <code className="clip">{typeof args.name === 'string' && revealed(args.name)}</code>
        {result ? <Ending code={result.data.error} /> : <Spinner size={13} />}
      </div>
      {lines.length > 0 && <ol className="workflow-lines">{lines}</ol>}
      {result && <Folded title={t('Result', '结果')} text={result.data.text} />}
      {typeof script === 'string' && <Folded title={t('Script', '脚本')} text={script} language="js" />}
    </div>
  )
}

function StepLine({ step, settled, isOver }: { step: Step; settled?: Settled; isOver: boolean }): ReactNode {
  const isCheck = step.kind === 'check'
  const label = revealed(step.label)
  let state = isOver ? <Ending code="CANCELLED" /> : <Spinner size={13} />
  if (settled) state = <Ending code={settled.error?.code} />
  if (isCheck && settled?.value) {
    const { ok } = settled.value as { ok: boolean }
    state = ok ? <Badge tone="success">{t('Passed', '已通过')}</Badge> : <Ending code="CHECK_FAILED" />
  }
  return (
    <li className="workflow-step">
      {isCheck ? <SquareTerminal size={14} /> : <Bot size={14} />}
      <a className="clip" href={hrefOf({ page: 'chat', session: step.session })}>
        {isCheck ? <code>{label}</code> : label}
      </a>
      {state}
    </li>
  )
}

function Ending({ code }: { code?: string }): ReactNode {
  if (!code) return <Badge tone="success">{t('Done', '已完成')}</Badge>
  return <Badge tone={code === 'CANCELLED' ? 'plain' : 'danger'}>{ENDINGS[code] ?? t('Failed', '失败')}</Badge>
}

function Folded({ title, ...code }: { title: string; text: string; language?: string }): ReactNode {
  return (
    <details className="workflow-folded">
      <summary>{title}</summary>
      <Code {...code} wrap />
    </details>
  )
}
