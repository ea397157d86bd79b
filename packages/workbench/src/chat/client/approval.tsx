import './approval.css'
import type { Answer, Approval } from '@cinch/core'
import {
  connection,
  countChanges,
  Diff,
  DiffCount,
  type EventProps,
  format,
  hrefOf,
  Markdown,
  revealed,
  t,
  useFeed,
  useStore,
} from 'cinch/client'
import { Check, ListChecks, MessageCircleQuestion, ShieldAlert, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { PermissionAnswers, PlanAnswers, QuestionAnswers } from './answers'
import { Sentence } from './parts'
import { useWatchedStanding } from './state'

export const REQUESTS: Record<Approval['kind'], string> = {
  permission: t('Approval needed', '需要审批'),
  question: t('The agent has a question', '智能体想问你'),
  plan: t('A plan to review', '有一份计划待确认'),
}

const ICONS = { permission: ShieldAlert, question: MessageCircleQuestion, plan: ListChecks }
const ANSWERS = { permission: PermissionAnswers, question: QuestionAnswers, plan: PlanAnswers }

export function Asked({ event: { data }, session }: EventProps<'approval/asked'>): ReactNode {
  const isPending = useStore(useFeed(session), ({ info }) =>
    info?.approvals.some(({ call, digest }) => call === data.call && digest === data.digest),
  )
  return isPending && <Request approval={data} session={session} />
}

/** It never takes the focus by itself, and F2 lands on no button, so typing cannot answer it. */
function Request({ approval, session }: { approval: Approval; session: string }): ReactNode {
  const { kind, call, digest, questions, from } = approval
  const [Icon, Answers] = [ICONS[kind], ANSWERS[kind]]
  // Its own watch, since other pages show it outside a transcript.
  const standing = useWatchedStanding(session)
  const card = useRef<HTMLElement>(null)
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'F2' && card.current?.focus())
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])

  async function answer(given: Answer): Promise<void> {
    await connection.call('session/decide', { session, call, digest, ...given })
    // The focus would vanish with the card. On a phone, moving it would raise the keyboard.
    if (matchMedia('(pointer: fine)').matches) document.querySelector<HTMLElement>('.chat-foot textarea')?.focus()
  }

  return (
    <section ref={card} className="chat-request" data-kind={kind} aria-label={REQUESTS[kind]} tabIndex={-1}>
      <h2>
        <Icon size={16} />
        <span className="grow">{REQUESTS[kind]}</span>
        <kbd title={t('Press F2 to come here', '按 F2 跳到这里')}>F2</kbd>
      </h2>
      {from && (
        <p>
          {t('Asked by ', '请求来自 ')}
          <a href={hrefOf({ page: 'chat', session: from.session })}>{revealed(from.name)}</a>
        </p>
      )}
      {kind === 'permission' && (
        <ul>
          {questions.map(({ reason, flag }) => (
            <li key={reason + flag}>
              <Sentence text={reason} />
            </li>
          ))}
        </ul>
      )}
      <Detail {...approval} />
      {standing?.mayChange && <Answers approval={approval} answer={answer} />}
      {standing?.mayChange === false && (
        <p className="muted">{t("Waiting for the session's owner to answer.", '正在等待会话所有者答复。')}</p>
      )}
    </section>
  )
}

function Detail({ kind, tool, summary, detail = summary }: Approval): ReactNode {
  if (kind !== 'permission') return <Markdown text={revealed(detail)} />
  const isPatch = (tool === 'edit' || tool === 'write') && /^(--- |All of .* becomes:\n)/.test(detail)
  return (
    <div className="chat-panel">
      {tool !== 'bash' && (
        <p className="chat-caption">
          {revealed(isPatch ? summary : tool)} {isPatch && <DiffCount {...countChanges(detail)} />}
        </p>
      )}
      {isPatch ? <Diff patch={detail} path={summary} fold={500} /> : <pre>{revealed(detail)}</pre>}
    </div>
  )
}

export function Decided({ event: { data, seq }, session }: EventProps<'approval/decided'>): ReactNode {
  const { decision, by, who, note, call } = data
  const asked = useFeed(session)
    .get()
    .events.findLast((event) => event.seq < seq && event.type === 'approval/asked' && event.data.call === call)
  const request = asked?.type === 'approval/asked' ? asked.data : undefined
  const kind = request?.kind ?? 'permission'
  const Icon = decision === 'deny' ? X : Check
  return (
    <p className="chat-decided">
      <Icon size={13} />
      <span>
        {by === 'nobody' ? t('Nobody was there to answer', '当时无人答复') : VERDICTS[kind][decision]}
        {request?.from && ` · ${revealed(`${request.from.name}: ${request.summary.slice(0, 120)}`)}`}
        {who && who !== 'local' && ` · ${format.principal(who)}`}
        {note && <q>{note}</q>}
      </span>
    </p>
  )
}

const VERDICTS: Record<Approval['kind'], Partial<Record<Answer['decision'], string>>> = {
  permission: {
    allow: t('Allowed', '已允许'),
    always: t('Always allowed', '已设为始终允许'),
    deny: t('Denied', '已拒绝'),
  },
  question: { allow: t('Answered', '已回答'), deny: t('Skipped', '已跳过') },
  plan: { allow: t('Accepted', '已接受'), deny: t('Sent back', '已退回') },
}
