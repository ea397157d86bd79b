import { IconButton, Menu, type Place, Problem, revealed, t, useCall, useStore } from 'cinch/client'
import { ChevronDown, ChevronRight, Ellipsis, File } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { Listing } from '../tree'
import { type Actions, parentOf, show } from './actions'
import { draftsVersion, hasDraft } from './drafts'

const [PAGE, MAX_SHOWN] = [250, 5000]

interface TreeProps {
  place: Place
  file?: string
  expanded: string[]
  stamps: Record<string, string>
  /** Missing for someone who may only read. */
  actions?: Actions
  toggle(folder: string): void
}

export function Tree(props: TreeProps): ReactNode {
  const [hasFocus, setFocus] = useState(false)
  useStore(draftsVersion)
  return (
    // The tree is the one stop for Tab and passes the focus on, so a row that goes away cannot take the stop along.
    <div
      className="files-tree"
      role="tree"
      aria-label={t('Files', '文件')}
      tabIndex={hasFocus ? -1 : 0}
      onKeyDown={(event) => move(event, props)}
      onBlur={() => setFocus(false)}
      onFocus={({ target, currentTarget }) => {
        setFocus(currentTarget.contains(target))
        const rows = target === currentTarget && target.matches(':focus-visible') ? rowsOf(currentTarget) : []
        ;(rows.find((row) => row.ariaSelected === 'true') ?? rows[0])?.focus()
      }}
    >
      <Folder {...props} path="" level={1} />
    </div>
  )
}

function Folder({ path, level, ...tree }: TreeProps & { path: string; level: number }): ReactNode {
  const [limit, setLimit] = useState(PAGE)
  const [shown, setShown] = useState<Listing>()
  const { data = shown, error } = useCall<Listing>('files/list', { ...tree.place, path, limit }, tree.stamps[path])
  const note = (children: ReactNode, onClick?: () => void): ReactNode => (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys.
    <div
      className="files-row muted"
      role="treeitem"
      aria-level={level}
      tabIndex={-1}
      style={indent(level)}
      onClick={onClick}
    >
      {children}
    </div>
  )
  if (error) return note(<Problem error={error} />)
  if (!data) return note(t('Loading…', '加载中…'))
  if (data.entries.length === 0) return note(t('Empty', '空文件夹'))
  const rows = data.entries.map(({ name, isFolder }, index) => {
    const child = path ? `${path}/${name}` : name
    const row = {
      path: child,
      name,
      isFolder,
      level,
      position: index + 1,
      size: data.hasMore ? -1 : data.entries.length,
    }
    return [
      <Row key={name} {...tree} {...row} />,
      isFolder && tree.expanded.includes(child) && <Folder key={`${name}/`} {...tree} path={child} level={level + 1} />,
    ]
  })
  const more = (): void => {
    setShown(data)
    setLimit(Math.min(MAX_SHOWN, limit * 2))
  }
  return (
    <>
      {rows.flat()}
      {data.hasMore && limit < MAX_SHOWN && note(t('Show more', '显示更多'), more)}
      {data.hasMore && limit === MAX_SHOWN && note(t('Only the first 5,000 are shown', '仅显示前 5000 项'))}
    </>
  )
}

interface RowProps extends TreeProps {
  path: string
  name: string
  isFolder: boolean
  level: number
  position: number
  size: number
}

function Row({ path, name, isFolder, level, position, size, ...tree }: RowProps): ReactNode {
  const [isOpen, isSelected] = [tree.expanded.includes(path), path === tree.file]
  // A menu for each of thousands of rows would make the tree slow.
  const [wasPointed, setPointed] = useState(false)
  const Icon = isFolder ? (isOpen ? ChevronDown : ChevronRight) : File
  const isUnsaved = hasDraft(`${tree.place.cwd}/${path}`)
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys.
    <div
      className="files-row"
      role="treeitem"
      aria-label={isUnsaved ? t(`${name}, unsaved`, `${name}，未保存`) : name}
      aria-level={level}
      aria-posinset={position}
      aria-setsize={size}
      aria-expanded={isFolder ? isOpen : undefined}
      aria-selected={isSelected}
      tabIndex={-1}
      data-path={path}
      style={indent(level)}
      onPointerEnter={() => setPointed(true)}
      onFocus={() => setPointed(true)}
      onClick={({ target }) =>
        !(target as Element).closest('button, [role=menu]') && (isFolder ? tree.toggle : show)(path)
      }
    >
      <Icon size={14} />
      <bdi className="grow clip">{revealed(name)}</bdi>
      {isUnsaved && <span className="files-dot" />}
      {tree.actions && (wasPointed || isSelected) && (
        <Menu items={tree.actions.menu(path, isFolder)}>
          <IconButton size="small" tabIndex={-1} icon={Ellipsis} label={t(`Actions for ${name}`, `${name} 的操作`)} />
        </Menu>
      )}
    </div>
  )
}

function indent(level: number): object {
  return { paddingLeft: level * 14 - 6 }
}

function rowsOf(tree: Element): HTMLElement[] {
  return [...tree.querySelectorAll<HTMLElement>('[role=treeitem]')]
}

function move(event: KeyboardEvent<HTMLElement>, { actions }: TreeProps): void {
  const [rows, row] = [rowsOf(event.currentTarget), event.target as HTMLElement]
  const [at, { path = '' }, { ariaExpanded }] = [rows.indexOf(row), row.dataset, row]
  if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return
  const startsWithKey = (other: HTMLElement): boolean =>
    other.textContent.toLowerCase().startsWith(event.key.toLowerCase())
  const keys: Record<string, () => unknown> = {
    ArrowDown: () => rows[at + 1]?.focus(),
    ArrowUp: () => rows[at - 1]?.focus(),
    Home: () => rows[0]?.focus(),
    End: () => rows.at(-1)?.focus(),
    ArrowRight: () => (ariaExpanded === 'false' ? row.click() : ariaExpanded && rows[at + 1]?.focus()),
    ArrowLeft: () =>
      ariaExpanded === 'true' ? row.click() : rows.find(({ dataset }) => dataset.path === parentOf(path))?.focus(),
    Enter: () => row.click(),
    ' ': () => row.click(),
    F2: () => path && actions?.rename(path),
    Delete: () => path && actions?.remove(path, ariaExpanded !== null),
  }
  const jump = (): unknown => [...rows.slice(at + 1), ...rows].find(startsWithKey)?.focus()
  const run = keys[event.key] ?? (event.key.length === 1 ? jump : undefined)
  if (!run) return
  event.preventDefault()
  run()
}
