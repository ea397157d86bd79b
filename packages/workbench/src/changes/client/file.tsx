import type { FileChange } from '@cinch/core'
import { Badge, Button, countChanges, Diff, DiffCount, Problem, revealed, t, useCall } from 'cinch/client'
import { ChevronRight, Redo2, Undo2 } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import type { Patch } from '../patch'
import { revert } from './actions'
import { WhenNear } from './near'
import type { TurnProps } from './turn'

type Count = ReturnType<typeof countChanges>

const WITHHELD = {
  secret: t('It may hold secrets, so its text is not shown.', '它可能包含机密，因此不显示内容。'),
  binary: t('A binary file.', '二进制文件。'),
  large: t('Too large to compare here.', '内容过大，无法在此比较。'),
  link: t('A link. Its target shows when the turn ends.', '这是一个链接，本轮结束后会显示其目标。'),
  'same-text': t(
    'No text changed: it is empty, or only its permissions or encoding differ.',
    '文本没有变化：文件为空，或仅权限、编码不同。',
  ),
}

export function FileView({
  file,
  startsOpen,
  ...props
}: TurnProps & { file: FileChange; startsOpen: boolean }): ReactNode {
  const { session, turn, mayChange, isBusy, version } = props
  const { path, change } = file
  const [isOpen, setOpen] = useState(startsOpen)
  const [count, setCount] = useState<Count>()
  const isReverted = turn.reverted.includes(path)
  const target = { session, turn: turn.seq, path }
  const name = path.lastIndexOf('/') + 1
  return (
    <li className="changes-file" aria-label={path}>
      <div className="changes-file-head">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight size={14} />
          <code>
            <span className="muted">{revealed(path.slice(0, name))}</span>
            {revealed(path.slice(name))}
          </code>
          {change === 'added' && <Badge tone="success">{t('New', '新增')}</Badge>}
          {change === 'deleted' && <Badge tone="danger">{t('Deleted', '已删除')}</Badge>}
          {isReverted && <Badge tone="warning">{t('Reverted', '已还原')}</Badge>}
          {count && <DiffCount {...count} />}
        </button>
        {mayChange && (
          <Button
            tone="quiet"
            size="small"
            icon={isReverted ? Redo2 : Undo2}
            disabled={isBusy}
            onClick={() => revert(target, isReverted)}
          >
            {isReverted ? t('Undo revert', '撤销还原') : t('Revert', '还原')}
          </Button>
        )}
      </div>
      {isOpen && (
        <WhenNear>
          <FileDiff target={target} version={version} onCount={setCount} />
        </WhenNear>
      )}
    </li>
  )
}

interface FileDiffProps {
  target: { path: string }
  version: unknown
  onCount(count?: Count): void
}

function FileDiff({ target, version, onCount }: FileDiffProps): ReactNode {
  const { data, error } = useCall<Patch>('changes/diff', target, version)
  const patch = data && 'patch' in data ? data.patch : undefined
  const count = useMemo(() => (patch ? countChanges(patch) : undefined), [patch])
  useEffect(() => onCount(count), [count, onCount])
  if (error) return <Problem error={error} />
  if (!data) return <div className="changes-pending" />
  return 'patch' in data ? (
    <Diff patch={data.patch} path={target.path} />
  ) : (
    <p className="changes-note">{WITHHELD[data.withheld]}</p>
  )
}
