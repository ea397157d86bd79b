import './parts.css'
import { Await, Badge, Empty, format, type Loaded, revealed, type ServerError, t } from 'cinch/client'
import { Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Origin, RowLine } from '../view'

export interface Live {
  /** Grows with each change to the settings or to a row's state. */
  serial: number
  rows: RowLine[]
  essential: string[]
}

export const TIERS = {
  'read-only': t('Read only', '只读'),
  'workspace-write': t('Workspace write', '工作区可写'),
  'danger-full-access': t('Full access', '完全访问'),
}

const LAYERS: Record<Origin['layer'], string> = {
  default: t('Built in', '内置'),
  preset: t('Preset', '预设'),
  own: t('Yours', '你的配置'),
  project: t('Project', '项目'),
  variable: t('Variable', '环境变量'),
  flag: t('Flag', '命令行参数'),
}

/** `Await`, for a section whose plugin the preset may leave out. */
export function Provided<Data>({ from, children }: { from: Loaded<Data>; children(data: Data): ReactNode }): ReactNode {
  if ((from.error as ServerError | undefined)?.code !== 'NO_SERVICE') return <Await from={from}>{children}</Await>
  return (
    <Empty icon={Unplug} title={t('Its plugin is not running', '对应的插件未运行')}>
      {t('The preset leaves it out, or it is turned off under Plugins.', '当前预设不包含它，或它已在“插件”中关闭。')}
    </Empty>
  )
}

interface GroupProps {
  title: string
  hint?: ReactNode
  action?: ReactNode
  children: ReactNode
}

export function Group({ title, hint, action, children }: GroupProps): ReactNode {
  return (
    <section className="settings-group">
      <header className="row">
        <div className="grow">
          <h3>{title}</h3>
          {hint && <p className="muted small">{hint}</p>}
        </div>
        {action}
      </header>
      {children}
    </section>
  )
}

/** `none` stands in for an empty list. */
export function List({ none, children }: { none?: string; children: ReactNode }): ReactNode {
  const isEmpty = ![children].flat(2).some(Boolean)
  return <ul className="settings-list">{isEmpty ? <li className="muted">{none}</li> : children}</ul>
}

export function Item({
  title,
  hint,
  children,
}: {
  title: ReactNode
  hint?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <li>
      <div className="settings-item">
        <div>{title}</div>
        {hint && <div className="muted small">{hint}</div>}
      </div>
      {children && <div className="row">{children}</div>}
    </li>
  )
}

/** Technical text from the host or from a plugin, exactly as it was said. */
export function Detail({ text }: { text: string }): ReactNode {
  return <code className="settings-detail">{revealed(text)}</code>
}

export function Source({ origin: { layer, name } }: { origin: Origin }): ReactNode {
  return (
    <span className="settings-source" title={name}>
      <Badge>
        {LAYERS[layer]}
        {name && layer !== 'own' && <code>{format.baseName(name)}</code>}
      </Badge>
    </span>
  )
}

export function Overridden({ by }: { by?: Origin }): ReactNode {
  if (!by) return null
  return (
    <span className="settings-overridden">
      {t('Overridden by', '已被覆盖：')} <Source origin={by} />
    </span>
  )
}

interface SelectProps {
  id?: string
  label?: string
  value: string
  options: Record<string, string>
  onChange(value: string): void
}

export function Select({ id, label, value, options, onChange }: SelectProps): ReactNode {
  return (
    <select id={id} aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {Object.entries({ ...options, [value]: options[value] ?? value }).map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  )
}

export function Search({
  label,
  value,
  onChange,
}: {
  label: string
  value: string
  onChange(text: string): void
}): ReactNode {
  return (
    <input
      className="grow"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={500}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}
