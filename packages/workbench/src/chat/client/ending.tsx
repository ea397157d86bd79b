import type { TurnOutcome } from '@cinch/core'
import {
  Button,
  CopyButton,
  connection,
  type EventProps,
  format,
  hrefOf,
  Notice,
  t,
  useFeed,
  useLoad,
  useSession,
  useStore,
} from 'cinch/client'
import { FileDiff, Play } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { gather, type TurnFacts } from '../turn'
import { Sentence } from './parts'
import { useStanding } from './state'

export const OUTCOMES: Record<TurnOutcome, string> = {
  done: t('The turn is done', '本轮已完成'),
  cancelled: t('Stopped', '已停止'),
  failed: t('The turn failed', '本轮失败'),
  refused: t('The request was refused', '请求被拒绝'),
  length: t('The reply was too long', '回复过长'),
  'step-limit': t('The step limit was reached', '已达到步数上限'),
  looping: t('The model was going in circles', '模型陷入了循环'),
  budget: t('The budget stopped the turn', '本轮因预算而停止'),
}

export function TurnEnd({ event, session }: EventProps<'turn/end'>): ReactNode {
  const { outcome, message } = event.data
  const { start, cost, answer, hasEffects } = useTurn(session, event.seq)
  const isTrouble = outcome !== 'done' && outcome !== 'cancelled'
  return (
    <>
      {isTrouble && (
        <div className="chat-block">
          <Notice tone={outcome === 'failed' ? 'danger' : 'warning'} title={OUTCOMES[outcome]}>
            {message && <Sentence text={message} />}
            {outcome !== 'refused' && <GoOn event={event} session={session} />}
          </Notice>
        </div>
      )}
      <div className="chat-end">
        {outcome === 'cancelled' && <strong>{OUTCOMES.cancelled}</strong>}
        {start && <span title={format.time(event.time)}>{format.duration(event.time - start.time)}</span>}
        {cost !== undefined && <span>{format.cost(cost)}</span>}
        {start && hasEffects && (
          <a href={hrefOf({ page: 'changes', session, turn: String(start.seq) })}>
            <FileDiff size={13} /> {t('Review changes', '查看改动')}
          </a>
        )}
        {answer && <CopyButton text={answer} label={t('Copy the answer', '复制回答')} />}
      </div>
    </>
  )
}

/** The server is asked only about a turn that began before the loaded events. */
function useTurn(session: string, end: number): TurnFacts {
  const feed = useFeed(session)
  const loaded = useMemo(() => gather(feed.get().events.filter(({ seq }) => seq < end)), [feed, end])
  const ask = async (): Promise<TurnFacts> => (loaded.start ? loaded : connection.call('chat/turn', { session, end }))
  return useLoad(ask, end).data ?? (loaded.start ? loaded : { ...loaded, cost: undefined })
}

function GoOn({ event, session }: Omit<EventProps<'turn/end'>, 'cwd'>): ReactNode {
  const isLatest = useStore(
    useFeed(session),
    ({ events }) => events.findLast(({ type }) => type === 'turn/end' || type === 'turn/start')?.seq === event.seq,
  )
  const isSealed = useSession(session, 'info')?.status.isSealed
  if (!useStanding().mayChange || !isLatest || isSealed) return null
  const prompt = { session, text: t('Continue.', '继续。'), key: `after ${event.seq}` }
  return (
    <Button size="small" icon={Play} onClick={() => connection.call('session/prompt', prompt)}>
      {event.data.outcome === 'failed' ? t('Try again', '重试') : t('Continue', '继续')}
    </Button>
  )
}
