import { Badge, Button, format, Notice, Problem, t, useCall, useSession } from 'cinch/client'
import { History } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Listing } from '..'
import type { TurnFiles } from '../review'
import { confirmRewind } from './actions'
import { FileView } from './file'
import { keepInView, WhenNear } from './near'

type ListedTurn = Listing['turns'][number]

export interface TurnProps {
  session: string
  turn: ListedTurn
  latest: ListedTurn
  mayChange: boolean
  /** A turn is open, so no file can be reverted. */
  isBusy: boolean
  /** Changes whenever this turn's files may have. */
  version: unknown
}

const OPEN_FILES = 10

const MISSING = {
  'not-taken': t('No checkpoint was taken for this turn.', '这一轮没有保存检查点。'),
  failed: t('The checkpoint of this turn could not be saved.', '这一轮的检查点保存失败。'),
  pruned: t(
    'The checkpoint of this turn has expired, or is on another machine.',
    '这一轮的检查点已过期，或位于另一台机器上。',
  ),
}

export function TurnView({ isWanted, ...props }: TurnProps & { isWanted: boolean }): ReactNode {
  const { session, turn, latest, mayChange } = props
  const isRemote = format.isRemote(useSession(session, 'info')?.cwd ?? '')
  const section = useRef<HTMLElement>(null)
  useEffect(() => (isWanted && section.current ? keepInView(section.current) : undefined), [isWanted])
  const title = t(`Turn ${turn.number}`, `第 ${turn.number} 轮`)
  const rewind = (): void =>
    confirmRewind({ session, turn: turn.seq, latest: latest.seq }, turn.number, latest.number - turn.number, isRemote)
  return (
    <section ref={section} className="changes-turn" aria-label={title} data-wanted={isWanted}>
      <div className="changes-turn-head">
        <div className="grow">
          <p className="row muted small">
            {title} · {format.time(turn.time)}
            {turn.isOpen && <Badge tone="accent">{t('In progress', '进行中')}</Badge>}
          </p>
          <h2>{turn.prompt || title}</h2>
        </div>
        {mayChange && (
          <Button size="small" icon={History} onClick={rewind}>
            {t('Rewind', '回退')}
          </Button>
        )}
      </div>
      {turn.hasEffects ? (
        <WhenNear>
          <Files {...props} />
        </WhenNear>
      ) : (
        <NoFiles turn={turn} />
      )}
    </section>
  )
}

function NoFiles({ turn }: { turn: ListedTurn }): ReactNode {
  return (
    <p className="muted">
      {turn.isOpen ? t('No files have changed yet.', '尚未改动文件。') : t('No files changed.', '没有改动文件。')}
    </p>
  )
}

function Files(props: TurnProps): ReactNode {
  const { session, turn, version } = props
  const { data, error } = useCall<TurnFiles>('changes/files', { session, turn: turn.seq }, version)
  if (error) return <Problem error={error} />
  if (!data) return <div className="changes-pending" />
  if (data.missing) {
    return (
      <Notice title={MISSING[data.missing]}>
        {t(
          'Its changes cannot be shown, and a rewind leaves them in place.',
          '无法显示它的改动，回退也不会恢复这些文件。',
        )}
        {turn.problem && <code>{turn.problem}</code>}
      </Notice>
    )
  }
  if (data.files.length === 0) return <NoFiles turn={turn} />
  return (
    <ul className="changes-files">
      {data.files.map((file, index) => (
        <FileView key={file.path} {...props} file={file} startsOpen={index < OPEN_FILES} />
      ))}
      {data.more > 0 && <li className="changes-note">{t(`and ${data.more} more`, `以及另外 ${data.more} 个`)}</li>}
    </ul>
  )
}
