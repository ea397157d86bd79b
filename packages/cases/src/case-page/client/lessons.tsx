import { Await, Badge, Button, connection, format, Markdown, revealed, t, toast, useLoad } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Evidence } from '../../evidence/types'
import type { Entry, Review } from '../../knowledge/types'
import { Each, Tag, Words } from './parts'
import { addressOf } from './records'
import type { Label } from './words'

const STATUSES: Record<Entry['status'], Label> = {
  pending_review: { name: t('To review', '待审核'), tone: 'warning' },
  verified: { name: t('Verified', '已确认'), tone: 'success' },
  rejected: { name: t('Rejected', '已驳回'), tone: 'plain' },
}

export function Retrospective(evidence: Evidence): ReactNode {
  const { retrospective, case: now } = evidence
  if (retrospective) return <Report address={addressOf(evidence, retrospective.report_artifact_id)} />
  return (
    <div className="row cases-wrap">
      <p className="muted">{t('It is written once the case is closed or rolled back.', '案件关闭或回滚后生成。')}</p>
      {now.status === 'ESCALATED' && (
        <Button size="small" onClick={() => connection.request('POST', `cases/${now.case_id}/retrospective`)}>
          {t('Write it now', '立即生成')}
        </Button>
      )}
    </div>
  )
}

function Report({ address }: { address: string }): ReactNode {
  const loaded = useLoad(async () => {
    const response = await fetch(address)
    if (response.ok) return response.text()
    throw new Error((await response.json()).error)
  }, address)
  return <Await from={loaded}>{(text) => <Markdown text={text} />}</Await>
}

export function Knowledge({ knowledge_records }: Evidence): ReactNode {
  return (
    <>
      <p className="muted">
        {t(
          "The retrospective proposes these. What you verify enters the project's memory and later cases.",
          '这些条目由复盘提出。经你确认的会进入项目记忆，并用于之后的案件。',
        )}
      </p>
      <Each of={knowledge_records}>{(entry) => <Lesson {...entry} />}</Each>
    </>
  )
}

function Lesson({ knowledge_id, title, content, confidence, status }: Entry): ReactNode {
  async function review(decision: Review['status']): Promise<void> {
    const path = `knowledge/${knowledge_id}/review`
    const { record } = await connection.request<{ record: { memory_problem?: string } }>('POST', path, { decision })
    if (record.memory_problem) toast(record.memory_problem, 'warning')
  }
  return (
    <div className="cases-quote">
      <strong>{revealed(title)}</strong>
      <Words text={content} />
      <div className="row cases-wrap">
        <Tag of={STATUSES[status]} />
        <Badge>{t(`${format.percent(confidence)} sure`, `把握 ${format.percent(confidence)}`)}</Badge>
        <span className="grow" />
        {status !== 'verified' && (
          <Button size="small" onClick={() => review('verified')}>
            {t('Verify', '确认')}
          </Button>
        )}
        {status !== 'rejected' && (
          <Button size="small" tone="quiet" onClick={() => review('rejected')}>
            {t('Reject', '驳回')}
          </Button>
        )}
      </div>
    </div>
  )
}
