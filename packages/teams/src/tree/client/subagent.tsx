import './subagent.css'
import type { SessionEvent, SessionEvents, Usage } from '@cinch/core'
import {
  Badge,
  format,
  hrefOf,
  Markdown,
  revealed,
  type SessionInfo,
  type ToolProps,
  t,
  useCall,
  useSession,
} from 'cinch/client'
import { type ReactNode, useMemo } from 'react'
import { Avatar } from '../../roster/client/avatar'
import { State, spent } from './state'

type Run = SessionEvents['child/progress'] & { time: number }

/** The words around these are for the model. */
const REPORT = /<agent-report>\n(.*?)\n<\/agent-report>/s
const WORK = / on the branch (\S+)\. [^\n]*\n<agent-diff>\n(.*)\n<\/agent-diff>/s

export default function Subagent({ call, parked, result, session }: ToolProps): ReactNode {
  const events = useSession(session, 'events')
  const args = call.data.args as Partial<Record<string, string>>
  // A call that waits for a free slot is parked on all the busy children.
  const awaited = parked?.data.on.length === 1 ? parked.data.on[0] : undefined
  const child: string | undefined = Object(result?.data.meta).session ?? args.id ?? awaited
  const run = useMemo(() => runOf(events, child, call.seq), [events, child, call])
  const name = run?.name ?? String(args.agent ?? t('Subagent', '子智能体'))
  const task = String(args.prompt ?? '')
  const error = result?.data.error
  const [, report] = REPORT.exec(result?.data.text ?? '') ?? []
  const [, branch, diff] = WORK.exec(result?.data.text ?? '') ?? []
  return (
    <section className="subagent" aria-label={name}>
      <header className="row">
        {child ? <Face name={name} session={child} /> : <Avatar name={name} />}
        <strong className="clip">
          {child ? <a href={hrefOf({ page: 'chat', session: child })}>{revealed(name)}</a> : revealed(name)}
        </strong>
        {run && <State {...run} />}
        {!run && !result && <Badge>{t('Waiting', '等待中')}</Badge>}
        {!run && error && <State state="idle" outcome={error === 'CANCELLED' ? 'cancelled' : 'failed'} />}
        <span className="grow muted small">
          {[run?.usage && spent(run.usage), run?.state === 'idle' && format.duration(run.time - call.time)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </header>
      {args.stop && <p className="muted">{t('Told to stop', '已要求停止')}</p>}
      {task && (
        <details>
          <summary className="clip muted">{revealed(task.slice(0, 200))}</summary>
          <p className="subagent-task">{revealed(task)}</p>
        </details>
      )}
      {run?.state !== 'idle' && run?.doing && <code className="clip">{revealed(run.doing)}</code>}
      {error && error !== 'CANCELLED' && (
        <code className="detail">{revealed(result.data.text.split('\n')[0] ?? '')}</code>
      )}
      {report && (
        <details open>
          <summary>{t('Report', '报告')}</summary>
          <Markdown text={report} />
        </details>
      )}
      {branch && diff && (
        <details>
          <summary>
            {t('Changes on the branch', '改动所在分支')} <code>{revealed(branch)}</code>
          </summary>
          <pre className="subagent-work">{revealed(diff)}</pre>
        </details>
      )}
    </section>
  )
}

function Face({ name, session }: { name: string; session: string }): ReactNode {
  const { data } = useCall<SessionInfo>('session/get', { session })
  return <Avatar name={name} icon={data?.status.profile.agent?.icon} />
}

/** The child's progress from the call until it is next idle, so that a follow-up does not change an earlier row. */
function runOf(events: SessionEvent[], child: string | undefined, after: number): Run | undefined {
  let run: Run | undefined
  for (const { type, data, seq, time } of events) {
    if (type !== 'child/progress' || data.session !== child || seq < after) continue
    const [before, added] = [run?.usage, data.usage]
    const usage = before && added ? sumOf(before, added) : (before ?? added)
    run = { ...data, time, usage, doing: data.doing ?? run?.doing, outcome: data.outcome ?? run?.outcome }
    if (data.state === 'idle') break
  }
  return run
}

function sumOf(a: Usage, b: Usage): Usage {
  const cost = b.cost === undefined ? a.cost : (a.cost ?? 0) + b.cost
  return { ...a, input: a.input + b.input, output: a.output + b.output, cost }
}
