import './files.css'
import { connection, Empty, format, IconButton, type Place, t, useMe, useRoute } from 'cinch/client'
import { FileCode, FilePlus, FolderPlus } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useState } from 'react'
import { Actions, parentOf, tidy } from './actions'
import { FileView } from './file'
import { Tree } from './tree'

const MAX_WATCHED = 200

/** By workspace, so that a tree is as it was left. */
const remembered = new Map<string, string[]>()

export default function FilesPage({ session, cwd }: Place): ReactNode {
  const [place, { file: named = '', line, view }] = [{ session, cwd }, useRoute()]
  const relative = format.path(named, cwd)
  // Another absolute path is not in this workspace, and must not pass for a relative one.
  const file = relative.startsWith('/') ? `..${relative}` : tidy(relative) || undefined
  const [expanded, setExpanded] = useState(remembered.get(cwd) ?? [])
  const stamps = useStamps(place, [file ?? '', '', ...expanded.toReversed()].slice(0, MAX_WATCHED))
  const reveal = useCallback((path: string) => setExpanded((now) => [...new Set([...now, ...foldersAbove(path)])]), [])
  const actions = useMe().ceiling === 'read-only' ? undefined : new Actions(place, reveal)
  const toggle = (folder: string): void =>
    setExpanded(expanded.includes(folder) ? expanded.filter((other) => other !== folder) : [...expanded, folder])
  useEffect(() => void remembered.set(cwd, expanded), [cwd, expanded])
  useEffect(() => reveal(file ?? ''), [file, reveal])

  return (
    <div className="files" data-open={Boolean(file)}>
      <div className="files-side">
        <div className="files-bar">
          <strong className="grow clip" title={cwd}>
            {format.workspace(cwd)}
          </strong>
          {actions && (
            <>
              <IconButton
                size="small"
                icon={FilePlus}
                label={t('New file', '新建文件')}
                onClick={() => actions.create('', false)}
              />
              <IconButton
                size="small"
                icon={FolderPlus}
                label={t('New folder', '新建文件夹')}
                onClick={() => actions.create('', true)}
              />
            </>
          )}
        </div>
        <Tree {...{ place, file, expanded, stamps, actions, toggle }} />
      </div>
      <div className="files-main">
        {file ? (
          <FileView
            key={file}
            {...{ place, actions }}
            path={file}
            stamp={stamps[file]}
            line={Number(line)}
            isPreview={view === 'preview'}
          />
        ) : (
          <Empty icon={FileCode} title={t('Choose a file', '请选择文件')}>
            {t("An open file follows the agent's edits.", '打开的文件会随智能体的修改自动更新。')}
          </Empty>
        )}
      </div>
    </div>
  )
}

function foldersAbove(path: string): string[] {
  const parent = parentOf(path)
  return parent ? [...foldersAbove(parent), parent] : []
}

function useStamps(place: Place, paths: string[]): Record<string, string> {
  const [stamps, setStamps] = useState({})
  const key = JSON.stringify({ ...place, paths })
  useEffect(
    () => connection.subscribe<object>('files/watch', { params: () => JSON.parse(key), onItem: setStamps }),
    [key],
  )
  return stamps
}
