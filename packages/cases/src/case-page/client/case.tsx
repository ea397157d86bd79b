import { Await, connection, format, hrefOf, revealed, t, useCall, useLoad, useSession } from 'cinch/client'
import { ArrowLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Project } from '../../projects/types'
import type { Screen } from '../screen'
import { Actions } from './actions'
import { Diagram } from './diagram'
import { EvidenceTabs } from './evidence'
import { Now } from './now'
import { Tag } from './parts'
import { translated } from './reasons'
import { LEVELS, STAGES, timeOf } from './words'
import { Work } from './work'

export function CaseView({ id }: { id: string }): ReactNode {
  const version = useSession(id, 'events').findLast(({ type }) => /^(case|approval|input|turn)\//.test(type))?.seq
  const loaded = useCall<Screen>('cases/screen', { id }, version)
  return (
    <div className="cases stack">
      <a className="cases-back row" href={hrefOf({ page: 'cases' })}>
        <ArrowLeft size={15} /> {t('All cases', '全部案件')}
      </a>
      <Await from={loaded}>
        {(screen) => (
          <>
            <Head {...screen} />
            <div className="cases-columns">
              <div className="stack">
                <Now {...screen} />
                <Work {...screen} />
                <EvidenceTabs id={id} version={version} />
              </div>
              <Progress {...screen} />
            </div>
          </>
        )}
      </Await>
    </div>
  )
}

function Head(screen: Screen): ReactNode {
  const { title, status, priority, repository_ref, base_commit, created_at } = screen.case
  return (
    <div className="stack">
      <div className="row cases-wrap">
        <h2 className="cases-title">{revealed(title)}</h2>
        <Actions screen={screen} among={['retry_repair', 'approve_rollback', 'close_case', 'cancel']} />
      </div>
      <div className="row cases-wrap muted small">
        <Tag of={STAGES[status]} />
        <Tag prefix={t('Priority: ', '优先级：')} of={LEVELS[priority]} />
        <Repository path={repository_ref} />
        <code>{base_commit.slice(0, 8)}</code>
        {timeOf(created_at)}
      </div>
    </div>
  )
}

/** A link, once it is a registered project. */
function Repository({ path }: { path: string }): ReactNode {
  const { data } = useLoad(() => connection.request<{ projects: Project[] }>('GET', 'projects'), path)
  const name = <bdi title={path}>{format.baseName(path)}</bdi>
  const isProject = data?.projects.some(({ workspace }) => workspace === path)
  return isProject ? <a href={hrefOf({ page: 'projects', project: path })}>{name}</a> : name
}

function Progress(screen: Screen): ReactNode {
  return (
    <section className="card stack" aria-label={t('Progress', '进度')}>
      <Diagram {...screen} />
      <details>
        <summary>{t('The path taken', '经过的路径')}</summary>
        <ol className="cases-path">
          {screen.path.map(({ to, reason, time }, index) => (
            <li key={index}>
              {STAGES[to].name} <span className="muted small">{timeOf(time)}</span>
              {reason && <p className="muted small">{revealed(translated(reason))}</p>}
            </li>
          ))}
        </ol>
      </details>
    </section>
  )
}
