import './board.css'
import { Await, Badge, Empty, hrefOf, Notice, type Place, revealed, Spinner, t } from 'cinch/client'
import { Check, Clock, SquareKanban } from 'lucide-react'
import type { ReactNode } from 'react'
import { AgentPill, Avatar } from '../../roster/client/avatar'
import type { Column } from '../board'
import type { Board, Card } from '../view'
import { useBoard } from './board'

const COLUMNS: { title: string; holds: Column[] }[] = [
  { title: t('Blocked', '等待依赖'), holds: ['failed', 'blocked'] },
  { title: t('Ready', '可领取'), holds: ['ready'] },
  { title: t('In progress', '进行中'), holds: ['claimed'] },
  { title: t('Done', '已完成'), holds: ['done', 'dropped'] },
]

export default function BoardPage({ session = '' }: Place): ReactNode {
  return <Await from={useBoard(session)}>{(board) => <BoardView board={board} />}</Await>
}

function BoardView({ board }: { board: Board }): ReactNode {
  if (board.members.length + board.cards.length === 0) {
    return (
      <Empty icon={SquareKanban} title={t('This session has no team', '此会话没有团队')}>
        {t('Ask for one in the chat, or type /coordinate.', '可以在对话中要求组建团队，或输入 /coordinate。')}
      </Empty>
    )
  }
  return (
    <div className="team-board">
      <Members board={board} />
      {board.isStuck && (
        <Notice tone="warning">
          {t(
            'Tasks remain, and nobody is working. The lead has been told.',
            '还有任务未完成，但没有队友在工作。已通知负责人。',
          )}
        </Notice>
      )}
      <div className="team-columns">
        {COLUMNS.map(({ title, holds }) => {
          const cards = board.cards.filter(({ column }) => holds.includes(column))
          return (
            <section key={title} aria-label={title}>
              <h2>
                {title} <span className="muted">{cards.length}</span>
              </h2>
              {cards.map((card) => (
                <TaskCard key={card.id} card={card} board={board} />
              ))}
            </section>
          )
        })}
      </div>
    </div>
  )
}

function Members({ board }: { board: Board }): ReactNode {
  return (
    <nav className="team-members" aria-label={t('Teammates', '队友')}>
      {board.members.map(({ name, session, role, isWorking, isStopped }) => (
        <a key={session} href={hrefOf({ page: 'chat', session })} title={role}>
          <Avatar name={name} />
          <strong>{name}</strong>
          {isWorking ? (
            <Spinner size={13} />
          ) : (
            <span className="muted small">{isStopped ? t('Stopped', '已停止') : t('Idle', '空闲')}</span>
          )}
        </a>
      ))}
      {board.isCoordinating && <Badge tone="accent">{t('Coordinator mode', '协调者模式')}</Badge>}
    </nav>
  )
}

function TaskCard({ card, board }: { card: Card; board: Board }): ReactNode {
  const { id, title, details, result, after, column, triedBy } = card
  const worker = board.members.find(({ name }) => name === (card.owner ?? card.assignee))
  return (
    <article className="team-card" data-column={column} aria-label={title}>
      <header>
        <code className="clip muted">{id}</code>
        {worker && (
          <a href={hrefOf({ page: 'chat', session: worker.session })}>
            <AgentPill name={worker.name} />
          </a>
        )}
      </header>
      <h3>{revealed(title)}</h3>
      {after.length > 0 && <Dependencies after={after} board={board} />}
      {column === 'dropped' && <Badge>{t('Dropped', '已放弃')}</Badge>}
      {column === 'failed' && <Badge tone="danger">{t('Waits for the lead', '等待负责人处理')}</Badge>}
      {column !== 'done' && triedBy.length > 0 && (
        <Badge tone="warning">{t(`Returned ${triedBy.length}×`, `已退回 ${triedBy.length} 次`)}</Badge>
      )}
      <Folded title={t('Details', '详情')} text={details} />
      <Folded title={t('Result', '结果')} text={result} />
    </article>
  )
}

function Dependencies({ after, board }: { after: string[]; board: Board }): ReactNode {
  return (
    <p className="team-after muted small">
      {t('After', '依赖')}
      {after.map((id) => (
        <span key={id}>
          {board.cards.some((card) => card.id === id && card.column === 'done') ? (
            <Check size={12} role="img" aria-label={t('Done', '已完成')} />
          ) : (
            <Clock size={12} role="img" aria-label={t('Not done', '未完成')} />
          )}
          {id}
        </span>
      ))}
    </p>
  )
}

function Folded({ title, text }: { title: string; text?: string }): ReactNode {
  return (
    text && (
      <details className="small">
        <summary className="muted">{title}</summary>
        <p>{revealed(text)}</p>
      </details>
    )
  )
}
