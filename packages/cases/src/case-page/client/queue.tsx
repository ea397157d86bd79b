import {
  Await,
  Badge,
  Button,
  Empty,
  format,
  hrefOf,
  navigate,
  revealed,
  t,
  useCall,
  useMe,
  useRoute,
} from 'cinch/client'
import { LifeBuoy, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Case } from '../../case/types'
import { CaseForm } from './form'
import { useCasesVersion } from './links'
import { Tag } from './parts'
import { PendingList } from './pending'
import { translated } from './reasons'
import { LEVELS, STAGES, timeOf } from './words'

const PAGE = 100
const MOST = 5000

export function Queue({ cwd }: { cwd: string }): ReactNode {
  const { state, repository } = useRoute()
  const [[limit, setLimit], [isOpening, setOpening]] = [useState(PAGE), useState(false)]
  const [method, params] =
    state === 'waiting' ? ['cases/waiting', {}] : ['cases/list', { status: state, repository_ref: repository, limit }]
  const loaded = useCall<Case[]>(method, params, useCasesVersion())
  const cases = loaded.data?.filter(({ repository_ref }) => repository_ref === (repository ?? repository_ref)) ?? []
  return (
    <div className="cases stack">
      <div className="row cases-wrap">
        <Filters known={loaded.data ?? []} />
        <span className="grow" />
        <Button tone="accent" icon={Plus} onClick={() => setOpening(true)}>
          {t('Open a case', '新建案件')}
        </Button>
      </div>
      <Await from={loaded}>
        {() =>
          cases.length === 0 ? (
            <Nothing isFiltered={Boolean(state ?? repository)} />
          ) : (
            <ul className="card cases-list" aria-label={t('Cases', '案件')}>
              {cases.map((one) => (
                <Row key={one.case_id} {...one} />
              ))}
            </ul>
          )
        }
      </Await>
      {cases.length === limit && limit < MOST && (
        <Button onClick={() => setLimit(limit + PAGE)}>{t('Show more', '显示更多')}</Button>
      )}
      {!state && <PendingList repository={repository} />}
      {isOpening && <CaseForm cwd={repository ?? cwd} onClose={() => setOpening(false)} />}
    </div>
  )
}

function Filters({ known }: { known: Case[] }): ReactNode {
  const [route, { workspaces }] = [useRoute(), useMe()]
  const paths = new Set(
    [...workspaces, ...known.map(({ repository_ref }) => repository_ref), route.repository ?? []].flat(),
  )
  const choice = (name: string) => ({
    value: route[name] ?? '',
    onChange: ({ target }: { target: HTMLSelectElement }) =>
      navigate({ ...route, [name]: target.value || undefined }, { replace: true }),
  })
  return (
    <>
      <select aria-label={t('State', '状态')} {...choice('state')}>
        <option value="">{t('Every state', '全部状态')}</option>
        <option value="waiting">{t('Needs you', '等你处理')}</option>
        {Object.entries(STAGES).map(([stage, { name }]) => (
          <option key={stage} value={stage}>
            {name}
          </option>
        ))}
      </select>
      <select aria-label={t('Repository', '仓库')} {...choice('repository')}>
        <option value="">{t('Every repository', '全部仓库')}</option>
        {[...paths].map((path) => (
          <option key={path} value={path} title={path}>
            {format.baseName(path)}
          </option>
        ))}
      </select>
    </>
  )
}

function Row(one: Case): ReactNode {
  const { case_id, title, status, priority, repository_ref, source_count, updated_at, deadline } = one
  const { reason } = one
  return (
    <li>
      <a href={hrefOf({ page: 'cases', case: case_id })}>
        <span className="row">
          <bdi className="grow clip cases-name">{revealed(title)}</bdi>
          {source_count > 1 && <Badge>{t(`${source_count} reports`, `${source_count} 次上报`)}</Badge>}
          <Tag of={STAGES[status]} />
        </span>
        {reason && <span className="clip small">{revealed(translated(reason))}</span>}
        <span className="muted small">
          <bdi>{format.baseName(repository_ref)}</bdi> · {t('priority ', '优先级')}
          {LEVELS[priority].name} · {timeOf(updated_at)}
          {deadline && ` · ${t('due', '截止')} ${timeOf(deadline)}`}
        </span>
      </a>
    </li>
  )
}

function Nothing({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered)
    return (
      <Empty icon={LifeBuoy} title={t('No case matches', '没有符合条件的案件')}>
        <a href={hrefOf({ page: 'cases' })}>{t('Show all cases', '显示全部案件')}</a>
      </Empty>
    )
  return (
    <Empty icon={LifeBuoy} title={t('No cases yet', '还没有案件')}>
      {t(
        'Open one from a bug report, a log or a JUnit file. Agents find the cause and mend it in a copy of your repository, and you approve the plan and the patch. To see one played through, run ',
        '用缺陷描述、日志或 JUnit 文件新建案件。智能体会查明原因并在仓库副本中修复，计划和补丁由你审批。想看完整演示，请运行 ',
      )}
      <code>cinch demo case</code>
    </Empty>
  )
}
