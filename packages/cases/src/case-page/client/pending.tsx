import { ask, Button, connection, format, hrefOf, navigate, revealed, t, useLoad } from 'cinch/client'
import { type ReactNode, useEffect } from 'react'
import type { Case } from '../../case/types'
import type { Pending } from '../../intake/types'
import { Output, Part, Words } from './parts'
import { timeOf } from './words'

/** They are in no session, so nothing announces them. */
const LOOK_MS = 10_000

export function PendingList({ repository }: { repository?: string }): ReactNode {
  const { data, reload } = useLoad(() => connection.request<{ observations: Pending[] }>('GET', 'observations'), '')
  useEffect(() => {
    const timer = setInterval(reload, LOOK_MS)
    return () => clearInterval(timer)
  }, [reload])
  const held = data?.observations.filter(({ repository_ref }) => repository_ref === (repository ?? repository_ref))
  if (!held?.length) return null
  const why = (
    <span className="muted small">
      {t('Too little to tell one incident from another', '信息不足，暂时无法判断是否为同一问题')}
    </span>
  )
  return (
    <Part title={t('Pending reports', '待定的上报')} aside={why}>
      <ul className="card cases-list">
        {held.map((one) => (
          <Row key={one.observation_id} {...one} onDrop={reload} />
        ))}
      </ul>
    </Part>
  )
}

function Row(props: Pending & { onDrop(): void }): ReactNode {
  const { observation_id, repository_ref, observation, candidates, deadline, problem, onDrop } = props
  const path = `observations/${observation_id}`
  async function open(): Promise<void> {
    const reply = await connection.request<{ case: Case }>('POST', `${path}/open`)
    navigate({ page: 'cases', case: reply.case.case_id })
  }
  const drop = (): void =>
    ask({
      title: t('Drop this report?', '丢弃此上报？'),
      body: t('It is deleted, and opens no case.', '它将被删除，不会生成案件。'),
      action: t('Drop', '丢弃'),
      danger: true,
      run: () => connection.request('DELETE', path).then(onDrop),
    })
  return (
    <li>
      <div>
        <details>
          <summary>{revealed(observation.title)}</summary>
          <Output text={observation.raw_content} />
        </details>
        {problem && <Words text={problem} />}
        <div className="row cases-wrap small">
          <span className="muted">
            <bdi>{format.baseName(repository_ref)}</bdi> ·{' '}
            {t(`becomes a case on ${timeOf(deadline)}`, `将于 ${timeOf(deadline)} 生成案件`)}
          </span>
          {candidates.map(({ case_id }, index) => (
            <a key={case_id} href={hrefOf({ page: 'cases', case: case_id })}>
              {t(`Possible match ${index + 1}`, `可能相关 ${index + 1}`)}
            </a>
          ))}
          <span className="grow" />
          <Button size="small" onClick={open}>
            {t('Open now', '立即立案')}
          </Button>
          <Button size="small" tone="quiet" onClick={drop}>
            {t('Drop', '丢弃')}
          </Button>
        </div>
      </div>
    </li>
  )
}
