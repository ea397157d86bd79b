import {
  Await,
  Badge,
  hrefOf,
  Notice,
  navigate,
  report,
  Segments,
  type Tone,
  t,
  useRoute,
  useWatch,
} from 'cinch/client'
import { ChevronLeft } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { GuiEntryState, GuiState } from '../../gui/gui'
import type { RowLine } from '../view'
import { Detail, Item, List, type Live, Search, Source } from './parts'
import { RowForm } from './row-form'
import { Refusal, type Saver, useSaver } from './saving'
import { YamlView } from './yaml-view'

const STATES: Record<RowLine['state'], [label: string, tone: Tone]> = {
  active: [t('Running', '运行中'), 'success'],
  stale: [t('Earlier version', '运行旧版本'), 'warning'],
  waiting: [t('Waiting', '等待中'), 'warning'],
  failed: [t('Failed', '失败'), 'danger'],
  untrusted: [t('Not trusted', '未信任'), 'warning'],
  off: [t('Off', '已关闭'), 'plain'],
}

const VIEWS = [
  { value: undefined, label: t('Rows', '列表') },
  { value: 'yaml', label: 'YAML' },
]

interface Row extends RowLine {
  half?: GuiEntryState
}

export default function Plugins(): ReactNode {
  const [route, live, gui] = [useRoute(), useWatch<Live>('settings/watch'), useWatch<GuiState>('gui/watch')]
  const rows =
    live.data?.rows.map((row): Row => ({ ...row, half: gui.data?.entries.find(({ name }) => name === row.id) })) ?? []
  const chosen = rows.find(({ id, state }) => id === route.row && state !== 'off')
  const views = (
    <Segments
      label={t('View', '视图')}
      value={route.view}
      options={VIEWS}
      onChange={(view) => navigate({ ...route, view })}
    />
  )
  return (
    <Await from={live}>
      {(live) => {
        if (chosen) return <RowPage key={chosen.id} row={chosen} live={live} />
        if (!route.view) return <Rows rows={rows} live={live} views={views} />
        return (
          <>
            {views}
            <YamlView version={live.serial} />
          </>
        )
      }}
    </Await>
  )
}

function Rows({ rows, live, views }: { rows: Row[]; live: Live; views: ReactNode }): ReactNode {
  const [route, saver, [query, setQuery]] = [useRoute(), useSaver(), useState('')]
  const rank = ({ error, half }: Row): number => (error || half?.error ? 0 : 1)
  const shown = rows
    .filter(({ id }) => id.toLowerCase().includes(query.trim().toLowerCase()))
    .sort((a, b) => rank(a) - rank(b) || a.id.localeCompare(b.id))
  return (
    <>
      <div className="row">
        {views}
        <Search label={t('Find a plugin', '查找插件')} value={query} onChange={setQuery} />
      </div>
      {saver.refused && (
        <div className="settings-pinned">
          <Refusal refused={saver.refused} />
        </div>
      )}
      <List none={t('No plugin has that name.', '没有匹配的插件。')}>
        {shown.map((row) => (
          <Item
            key={row.id}
            title={row.state === 'off' ? row.id : <a href={hrefOf({ ...route, row: row.id })}>{row.id}</a>}
            hint={rank(row) === 0 && <Errors row={row} />}
          >
            <Source origin={row.origin} />
            <State row={row} />
            <Switch row={row} live={live} saver={saver} />
          </Item>
        ))}
      </List>
    </>
  )
}

function RowPage({ row, live }: { row: Row; live: Live }): ReactNode {
  const route = useRoute()
  return (
    <>
      <div className="row">
        <a className="row" href={hrefOf({ ...route, row: undefined })} aria-label={t('All plugins', '全部插件')}>
          <ChevronLeft size={18} />
        </a>
        <h3 className="grow clip">{row.id}</h3>
        <Source origin={row.origin} />
        <State row={row} />
      </div>
      {row.use !== row.id && <Detail text={row.use} />}
      {(row.error || row.half?.error) && (
        <Notice tone="danger">
          <Errors row={row} />
        </Notice>
      )}
      <RowForm id={row.id} version={live.serial} />
    </>
  )
}

function State({ row: { state, half } }: { row: Row }): ReactNode {
  const [label, tone] = STATES[state === 'active' && half ? half.state : state]
  return <Badge tone={tone}>{label}</Badge>
}

function Errors({ row: { error, half } }: { row: Row }): ReactNode {
  return (
    <>
      {error && <Detail text={error} />}
      {half?.error && (
        <div>
          {t('In the browser:', '浏览器端：')} <Detail text={half.error} />
        </div>
      )}
    </>
  )
}

function Switch({ row: { id, state }, live, saver }: { row: Row; live: Live; saver: Saver }): ReactNode {
  const [isOn, isEssential] = [state !== 'off', live.essential.includes(id)]
  return (
    <button
      type="button"
      className="settings-switch"
      role="switch"
      aria-label={id}
      aria-checked={isOn}
      disabled={isEssential}
      title={isEssential ? t('This page needs it', '本页面依赖此插件') : undefined}
      onClick={() => saver.save('settings/turn', { id, on: !isOn }).catch(report)}
    />
  )
}
