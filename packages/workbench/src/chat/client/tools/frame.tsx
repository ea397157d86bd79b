import './tools.css'
import { format, hrefOf, type Icon, revealed, Spinner, type ToolProps, t, useFeed, useStore } from 'cinch/client'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Images, Output, Sentence } from '../parts'
import { useFold, useStanding } from '../state'
import { firstLine, plain } from '../text'

/** How a call of one tool is shown. What it leaves out is as for any tool. */
export interface Look {
  icon: Icon
  title: string
  /** The command, pattern or address. */
  subject?: string
  /** In place of a subject. */
  file?: { path: string; line?: number }
  /** A line of the result. */
  gist?: ReactNode
  /** The arguments and the result, unfolded. */
  body?: ReactNode
}

const ERRORS: Record<string, string> = {
  DENIED: t('Denied', '已拒绝'),
  CANCELLED: t('Stopped', '已停止'),
  TIMEOUT: t('Timed out', '已超时'),
  OUTCOME_UNKNOWN: t('Outcome unknown', '结果未知'),
}
const LIVE_LINES = 6

export function ToolFrame({ look, ...props }: ToolProps & { look: Look }): ReactNode {
  const { call, start, result, output, session, cwd } = props
  const { icon: Icon, title, subject = '', file, body = <Whole {...props} /> } = look
  const [isOpen, toggle] = useFold(`${session} ${call.seq}`)
  // These results speak to the model. The status and the decision's row tell the person.
  const isTold = result?.data.error === 'CANCELLED' || result?.data.text.startsWith('DENIED: The user refused')
  const gist = !isTold && (look.gist ?? (result && <code>{plain(firstLine(result.data.text))}</code>))
  return (
    <div className="chat-tool" data-failed={Boolean(result?.data.error)}>
      <div className="chat-tool-head">
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          <Icon size={14} />
          <span className="clip">{revealed(title)}</span>
          <span className="unseen">{(file?.path ?? subject).slice(0, 200)}</span>
        </button>
        {file ? (
          <FileLink {...file} session={session} cwd={cwd} />
        ) : (
          <code className="clip">{revealed(subject.slice(0, 300).replaceAll('\n', ' ↵ '))}</code>
        )}
        <Progress {...props} />
        <ChevronRight size={14} className="chat-chevron" />
        {!isOpen && gist && <p className="chat-gist clip">{gist}</p>}
      </div>
      {!isOpen && output && (
        <pre className="chat-live">{plain(output).trimEnd().split('\n').slice(-LIVE_LINES).join('\n')}</pre>
      )}
      {isOpen && (
        <div className="chat-panel">
          {start?.data.notes?.map((note) => (
            <p key={note} className="chat-caption">
              <Sentence text={note} />
            </p>
          ))}
          {body}
        </div>
      )}
      <Images session={session} images={result?.data.images} />
    </div>
  )
}

function Whole(props: ToolProps): ReactNode {
  const { args, malformed } = props.call.data
  return (
    <>
      <Output text={revealed(malformed ?? JSON.stringify(args, null, 2))} />
      <Result {...props} />
    </>
  )
}

export function Result({ result, output }: ToolProps): ReactNode {
  const text = result?.data.text ?? output
  return text && <Output text={plain(text).trimEnd()} isLive={!result} />
}

function Progress({ call, start, result, session }: ToolProps): ReactNode {
  const isAsking = useStore(useFeed(session), ({ info }) => info?.approvals.some((one) => one.call === call.data.id))
  const { runner } = useStanding()
  const error = result?.data.error
  let state: ReactNode = start ? <Spinner size={13} /> : t('Waiting', '等待中')
  if (runner === 'nobody') state = t('Interrupted', '已中断')
  if (isAsking) state = t('Needs an answer', '等待答复')
  if (result) state = start && format.duration(result.time - start.time)
  return (
    <span className="chat-progress">
      {error && <strong>{ERRORS[error] ?? t('Failed', '失败')}</strong>}
      {state}
    </span>
  )
}

/** Only a file in the workspace can be opened. */
export function FileLink({
  path,
  line,
  session,
  cwd,
}: NonNullable<Look['file']> & { session: string; cwd: string }): ReactNode {
  const file = format.path(path, cwd).replace(/^\.\//, '')
  const name = <code>{revealed(file)}</code>
  if (/^[/~]|(^|\/)\.\.(\/|$)/.test(file)) return <span className="clip">{name}</span>
  return (
    <a className="clip" href={hrefOf({ page: 'files', session, file, line: line?.toString() })}>
      {name}
    </a>
  )
}
