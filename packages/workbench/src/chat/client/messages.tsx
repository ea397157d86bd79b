import { type EventProps, format, Markdown, revealed, t, useFeed, useMe, useSession } from 'cinch/client'
import { Bot, Brain, CornerDownRight, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import { textOf } from '../turn'
import { Fold, Images } from './parts'
import { firstLine, lastLine } from './text'

export function Prompt({ event: { data, seq }, session }: EventProps<'input/queued'>): ReactNode {
  const { text, images, steer, sender = 'local', automatic, from } = data
  const isMine = useMe().id === sender
  if (from) {
    const name = from.name ? revealed(from.name) : t('the main session', '主会话')
    return (
      <Fold id={`${session} ${seq}`} icon={Bot} title={t(`From ${name}`, `来自 ${name}`)} hint={firstLine(text)}>
        <p className="chat-text">{text}</p>
      </Fold>
    )
  }
  if (automatic) {
    return (
      <Fold id={`${session} ${seq}`} icon={Zap} title={t('Automatic prompt', '自动消息')} hint={firstLine(text)}>
        <p className="chat-text">{text}</p>
      </Fold>
    )
  }
  return (
    <div className="chat-prompt">
      {(steer || !isMine) && (
        <p className="row muted small">
          {!isMine && <strong>{format.principal(sender)}</strong>}
          {steer && <CornerDownRight size={12} />}
          {steer && t('Steered the turn', '中途引导')}
        </p>
      )}
      <Images session={session} images={images} />
      {text && <p className="chat-text chat-bubble">{text}</p>}
    </div>
  )
}

export function Reply({ event: { data, seq }, session }: EventProps<'model/reply'>): ReactNode {
  return <Said id={useStepId(session, seq)} text={textOf(data)} reasoning={textOf(data, 'reasoning')} />
}

/** The only row that a text delta renders. */
export function Streaming({ session }: { session: string }): ReactNode {
  const { text, reasoning } = useSession(session, 'live')
  return <Said id={useStepId(session, Infinity)} text={text} reasoning={reasoning} isStreaming />
}

/** The same before and after the reply is stored, so reasoning that was unfolded while it streamed stays so. */
function useStepId(session: string, before: number): string {
  const { events } = useFeed(session).get()
  return `${session} ${events.findLast(({ type, seq }) => type === 'step/start' && seq < before)?.seq}`
}

interface SaidProps {
  id: string
  text: string
  reasoning: string
  isStreaming?: boolean
}

function Said({ id, text, reasoning, isStreaming }: SaidProps): ReactNode {
  const hint = (isStreaming && !text ? lastLine : firstLine)(reasoning).replaceAll('**', '')
  return (
    <>
      {reasoning.trim() && (
        <Fold id={id} icon={Brain} title={t('Reasoning', '思考过程')} hint={hint}>
          <Markdown text={reasoning} isStreaming={isStreaming && !text} />
        </Fold>
      )}
      {text.trim() && (
        <div className="chat-reply">
          <Markdown text={text} isStreaming={isStreaming} />
        </div>
      )}
    </>
  )
}
