import { Problem, t, useCall } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import type { MapNode } from '../types'
import { ICONS, reveal } from './nodes'

export function Search({ project }: { project: string }): ReactNode {
  const [query, setQuery] = useState('')
  const label = t('Find a file or a symbol', '查找文件或符号')
  return (
    <search className="map-search">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      {query.trim() && <Matches project={project} query={query} onDone={() => setQuery('')} />}
    </search>
  )
}

function Matches({ project, query, onDone }: { project: string; query: string; onDone(): void }): ReactNode {
  const { data, error } = useCall<MapNode[]>('map/search', { project, query })
  function choose(node: MapNode): void {
    reveal(project, node)
    onDone()
  }
  return (
    <div className="map-matches">
      <Problem error={error} />
      {data?.length === 0 && <p className="map-note">{t('Nothing has that name.', '没有匹配的名称。')}</p>}
      {data?.map((node) => {
        const Icon = ICONS[node.kind]
        return (
          <button key={node.id} type="button" className="map-row" onClick={() => choose(node)}>
            <Icon size={14} />
            <span>{node.label}</span>
            <small>{node.path}</small>
          </button>
        )
      })}
    </div>
  )
}
