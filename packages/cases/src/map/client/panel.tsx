import { Await, Badge, Button, IconButton, language, t, useCall } from 'cinch/client'
import { FolderOpen, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { translated } from '../../case-page/client/reasons'
import type { Dossier, Interpretation, Interpreter, Neighbour } from '../types'
import { ICONS, reveal, summaryOf, unfold } from './nodes'

const RELATIONS: Record<Neighbour['relation'], string> = {
  problem: t('Problems', '问题'),
  imports: t('Imports', '导入'),
  imported_by: t('Imported by', '被导入'),
  contains: t('Contains', '包含'),
  contained_in: t('Lies in', '位于'),
}

const CERTAINTIES = {
  confirmed: t('Confirmed by the dossier', '档案已证实'),
  inferred: t('Inferred', '推断'),
  pending_confirmation: t('Unconfirmed', '待确认'),
}

export function Panel({ project, id, onClose }: { project: string; id: string; onClose(): void }): ReactNode {
  const facts = useCall<Interpretation>('map/interpret', { project, node_id: id, interpret: false })
  return (
    <section className="map-panel" aria-label={t('Dossier', '档案')}>
      <IconButton icon={X} label={t('Close', '关闭')} onClick={onClose} />
      <Await from={facts}>{({ dossier }) => <Facts project={project} dossier={dossier} />}</Await>
    </section>
  )
}

function Facts({ project, dossier }: { project: string; dossier: Dossier }): ReactNode {
  const { node, neighbours, neighbour_count: total, packages } = dossier
  const explained = useCall<Interpretation>('map/interpret', { project, node_id: node.id, language })
  return (
    <>
      <h2>{node.label}</h2>
      <p className="map-note">
        {node.path} · {summaryOf(node)}
      </p>
      {node.totals && (
        <Button icon={FolderOpen} size="small" onClick={() => unfold(project, node)}>
          {t('Unfold', '展开')}
        </Button>
      )}
      <h3>{t('Explanation', '解释')}</h3>
      <Await from={explained}>{(data) => <Explained interpreter={data.interpreter} dossier={data.dossier} />}</Await>
      {Object.entries(RELATIONS).map(([relation, title]) => (
        <Related
          key={relation}
          project={project}
          title={title}
          neighbours={neighbours.filter((one) => one.relation === relation)}
        />
      ))}
      {total > neighbours.length && (
        <p className="map-note">
          {t(`${neighbours.length} of ${total} neighbours.`, `共 ${total} 个相邻节点，显示 ${neighbours.length} 个。`)}
        </p>
      )}
      {packages.length > 0 && (
        <>
          <h3>{t('Outside packages', '外部包')}</h3>
          <p>{packages.join(', ')}</p>
        </>
      )}
    </>
  )
}

function Related({
  project,
  title,
  neighbours,
}: {
  project: string
  title: string
  neighbours: Neighbour[]
}): ReactNode {
  if (neighbours.length === 0) return null
  return (
    <>
      <h3>{title}</h3>
      {neighbours.map(({ node, count }) => {
        const Icon = ICONS[node.kind]
        return (
          <button
            key={node.id}
            type="button"
            className="map-row"
            title={node.path}
            onClick={() => reveal(project, node)}
          >
            <Icon size={14} />
            <span>{node.label}</span>
            <small>{count ? `×${count}` : summaryOf(node)}</small>
          </button>
        )
      })}
    </>
  )
}

function Explained({ interpreter, dossier }: { interpreter: Interpreter; dossier: Dossier }): ReactNode {
  if (interpreter.status === 'unavailable')
    return <p className="map-note">{t('Unavailable: no model is set up.', '不可用：尚未配置模型。')}</p>
  if (interpreter.status !== 'ok') return <p className="map-note">{translated(interpreter.reason)}</p>
  const cited = dossier.evidence_refs.filter(({ id }) => interpreter.evidence_refs.includes(id))
  return (
    <>
      <Badge tone={interpreter.certainty === 'confirmed' ? 'success' : 'warning'}>
        {CERTAINTIES[interpreter.certainty]}
      </Badge>
      <p>{interpreter.role}</p>
      <ol>
        {[...new Set(interpreter.flow)].map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {cited.map(({ id, text }) => (
        <p key={id} className="map-note">
          <b>{id}</b> {text}
        </p>
      ))}
      <p className="map-note">
        {t('Written by a model from this dossier alone. Nothing was run.', '由模型仅根据此档案撰写，未运行任何代码。')}
      </p>
    </>
  )
}
