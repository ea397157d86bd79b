import { Badge, format, hrefOf, Notice, revealed, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Artifact } from '../../evidence/artifacts'
import type { Evidence } from '../../evidence/types'
import { Each, Fold, Output, SessionLink, Words } from './parts'
import { ACTIONS, JOBS, timeOf } from './words'

const KINDS: Record<Artifact['kind'], string> = {
  intake: t('Original report', '原始上报'),
  patch: t('Patch', '补丁'),
  gate_report: t('Report of the checks', '检查报告'),
  retrospective_report: t('Retrospective', '复盘报告'),
  knowledge_manifest: t('List of knowledge', '知识清单'),
}

export function addressOf({ case: { case_id } }: Evidence, artifact: string): string {
  return `/api/v1/cases/${encodeURIComponent(case_id)}/artifacts/${artifact}`
}

export function Sources({ sources }: Evidence): ReactNode {
  return (
    <Each of={sources}>
      {({ source_type, source_uri, at, raw_content }, index) => (
        <Fold open={index === 0} title={`${source_type} ${source_uri}`} time={at}>
          <Output text={raw_content} />
        </Fold>
      )}
    </Each>
  )
}

export function Roles({ agent_runs }: Evidence): ReactNode {
  return (
    <Each of={agent_runs}>
      {({ role, attempt, session, output, error, at }) => (
        <div className="row cases-top">
          <Fold title={`${JOBS[role]}${attempt > 1 ? ` (${attempt})` : ''}`} isFailed={Boolean(error)} time={at}>
            <Output text={error ?? JSON.stringify(output, null, 2)} />
          </Fold>
          <SessionLink session={session} />
        </div>
      )}
    </Each>
  )
}

export function ToolRuns({ tool_runs }: Evidence): ReactNode {
  return (
    <Each of={tool_runs}>
      {({ sequence, role, tool, arguments: given, output, exit_code, error, ended_at, result_ref }) => (
        <Fold title={`${sequence}. ${JOBS[role]} · ${tool}`} isFailed={Boolean(error || exit_code)} time={ended_at}>
          <Output text={JSON.stringify(given, null, 2)} />
          <Output text={[error, output].filter(Boolean).join('\n')} />
          <p className="row small">
            {exit_code !== null && <Badge>{`${t('exit', '退出码')} ${exit_code}`}</Badge>}
            <a href={hrefOf({ page: 'trajectory', session: result_ref.session })}>{t('In the log', '查看日志')}</a>
          </p>
        </Fold>
      )}
    </Each>
  )
}

export function Approvals({ approvals }: Evidence): ReactNode {
  return (
    <Each of={approvals}>
      {({ action, approver, reason, target_ref, at }) => (
        <div className="cases-quote">
          <p>
            <strong>{ACTIONS[action]}</strong> ·{' '}
            <bdi>{revealed(/^(local$|user:|token:)/.test(approver) ? format.principal(approver) : approver)}</bdi>{' '}
            <span className="muted small">{timeOf(at)}</span>
          </p>
          {reason && <Words text={reason} />}
          {target_ref && <code className="muted">{target_ref}</code>}
        </div>
      )}
    </Each>
  )
}

export function Artifacts(evidence: Evidence): ReactNode {
  return (
    <Each of={evidence.artifacts}>
      {({ kind, artifact_id, uri, at }) => (
        <p className="row cases-wrap">
          <a className="grow" href={addressOf(evidence, artifact_id)} target="_blank" rel="noreferrer">
            {KINDS[kind]}
          </a>
          <code className="muted" title={uri}>
            {uri.slice(0, 19)}
          </code>
          <span className="muted small">{timeOf(at)}</span>
        </p>
      )}
    </Each>
  )
}

export function Chain({ chain: { ok, checked, first_bad_sequence: bad, anchor, caveat } }: Evidence): ReactNode {
  if (!ok) return <p>{t(`The chain breaks at event ${bad ?? '?'}.`, `证据链在第 ${bad ?? '?'} 个事件处断开。`)}</p>
  return (
    <Notice tone="success" title={t('The evidence is intact', '证据完整')}>
      {t(`${checked} events match their hashes, up to this anchor:`, `${checked} 个事件与其哈希一致，锚点为：`)}
      <code>{anchor}</code>
      {caveat && <span className="muted">{caveat}</span>}
    </Notice>
  )
}
