import {
  ask,
  Badge,
  Button,
  connection,
  Empty,
  explain,
  IconButton,
  Menu,
  Notice,
  type Place,
  report,
  revealed,
  Segments,
  Spinner,
  t,
  useStore,
} from 'cinch/client'
import { ArrowLeft, Ellipsis, FileQuestion, FileX, RotateCw, Undo2 } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'
import { type Actions, show } from './actions'
import { Conflict } from './conflict'
import { Document } from './document'
import { Preview } from './preview'

const Editor = lazy(() => import('./editor'))

const NOT_SHOWN = {
  missing: t('There is no such file', '此文件不存在'),
  folder: t('This is a folder', '这是一个文件夹'),
  binary: t('This is a binary file', '这是二进制文件'),
  huge: t('This file is too large to open here', '文件过大，无法在此打开'),
}
const LOCKS = {
  rights: t('You may read this file, but not change it.', '你可以查看此文件，但无权修改。'),
  bytes: t('Read-only: it has bytes that a save would damage.', '只读：文件含有无效字节，保存会损坏它们。'),
}
const VIEWS = [
  { value: false, label: t('Source', '源码') },
  { value: true, label: t('Preview', '预览') },
]

interface FileProps {
  place: Place
  path: string
  stamp?: string
  line: number
  isPreview: boolean
  actions?: Actions
}

export function FileView({ place, path, stamp, line, isPreview, actions }: FileProps): ReactNode {
  const [document] = useState(() => new Document(place, path))
  const [reloads, setReloads] = useState(0)
  const { disk, digest, isUnsaved, isComparing } = useStore(document)
  const stored = disk?.kind === 'text' ? disk : undefined
  const isPage = /\.(html?|svg)$/i.test(path) && (disk?.kind === 'text' || disk?.kind === 'huge')
  const isOnline = useStore(connection.state) === 'open'
  useEffect(() => void (isOnline && document.load()), [document, stamp, isOnline])
  useEffect(() => {
    const save = (event: KeyboardEvent): void => {
      if (event.key.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey) || event.altKey) return
      event.preventDefault()
      document.save().catch(report)
    }
    addEventListener('keydown', save)
    return () => removeEventListener('keydown', save)
  }, [document])
  const discard = {
    label: t('Discard my changes…', '放弃修改…'),
    icon: Undo2,
    disabled: !isUnsaved,
    run: () => askToDiscard(document),
  }

  return (
    <>
      <div className="files-bar">
        <IconButton
          className="files-back"
          size="small"
          icon={ArrowLeft}
          label={t('Back to the files', '返回文件列表')}
          onClick={() => show(undefined)}
        />
        <bdi className="clip" title={path}>
          {revealed(path)}
        </bdi>
        {isUnsaved && <span className="files-dot" role="img" aria-label={t('Unsaved', '未保存')} />}
        {stored && stored.encoding !== 'utf-8' && <Badge>{stored.encoding.toUpperCase()}</Badge>}
        <span className="grow" />
        {isPage && isPreview && (
          <IconButton
            size="small"
            icon={RotateCw}
            label={t('Reload', '重新加载')}
            onClick={() => setReloads(reloads + 1)}
          />
        )}
        {isPage && (
          <Segments
            label={t('View', '视图')}
            value={isPreview}
            options={VIEWS}
            onChange={(wanted) => show(path, { view: wanted ? 'preview' : undefined, replace: true })}
          />
        )}
        {(isUnsaved || (stored && !stored.lock && !(isPage && isPreview))) && (
          <Button
            size="small"
            tone={isUnsaved ? 'accent' : 'plain'}
            disabled={!isUnsaved}
            onClick={() => document.save()}
          >
            {t('Save', '保存')}
          </Button>
        )}
        {actions && (
          <Menu items={[discard, ...actions.menu(path, disk?.kind === 'folder')]}>
            <IconButton size="small" icon={Ellipsis} label={t('File actions', '文件操作')} />
          </Menu>
        )}
      </div>
      {isUnsaved && disk && stored?.digest !== digest && (
        <Notice tone="warning">
          <span className="row">
            {t('This file has changed on disk.', '此文件在磁盘上已被修改。')}
            <Button size="small" onClick={() => document.compare(true)}>
              {t('Compare', '比较')}
            </Button>
          </span>
        </Notice>
      )}
      {isPage && isPreview ? (
        <Preview target={document.target} version={`${stored?.digest ?? stamp} ${reloads}`} />
      ) : (
        <Body document={document} line={line} />
      )}
      {isComparing && <Conflict document={document} />}
    </>
  )
}

function Body({ document, line }: { document: Document; line: number }): ReactNode {
  const { disk, text, isUnsaved, error } = useStore(document)
  const { path } = document.target
  if (error && !isUnsaved) {
    return (
      <Empty icon={FileX} title={t('This file cannot be opened', '无法打开此文件')}>
        {explain(error)}
      </Empty>
    )
  }
  if (!isUnsaved && disk?.kind !== 'text') {
    if (!disk) return <Spinner centered />
    if (disk.kind === 'image') return <img className="files-image" src={disk.url} alt={path} />
    return (
      <Empty icon={FileQuestion} title={NOT_SHOWN[disk.kind]}>
        {(disk.kind === 'binary' || disk.kind === 'huge') && `${Math.ceil(disk.size / 1024).toLocaleString()} KB`}
      </Empty>
    )
  }
  const lock = disk?.kind === 'text' ? disk.lock : undefined
  return (
    <>
      {lock && <Notice>{LOCKS[lock]}</Notice>}
      <Suspense fallback={<Spinner centered />}>
        <Editor {...{ path, text, line }} isLocked={Boolean(lock)} onChange={(typed) => document.edit(typed)} />
      </Suspense>
    </>
  )
}

function askToDiscard(document: Document): void {
  ask({
    title: t('Discard your unsaved changes?', '放弃未保存的修改？'),
    action: t('Discard', '放弃'),
    danger: true,
    run: () => document.discard(),
  })
}
