import { Button, connection, Notice, Spinner, t, useFeed, useSession, useStore } from 'cinch/client'
import { Play, Square } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { REQUESTS } from './approval'
import { OUTCOMES } from './ending'
import { useStanding } from './state'

/** The last row: what is going on now. */
export function Status({ session }: { session: string }): ReactNode {
  const { runner, mayChange: isOwn } = useStanding()
  const info = useSession(session, 'info')
  const mayChange = isOwn && !info?.status.isSealed
  const isRetrying = useStore(useFeed(session), ({ events }) => {
    const last = events.findLast(({ type }) => /^(step|model|turn)\//.test(type))
    return last?.type === 'model/failed' || (last?.type === 'step/start' && last.data.attempt > 1)
  })
  const open = info?.status.turn ?? info?.status.queue[0]
  const busy = Object.keys(info?.status.busy ?? {}).length
  if (!open && busy > 0) return <Background session={session} busy={busy} mayChange={mayChange} />
  if (!open || info?.approvals[0]) return <div className="chat-status" />
  if (runner === 'nobody') return <Interrupted session={session} mayChange={mayChange} />

  let doing = isRetrying ? t('Trying again…', '正在重试…') : t('Working…', '正在处理…')
  if (runner === 'elsewhere') doing = t('Running in another process…', '正在另一个进程中运行…')
  if (info?.status.calls.some(({ parkedOn }) => parkedOn)) doing = t('Waiting for agents…', '正在等待智能体…')
  if (info?.status.turn?.cancelled) doing = t('Stopping…', '正在停止…')
  return (
    <p className="chat-status chat-line">
      <Spinner size={14} /> {doing}
    </p>
  )
}

function Background({ session, busy, mayChange }: { session: string; busy: number; mayChange: boolean }): ReactNode {
  return (
    <p className="chat-status chat-line">
      <Spinner size={14} />
      {t(`${busy} ${busy === 1 ? 'agent is' : 'agents are'} at work`, `${busy} 个智能体正在工作`)}
      {mayChange && (
        <Button size="small" icon={Square} onClick={() => connection.call('session/cancel', { session })}>
          {t('Stop agents', '停止智能体')}
        </Button>
      )}
    </p>
  )
}

function Interrupted({ session, mayChange }: { session: string; mayChange: boolean }): ReactNode {
  return (
    <div className="chat-block chat-status">
      <Notice tone="warning" title={t('This turn was interrupted', '本轮已中断')}>
        {t('The process that ran it has stopped. It can go on from here.', '运行它的进程已停止，可以从这里继续。')}
        {mayChange && (
          <Button size="small" icon={Play} onClick={() => connection.call('session/resume', { session })}>
            {t('Continue', '继续')}
          </Button>
        )}
      </Notice>
    </div>
  )
}

/** Rows come and go as they scroll, so the transcript itself cannot be a live region. */
export function Announcer({ session }: { session: string }): ReactNode {
  const info = useSession(session, 'info')
  const [openedAt] = useState(info?.head.seq)
  const [request] = info?.approvals ?? []
  const outcome = info?.head.seq !== openedAt && !info?.status.turn && info?.status.lastOutcome
  return (
    <p className="unseen" aria-live={request ? 'assertive' : 'polite'} aria-atomic>
      {request && `${REQUESTS[request.kind]}: ${request.summary.slice(0, 200)}. ${t('Press F2.', '按 F2 前往。')}`}
      {outcome && OUTCOMES[outcome]}
    </p>
  )
}
