import './map.css'
import { Await, Empty, hrefOf, IconButton, navigate, t, useCall, useRoute } from 'cinch/client'
import { Network, RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Project } from '../../projects/types'
import type { Graph, MapNode } from '../types'
import { Canvas } from './canvas'
import { counted, unfold } from './nodes'
import { Panel } from './panel'
import { Search } from './search'

const page = 'code-map'

export default function MapPage(): ReactNode {
  const { project } = useRoute()
  return project ? <ProjectMap project={project} /> : <Chooser />
}

function Chooser(): ReactNode {
  return (
    <Await from={useCall<Project[]>('map/projects')}>
      {(projects) => (
        <Empty icon={Network} title={t('Choose a project to map', '选择要查看的项目')}>
          {projects.map(({ workspace, name }) => (
            <a key={workspace} className="map-row" href={hrefOf({ page, project: workspace })}>
              <span>{name}</span>
              <small>{workspace}</small>
            </a>
          ))}
          <a href={hrefOf({ page: 'projects' })}>{t('Register a project', '注册项目')}</a>
        </Empty>
      )}
    </Await>
  )
}

function ProjectMap({ project }: { project: string }): ReactNode {
  const { folder = '.', node } = useRoute()
  const level = useCall<Graph>('map/level', { project, folder })
  const select = (chosen?: MapNode): void => navigate({ page, project, folder, node: chosen?.id }, { replace: true })
  return (
    <div className="map">
      <div className="map-bar">
        <Breadcrumbs project={project} folder={level.data?.folder ?? folder} />
        <a href={hrefOf({ page: 'projects', project })}>{t('Project', '项目')}</a>
        <Search project={project} />
        <IconButton icon={RefreshCw} label={t('Refresh', '刷新')} onClick={level.reload} />
      </div>
      <div className="map-body">
        <Await from={level}>
          {(graph) =>
            graph.nodes.length > 0 ? (
              <Canvas
                key={graph.folder}
                graph={graph}
                selected={node}
                onSelect={select}
                onUnfold={(to) => unfold(project, to)}
              />
            ) : (
              <Empty
                icon={Network}
                title={t('No TypeScript, JavaScript or Python here', '这里没有 TypeScript、JavaScript 或 Python 文件')}
              />
            )
          }
        </Await>
        {node && level.data && (
          <Panel key={level.data.graph_fingerprint} project={project} id={node} onClose={() => select()} />
        )}
      </div>
      {level.data && <Totals graph={level.data} />}
    </div>
  )
}

function Breadcrumbs({ project, folder }: { project: string; folder: string }): ReactNode {
  const parts = folder === '.' ? [] : folder.split('/')
  return (
    <nav aria-label={t('Breadcrumbs', '路径')}>
      {[project.split('/').at(-1), ...parts].map((name, depth) => {
        const href = hrefOf({ page, project, folder: parts.slice(0, depth).join('/') || '.' })
        return (
          <a key={href} href={href} aria-current={depth === parts.length ? 'page' : undefined}>
            {name}
          </a>
        )
      })}
    </nav>
  )
}

function Totals({ graph: { counts, truncated } }: { graph: Graph }): ReactNode {
  const totals = [
    counted(counts.files, 'file', '个文件'),
    counted(counts.imports, 'import', '个导入'),
    counted(counts.unresolved_imports + counts.parse_errors, 'problem', '个问题'),
    ...(truncated ? [t('Some are left out: search finds more', '部分未显示，可通过搜索查找')] : []),
  ]
  return (
    <p className="map-totals map-note">
      <span>{totals.join(' · ')}</span>
      <span>
        {t('An arrow points at what is imported. Double-click to unfold.', '箭头指向被导入的一方。双击可展开。')}
      </span>
    </p>
  )
}
