import './roster.css'
import {
  Await,
  Badge,
  Button,
  hrefOf,
  Notice,
  navigate,
  type Place,
  revealed,
  t,
  useCall,
  useMe,
  useRoute,
  useSession,
} from 'cinch/client'
import { ChevronLeft, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Agent } from '../../agents/types'
import type { Listing } from '../index'
import type { AgentProfile } from '../profile'
import { Avatar } from './avatar'
import { Editor } from './editor'
import { Profile } from './profile'
import { descriptionOf, SOURCES } from './words'

const BLANK = { name: '', identity: '' }

/** `?agent=NAME` is a profile, and `&edit=own` or `=copy` its editor. `?edit=new` offers the templates. */
export default function AgentsPage({ cwd: chosen, session }: Place): ReactNode {
  const { agent, edit, template } = useRoute()
  const { isAdmin } = useMe()
  // A child may work in a worktree, which is no workspace.
  const cwd = useSession(session, 'info')?.parent ? undefined : chosen || undefined
  const listed = useCall<Listing>('roster/list', { cwd }, `${agent} ${edit}`)

  function view(listing: Listing): ReactNode {
    if (agent)
      return <One key={`${agent} ${edit}`} name={agent} edit={isAdmin ? edit : undefined} {...{ cwd, listing }} />
    if (!edit || !isAdmin) return <All {...{ cwd, listing }} />
    if (template === undefined) return <Templates {...{ cwd, listing }} />
    const first = listing.templates.find(({ name }) => name === template) ?? BLANK
    return <Editor key={template} first={first} {...{ cwd, listing }} />
  }
  return (
    <div className="roster">
      {(agent || edit) && (
        <a className="row muted roster-back" href={hrefOf({ page: 'agents', cwd })}>
          <ChevronLeft size={14} /> {t('All agents', '全部智能体')}
        </a>
      )}
      <Await from={listed}>{view}</Await>
    </div>
  )
}

export interface Shown {
  cwd?: string
  listing: Listing
}

function One({ name, edit, ...shown }: Shown & { name: string; edit?: string }): ReactNode {
  const loaded = useCall<AgentProfile>('roster/get', { cwd: shown.cwd, name })
  function view(profile: AgentProfile): ReactNode {
    const { source, file, ...first } = profile.agent
    if (!edit) return <Profile profile={profile} {...shown} />
    return <Editor first={first} version={edit === 'own' ? profile.version : undefined} {...shown} />
  }
  return <Await from={loaded}>{view}</Await>
}

function All({ cwd, listing: { agents, warnings } }: Shown): ReactNode {
  return (
    <>
      <header className="row">
        <p className="grow muted">
          {t(
            'Hand work to these in any session, or mention them in a channel.',
            '可以在任意会话中把任务交给它们，或在频道中提及它们。',
          )}
        </p>
        {useMe().isAdmin && (
          <Button tone="accent" icon={Plus} onClick={() => navigate({ page: 'agents', cwd, edit: 'new' })}>
            {t('New agent', '新建智能体')}
          </Button>
        )}
      </header>
      {warnings.map(({ place, problem }) => (
        <Notice key={place + problem} tone="warning" title={t('A file has a problem', '有文件存在问题')}>
          <code className="detail" lang="en">
            {revealed(`${place}: ${problem}`)}
          </code>
        </Notice>
      ))}
      <div className="roster-cards">
        {agents.map((agent) => (
          <Card key={agent.name} agent={agent} href={hrefOf({ page: 'agents', cwd, agent: agent.name })} />
        ))}
      </div>
    </>
  )
}

function Templates({ cwd, listing }: Shown): ReactNode {
  const blank = { name: t('Blank', '空白'), icon: '+', description: t('Start from nothing.', '从头开始。') }
  const hrefFor = (template: string): string => hrefOf({ page: 'agents', cwd, edit: 'new', template })
  return (
    <>
      <h2>{t('Start from a template', '从模板开始')}</h2>
      <div className="roster-cards">
        <Card agent={blank} href={hrefFor('')} />
        {listing.templates.map((one) => (
          <Card key={one.name} agent={one} href={hrefFor(one.name)} />
        ))}
      </div>
    </>
  )
}

function Card({ agent, href }: { agent: Partial<Agent> & { name: string }; href: string }): ReactNode {
  const { name, icon, source, runtime } = agent
  return (
    <a className="card" href={href}>
      <span className="row">
        <Avatar name={name} icon={icon} size={32} />
        <strong className="grow clip">{name}</strong>
        {runtime && <Badge tone="warning">{t('Outside', '外部')}</Badge>}
        {source && <Badge>{SOURCES[source]}</Badge>}
      </span>
      <span className="muted">{revealed(descriptionOf(agent))}</span>
    </a>
  )
}
