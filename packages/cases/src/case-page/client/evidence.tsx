import { Await, Button, Notice, Segments, t, useCall } from 'cinch/client'
import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Evidence } from '../../evidence/types'
import { Knowledge, Retrospective } from './lessons'
import { Approvals, Artifacts, Chain, Roles, Sources, ToolRuns } from './records'

const TABS = [
  { label: t('Sources', '来源'), View: Sources },
  { label: t('Roles', '角色'), View: Roles },
  { label: t('Tool runs', '工具调用'), View: ToolRuns },
  { label: t('Approvals', '审批'), View: Approvals },
  { label: t('Artifacts', '产物'), View: Artifacts },
  { label: t('Chain', '证据链'), View: Chain },
  { label: t('Retrospective', '复盘'), View: Retrospective },
  { label: t('Knowledge', '知识'), View: Knowledge },
]

export function EvidenceTabs({ id, version }: { id: string; version?: number }): ReactNode {
  const [[tab, setTab], [after, setAfter]] = [useState(0), useState(0)]
  const loaded = useCall<Evidence>('cases/evidence', { id, after }, version)
  const [{ View } = { View: Sources }, next] = [TABS[tab], loaded.data?.tool_runs_next]
  const options = TABS.map(({ label }, value) => ({ label, value }))
  return (
    <section className="card stack" aria-label={t('Evidence', '证据')}>
      <div className="row">
        <h2 className="grow">{t('Evidence', '证据')}</h2>
        <a className="cases-back row" href={`/api/v1/cases/${encodeURIComponent(id)}/export`} download>
          <Download size={15} /> {t('Export', '导出')}
        </a>
      </div>
      {loaded.data?.chain.ok === false && (
        <Notice tone="danger" title={t('The evidence was changed', '证据已被改动')}>
          {loaded.data.chain.problem}
        </Notice>
      )}
      <div className="cases-tabs">
        <Segments label={t('Kind of evidence', '证据类别')} value={tab} options={options} onChange={setTab} />
      </div>
      <Await from={loaded}>{(evidence) => <View {...evidence} />}</Await>
      {View === ToolRuns && (next || after > 0) && (
        <div className="row">
          {after > 0 && <Button onClick={() => setAfter(0)}>{t('From the start', '回到开头')}</Button>}
          {next && <Button onClick={() => setAfter(next)}>{t('Later runs', '后续调用')}</Button>}
        </div>
      )}
    </section>
  )
}
